"""The five buttons, each wired from its GPIO pin to ground."""

import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

import gpiozero

from kiosk.events import Button, Input, Press, Release
from kiosk.faults import FaultError
from kiosk.settings import Pins

_BOUNCE_SECONDS = 0.02


class GpioButtons:
    def __init__(self, pins: Pins, post: Callable[[Input], None], pin_factory: Any = None) -> None:
        """`post` is called on gpiozero's one callback thread, so it must only enqueue."""
        self._buttons: list[Any] = []
        try:
            with warnings.catch_warnings(action="ignore"):
                for name, pin in pins:
                    wired = gpiozero.Button(
                        pin, bounce_time=_BOUNCE_SECONDS, pin_factory=pin_factory
                    )
                    self._buttons.append(wired)
                    wired.when_pressed = partial(post, Press(Button(name)))
                    wired.when_released = partial(post, Release(Button(name)))
        except Exception as error:  # each pin library raises its own kinds
            self.close()
            raise FaultError(f"No GPIO buttons ({error}): use the keyboard or touch") from None

    def close(self) -> None:
        for wired in self._buttons:
            wired.close()
