"""Notices a press that follows its like too closely to have been meant for the next screen."""

import math
from dataclasses import replace

from kiosk.signals import Claim, Press, Tap

_DOUBLED_SECONDS = 0.4


class Doubling:
    """Marks the second of two quick presses of one button, or taps in one place."""

    def __init__(self) -> None:
        self._last: Press | Tap | Claim | None = None
        self._pressed_at = -math.inf

    def marked(self, press: Press | Tap | Claim, now: float) -> Press | Tap | Claim:
        # Something else may lie under the finger by the second tap, so all taps are alike.
        is_like = press == self._last or (isinstance(press, Tap) and isinstance(self._last, Tap))
        doubled = is_like and now - self._pressed_at < _DOUBLED_SECONDS
        self._last, self._pressed_at = press, now
        return replace(press, doubled=doubled)
