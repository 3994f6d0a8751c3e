"""Each seat's button and lamp, and the buzzer that they share."""

from machine import PWM, Pin
from utime import ticks_diff

from firmware import pins, protocol

_STEADY_MS = 20
_TONE_MS = 150
# A lamp is lit for the first part of each period. Both are in milliseconds.
_BLINKS = {protocol.TURN: (1, 1), protocol.VIEWED: (128, 256), protocol.NARRATES: (1536, 2048)}


class Seat:
    """One seat's button and lamp."""

    def __init__(self, number: int, now: int) -> None:
        self._button = Pin(pins.SEAT_BUTTONS[number], Pin.IN, Pin.PULL_UP)
        self._lamp = Pin(pins.SEAT_LAMPS[number], Pin.OUT, value=0)
        self.held = self._level = not self._button.value()
        self._since = now

    def pressed(self, now: int) -> bool:
        """True once for each press, when the contact has stopped bouncing."""
        level = not self._button.value()
        if level != self._level:
            self._level, self._since = level, now
        elif level != self.held and ticks_diff(now, self._since) >= _STEADY_MS:
            self.held = level
            return level
        return False

    def show(self, lamp: str, now: int) -> None:
        lit, period = _BLINKS.get(lamp, (0, 1))
        self._lamp.value(now % period < lit)


class Buzzer:
    """Sounds one short tone at a time."""

    def __init__(self) -> None:
        self._pwm = PWM(Pin(pins.BUZZER), freq=440, duty_u16=0)
        self._since: int | None = None

    def sound(self, hertz: int, now: int) -> None:
        self._pwm.freq(hertz)
        self._pwm.duty_u16(0x8000)
        self._since = now

    def tick(self, now: int) -> None:
        if self._since is not None and ticks_diff(now, self._since) >= _TONE_MS:
            self._pwm.duty_u16(0)
            self._since = None
