"""Turns a stream of frames into rolls: dice appear, settle and go."""

from dataclasses import replace

import cv2
import numpy as np

from vision.arrays import Array
from vision.reading import BLOCKING, Problem, Reading, Sighting, Tray, lies_in, remains_of
from vision.tray import TrayReader

_STILL_SECONDS = 0.09  # before the first reading, and between readings
_GLIMPSE_SECONDS = 0.2  # between checks, during motion, that the last roll is still there
_RECHECK_SECONDS = 5.0  # a still tray is read again this often, to notice slow changes
_MOTION_SIDE, _MOTION_LEVELS, _MOTION_CELLS = 128, 10, 2
_SHADOW_LEVELS, _TREMBLES_A_CELL = 40, 4


def _sketch(picture: Array) -> Array:
    step = max(max(picture.shape[:2]) // _MOTION_SIDE, 1)
    size = max(picture.shape[1] // step, 1), max(picture.shape[0] // step, 1)
    sampled = cv2.resize(picture, (size[0] * 2, size[1] * 2), interpolation=cv2.INTER_LINEAR)
    return cv2.blur(cv2.resize(sampled, size, interpolation=cv2.INTER_AREA), (2, 2))


def _moved(sketch: Array, anchor: Array) -> bool:
    """Flicker, an exposure that hunts, a soft shadow and a trembling camera are no motion."""
    if sketch.shape != anchor.shape:
        return True
    gain = (sum(cv2.mean(anchor)) + 1) / (sum(cv2.mean(sketch)) + 1)
    change = sketch * np.float32(min(max(gain, 0.85), 1.15)) - anchor
    shadow = np.clip(cv2.blur(change, (7, 7)), -_SHADOW_LEVELS, _SHADOW_LEVELS)
    tremble = cv2.morphologyEx(anchor, cv2.MORPH_GRADIENT, np.ones((3, 3))) // _TREMBLES_A_CELL
    moved = np.abs(change - shadow) - tremble > _MOTION_LEVELS
    # At the border, a tremble brings in what lay outside the picture.
    return bool(np.count_nonzero(moved[2:-2, 2:-2]) > 3 * _MOTION_CELLS)


def _agreed(last: Reading, earlier: list[Reading]) -> Reading:
    """The last reading, with doubt on whatever the earlier frames saw otherwise."""
    dice = tuple(
        die
        if die.doubt or all(lies_in(die, each) for each in earlier)
        else replace(die, doubt=Problem.VALUE)
        for die in last.dice
    )
    lost = any(len(each.dice) > len(dice) for each in earlier)
    return replace(
        last, dice=dice, troubles=last.troubles | ({Problem.UNEXPLAINED} if lost else set())
    )


class Watcher:
    def __init__(self, reader: TrayReader, *, wary: bool = False) -> None:
        """If `wary`, dice that are there from the start are no roll: they may have been counted."""
        self._reader = reader
        self._anchor: Array | None = None  # the picture when motion was last seen
        self._next_reading = self._next_glimpse = 0.0
        self._readings: list[Reading] = []  # since motion was last seen
        self._must_clear = wary
        self._last_roll = Reading(())
        self._asked = False
        self._told: tuple[Tray, list[Problem]] | None = None

    def look_again(self) -> None:
        """Reports what is there as a roll, even the same dice or with something in the way."""
        self._asked, self._readings, self._next_reading = True, [], 0.0

    def see(self, frame: Array, now: float) -> Sighting | None:
        """`now` is the frame's time in seconds. Gives a sighting only when there is news."""
        left, top, right, bottom = self._reader.bounds(frame)
        sketch = _sketch(frame[top:bottom, left:right])
        if self._anchor is None or _moved(sketch, self._anchor):
            self._anchor, self._readings, self._next_reading = sketch, [], now + _STILL_SECONDS
            sighting = self._in_motion(frame, now)
        else:
            sighting = self._at_rest(frame, now) if now >= self._next_reading else None
        if sighting is None:
            return None
        news = sighting.tray, sighting.reading.problems
        if news == self._told and sighting.tray is not Tray.ROLLED:
            return None
        self._told = news
        return sighting

    def _in_motion(self, frame: Array, now: float) -> Sighting | None:
        if self._must_clear and now >= self._next_glimpse:
            self._next_glimpse = now + _GLIMPSE_SECONDS
            glimpse = self._reader.read(frame)
            if not (glimpse.dice or glimpse.suspects or Problem.HAND in glimpse.troubles):
                self._must_clear = False
        if self._must_clear:
            return None
        return Sighting(Tray.UNSETTLED, Reading((), frozenset({Problem.MOVING})))

    def _at_rest(self, frame: Array, now: float) -> Sighting | None:
        reading = self._reader.read(frame, closely=self._asked or len(self._readings) == 2)
        earlier, self._readings = self._readings, []
        self._next_reading = now + _RECHECK_SECONDS
        blocked = reading.troubles & BLOCKING
        if not reading.dice:
            self._asked = False
            if blocked & {Problem.HAND, Problem.DARK}:
                return Sighting(Tray.UNSETTLED, reading)
            self._must_clear = False
            if not blocked:
                self._last_roll = Reading(())
            return Sighting(Tray.EMPTY, reading)
        if Problem.TOO_MANY in blocked or (blocked and not self._asked):
            self._asked = False
            return Sighting(Tray.UNSETTLED, reading)
        if not self._asked and (self._must_clear or remains_of(self._last_roll, reading)):
            self._must_clear = True
            return Sighting(Tray.LINGERING)
        agreed = _agreed(reading, earlier)
        if not earlier or (len(earlier) == 1 and not agreed.sure):
            self._readings = [*earlier, reading]
            self._next_reading = now + (0 if earlier else _STILL_SECONDS)
            return None
        self._must_clear, self._last_roll, self._asked = True, agreed, False
        return Sighting(Tray.ROLLED, agreed)
