"""The Pico's one loop: it lights the tray, obeys the kiosk and reports the seat buttons."""

import os
import select
import sys

import machine
import micropython
from neopixel import NeoPixel
from utime import sleep_ms, ticks_diff, ticks_ms

from firmware import pins, protocol
from firmware.seats import Buzzer, Seat

_WATCHDOG_MS = 5000
_MOST_BYTES_A_STEP = 64  # so that a flood starves neither the buttons nor the watchdog
_LIGHT_MS = 1000
_WHITE = (0, 0, 0, 255)  # at full duty the pixels do not flicker, so no exposure shows bands
_MAINTENANCE_FILE = "maintain"
_ALL_DARK = protocol.DARK * protocol.SEATS


class Board:
    """The whole Pico: it obeys the kiosk, reports presses and keeps the tray lit."""

    def __init__(self) -> None:
        now = ticks_ms()
        self.seats = [Seat(number, now) for number in range(protocol.SEATS)]
        self._buzzer, self._lamps = Buzzer(), _ALL_DARK
        self._ring = NeoPixel(machine.Pin(pins.RING), pins.RING_PIXELS, bpp=4)
        self._ring.fill(_WHITE)
        self._light(now)
        self._listener, self._input = protocol.Listener(), select.poll()
        self._input.register(sys.stdin, select.POLLIN)
        self._heard: int | None = None  # none until the kiosk has said hello

    def step(self) -> None:
        now = ticks_ms()
        for _ in range(_MOST_BYTES_A_STEP):
            if not self._input.poll(0):
                break
            for words in self._listener.hear(sys.stdin.buffer.read(1)):
                self._obey(words[0], words[1:], now)
        if self._heard is not None and ticks_diff(now, self._heard) > protocol.SILENCE_MS:
            self._heard, self._lamps = None, _ALL_DARK
        for number, seat in enumerate(self.seats):
            # With nobody reading, a write stalls, and would arrive later as a stale press.
            if seat.pressed(now) and self._heard is not None:
                _say("SEAT", number)
            seat.show(self._lamps[number], now)
        self._buzzer.tick(now)
        if ticks_diff(now, self._lit) > _LIGHT_MS:  # the ring has its own supply, and may come late
            self._light(now)

    def _light(self, now: int) -> None:
        self._ring.write()
        self._lit = now

    def _obey(self, command: str, words: list[str], now: int) -> None:
        first = words[0] if words else ""
        if command == "MAINTAIN":
            # A started watchdog cannot be stopped, so the prompt is reached through a reset.
            open(_MAINTENANCE_FILE, "w").close()
            machine.reset()
        elif command == "HELLO":
            _say("DICECUP", protocol.VERSION, *words[1:2])
            self._heard, self._lamps = now if first == str(protocol.VERSION) else None, _ALL_DARK
        elif self._heard is None:
            return
        elif command == "LAMPS" and len(first) == protocol.SEATS:
            self._heard, self._lamps = now, first
            _say("ALIVE", "".join(["1" if seat.held else "0" for seat in self.seats]))
        elif command == "TONE" and first.isdigit() and 50 <= int(first) <= 10000:
            self._buzzer.sound(int(first), now)


def _say(*words: object) -> None:
    sys.stdout.buffer.write(protocol.line(*words))


def run() -> None:
    """Returns only for maintenance, which leaves the Pico at MicroPython's prompt."""
    board = Board()
    if _MAINTENANCE_FILE in os.listdir():
        os.remove(_MAINTENANCE_FILE)
        return
    if board.seats[0].held and board.seats[1].held:
        return
    micropython.kbd_intr(-1)  # or a stray 0x03 would stop the firmware
    watchdog = machine.WDT(timeout=_WATCHDOG_MS)
    while True:
        board.step()
        watchdog.feed()
        sleep_ms(2)
