"""The five buttons, each wired from its GPIO pin to ground."""

import os
import time
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from importlib.util import find_spec
from typing import Any

from kiosk.devices.gpio_chip import header_chip, pin_factory_for
from kiosk.faults import FaultError
from kiosk.settings.sections import Pins
from kiosk.signals import Button, ButtonsState, Press, Release

_SPIKE_SECONDS = 0.002  # lgpio drops anything shorter. A longer filter would delay every press.
_QUIET_SECONDS = 0.03
_STUCK_SECONDS, _PEEK_STUCK_SECONDS = 10.0, 90.0


@dataclass(frozen=True)
class Edge:
    """A change in a button's contact, before any debouncing."""

    button: Button
    down: bool
    time: float


class GpioButtons:
    """Watches the five pins, and posts each edge."""

    def __init__(self, pins: Pins, post: Callable[[Edge], None], pin_factory: Any = None) -> None:
        """`post` is called on gpiozero's one callback thread, so it must only enqueue."""
        self._wired: dict[Button, Any] = {}
        self._own_factory: Any = None
        try:
            with warnings.catch_warnings(action="ignore"):
                import gpiozero  # even this can fail, and play must go on

                if not (pin_factory or gpiozero.Device.pin_factory):
                    pin_factory = self._own_factory = _factory_for_header()
                for name, pin in pins:
                    wired = gpiozero.Button(
                        pin, bounce_time=_SPIKE_SECONDS, pin_factory=pin_factory
                    )
                    self._wired[Button(name)] = wired
                    wired.when_pressed = _poster(post, Button(name), down=True)
                    wired.when_released = _poster(post, Button(name), down=False)
        except Exception as error:  # each pin library raises its own kinds
            self.close()
            raise FaultError(f"No GPIO buttons ({error}): use the keyboard or touch") from None

    @property
    def held(self) -> tuple[Button, ...]:
        return tuple(button for button, wired in self._wired.items() if wired.is_pressed)

    def close(self) -> None:
        for wired in self._wired.values():
            wired.close()
        if self._own_factory:
            self._own_factory.close()


def _factory_for_header() -> Any:
    """None leaves the choice to gpiozero: this is no Pi, or another pin library was asked for."""
    if os.environ.get("GPIOZERO_PIN_FACTORY", "lgpio").lower() != "lgpio":
        return None
    chip = header_chip()
    return pin_factory_for(chip) if chip and find_spec("lgpio") else None


def _poster(post: Callable[[Edge], None], button: Button, *, down: bool) -> Callable[[], None]:
    return lambda: post(Edge(button, down, time.monotonic()))


@dataclass
class _Contact:
    closed: bool = False  # as the pin last read
    moved: float = float("-inf")
    pressed: bool = False  # as the kiosk was last told
    busy_since: float | None = None  # it has not been at rest since then
    stuck: bool = False


class Debouncer:
    """An edge after a quiet spell counts at once. Any other counts when the contact is quiet again.

    So a press is not delayed, and a contact that chatters is one long press.
    """

    def __init__(self, held: tuple[Button, ...], now: float) -> None:
        self._contacts = {button: _Contact() for button in Button}
        self._ignored = set(held)  # down from the start, so nobody meant it for this screen
        self._last_press = now
        for button in held:
            self._contacts[button] = _Contact(closed=True, busy_since=now)

    def hear(self, edge: Edge) -> list[Press | Release]:
        contact = self._contacts[edge.button]
        quiet = edge.time - contact.moved >= _QUIET_SECONDS
        settled = self._settle(edge.button) if quiet else []
        contact.closed, contact.moved = edge.down, edge.time
        if contact.busy_since is None:
            contact.busy_since = edge.time
        return settled + (self._settle(edge.button) if quiet else [])

    def tick(self, now: float) -> list[Press | Release | ButtonsState]:
        stuck, happened = self._stuck(), list[Press | Release | ButtonsState]()
        for button, contact in self._contacts.items():
            if now - contact.moved >= _QUIET_SECONDS:
                happened += self._settle(button)
                if not contact.closed:
                    contact.busy_since, contact.stuck = None, False
                    self._ignored.discard(button)
            if contact.busy_since is not None and self._is_overdue(button, contact.busy_since, now):
                contact.stuck = True
                self._ignored.add(button)
                happened += self._settle(button)
        if stuck != self._stuck():
            happened.append(ButtonsState(stuck=self._stuck()))
        return happened

    def _is_overdue(self, button: Button, since: float, now: float) -> bool:
        if button is Button.PEEK and button not in self._ignored:  # it is held to think, and to bid
            return now - max(since, self._last_press) >= _PEEK_STUCK_SECONDS
        return now - since >= _STUCK_SECONDS

    def _stuck(self) -> tuple[Button, ...]:
        return tuple(button for button, contact in self._contacts.items() if contact.stuck)

    def _settle(self, button: Button) -> list[Press | Release]:
        contact = self._contacts[button]
        pressed = contact.closed and button not in self._ignored
        if pressed == contact.pressed:
            return []
        contact.pressed = pressed
        if pressed:
            self._last_press = contact.moved
        return [Press(button) if pressed else Release(button)]
