metadata:
  title: Dicecup, the seats and the buzzer

tweak:
  override:
    graph: {ranksep: "0.6"}

connectors:
  PICO:
    type: Raspberry Pi Pico
    pins: [2, 5, 7, 10, 12, 15, 17, 20, 22, 1, 4, 6, 9, 11, 14, 16, 19, 21, 23, 26, 28]
    pinlabels: [
      GP1, GP3, GP5, GP7, GP9, GP11, GP13, GP15, GP17,
      GP0, GP2, GP4, GP6, GP8, GP10, GP12, GP14, GP16,
      GND, GP20, GND,
    ]
  LAMP_RESISTORS:
    type: Resistor
    subtype: 470 Ω
    pincount: 9
    notes: One in each line
  SOCKETS:
    type: Nine 3.5 mm stereo sockets
    notes: |
      Lamp on the tip, button on the ring.
      Seat 0, marked D, is the Director's.
      They are in the turntable's base.
    pinlabels: [
      Seat 0 lamp, Seat 1 lamp, Seat 2 lamp, Seat 3 lamp, Seat 4 lamp,
      Seat 5 lamp, Seat 6 lamp, Seat 7 lamp, Seat 8 lamp, Seat 0 button,
      Seat 1 button, Seat 2 button, Seat 3 button, Seat 4 button, Seat 5 button,
      Seat 6 button, Seat 7 button, Seat 8 button, Every sleeve,
    ]
  BUZZER_RESISTOR: {type: Resistor, subtype: 330 Ω, style: simple}
  BUZZER: {type: Passive piezo, pinlabels: [Plus, Minus]}

cables:
  TO_RESISTORS: &lamp_wires {wirecount: 9, colors: [YE], show_name: false}
  LAMP_LEADS: {<<: *lamp_wires, gauge: 26 AWG, length: 0.8}
  BUTTON_LEADS: {colors: [BU, BU, BU, BU, BU, BU, BU, BU, BU, BK], gauge: 26 AWG, length: 0.8, show_name: false}
  TO_RESISTOR: &link {colors: [VT], show_name: false, show_wirecount: false}
  TO_BUZZER: *link
  BUZZER_RETURN: {<<: *link, colors: [BK]}

connections:
  - - PICO: [GP1, GP3, GP5, GP7, GP9, GP11, GP13, GP15, GP17]
    - TO_RESISTORS: [1, 2, 3, 4, 5, 6, 7, 8, 9]
    - LAMP_RESISTORS: [1, 2, 3, 4, 5, 6, 7, 8, 9]
    - LAMP_LEADS: [1, 2, 3, 4, 5, 6, 7, 8, 9]
    - SOCKETS: [1, 2, 3, 4, 5, 6, 7, 8, 9]
  - - PICO: [GP0, GP2, GP4, GP6, GP8, GP10, GP12, GP14, GP16, 23]
    - BUTTON_LEADS: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]
    - SOCKETS: [10, 11, 12, 13, 14, 15, 16, 17, 18, 19]
  - [PICO: [GP20], TO_RESISTOR: [1], BUZZER_RESISTOR: [1], TO_BUZZER: [1], BUZZER: [Plus]]
  - [PICO: [28], BUZZER_RETURN: [1], BUZZER: [Minus]]
