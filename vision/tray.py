"""Reads a frame with whatever the kiosk knows of its tray, and names what is amiss with it."""

from collections.abc import Mapping
from dataclasses import replace

import cv2
import numpy as np

from vision.arrays import Array
from vision.calibration import Calibration, Thumbnail
from vision.colour import Palette
from vision.faces import Expected
from vision.kinds import PIPS_ONLY, Kind
from vision.networks import Networks
from vision.numerals.recall import Recall
from vision.pipeline import read_picture
from vision.pyramid import Pyramid
from vision.reading import Problem, Reading

THUMBNAIL = (64, 48)
# Brightness is compared as its logarithm, so these are ratios: 0.25 is about 28%.
_CELL_DIFFERS, _BRIGHTNESS_CHANGED, _TINT_CHANGED = 0.2, 0.22, 0.09
_SAME_SCENE = 0.06  # the share of cells that may differ
_OF_SUSPECTS = {Problem.UNEXPLAINED, Problem.CUT_OFF}


def thumbnail(frame: Array) -> Array:
    return cv2.resize(
        Pyramid(frame).scaled(256 / frame.shape[1]), THUMBNAIL, interpolation=cv2.INTER_AREA
    )


def _log(picture: Array | Thumbnail) -> Array:
    return np.log(np.asarray(picture, np.float32) + 12)


def _compare(now: Array, then: Array, free: Array) -> tuple[Array, Array]:
    """The change of light in each channel, and the cells that it does not account for.

    A cell may match any of its neighbours, since no cup comes to rest in quite the same place.
    """
    gain, around = np.median((now - then)[free], axis=0), np.ones((3, 3))
    excess = np.maximum(now - gain - cv2.dilate(then, around), cv2.erode(then, around) - now + gain)
    return gain, free & (excess.max(2) > _CELL_DIFFERS)


def _is_shifted(now: Array, then: Array) -> bool:
    """Whether the tray's own edges are there, but elsewhere."""
    seen, known = (cv2.Laplacian(cv2.GaussianBlur(p.mean(2), (0, 0), 1), -1) for p in (now, then))
    padded = cv2.copyMakeBorder(seen, 30, 30, 40, 40, cv2.BORDER_CONSTANT)
    match = cv2.matchTemplate(padded, known, cv2.TM_CCORR)
    match /= np.linalg.norm(seen) * np.linalg.norm(known) + 1e-6
    return bool(match.max() > max(0.3, 1.12 * match[29:32, 39:42].max()))


def _scene_problem(frame: Array, reading: Reading, calibration: Calibration) -> Problem | None:
    now, empty, free = (
        _log(thumbnail(frame)),
        _log(calibration.empty),
        np.ones(THUMBNAIL[::-1], "u1"),
    )
    across, down = np.divide(THUMBNAIL, frame.shape[1::-1])
    for die in reading.dice:  # with room for its sides and shadow
        centre = round(die.x * across), round(die.y * down)
        reach = round(1.3 * die.size * across), round(1.3 * die.size * down)
        cv2.ellipse(free, centre, reach, 0, 0, 360, 0, -1)
    if free.mean() < 0.1:
        return None
    gain, differs = _compare(now, empty, free > 0)
    if calibration.no_cup and not reading.dice:
        bay_gain, bay_differs = _compare(now, _log(calibration.no_cup), free > 0)
        if bay_differs.mean() < _SAME_SCENE and np.abs(bay_gain).max() < _BRIGHTNESS_CHANGED:
            return Problem.NO_CUP
    if differs.mean() > _SAME_SCENE / 2 and _is_shifted(
        np.where(free[..., None], now, empty + gain), empty
    ):
        return Problem.CUP_SLIDING if calibration.no_cup else Problem.CAMERA_MOVED
    relit = abs(gain.mean()) > _BRIGHTNESS_CHANGED or np.ptp(gain) > _TINT_CHANGED
    if differs.mean() < _SAME_SCENE:
        return Problem.LIGHT_CHANGED if relit else None
    if Problem.HAND in reading.picture_problems:
        return None
    if not reading.dice and (relit or differs.mean() > 0.3):
        return Problem.LID
    return Problem.LIGHT_CHANGED if relit else Problem.UNEXPLAINED


class TrayReader:
    """Reads pictures of the dice of `kinds`, with a calibration and lessons if it has any."""

    def __init__(
        self,
        words: Mapping[str, str] | None = None,
        calibration: Calibration | None = None,
        kinds: frozenset[Kind] = PIPS_ONLY,
        recall: Recall | None = None,
        networks: Networks | None = None,
    ) -> None:
        """`words` gives the table's colours by label; readings then name the label."""
        self._words, self._calibration = words or {}, calibration
        self.networks = networks or Networks()
        self.kinds, self._recall = kinds, recall or Recall((), self.networks)

    def _read(
        self,
        picture: Array,
        palette: Palette,
        closely: bool,
        sizes: tuple[float, float] | None = None,
    ) -> Reading:
        # Calibration learns the size of dice with pips, and the others may be any size.
        expected = Expected(self.kinds, palette, sizes if self.kinds == PIPS_ONLY else None)
        reading = read_picture(picture, self.networks, expected, closely=closely)
        dice = (self._recall.improved(die, self.kinds) for die in reading.dice)
        return replace(reading, dice=tuple(dice))

    def bounds(self, frame: Array, margin: float = 0.0) -> tuple[int, int, int, int]:
        """The tray's left, top, right and bottom in pixels, with a margin in dice."""
        height, width = frame.shape[:2]
        if not self._calibration:
            return 0, 0, width, height
        box = np.multiply(self._calibration.tray, (width, height) * 2)
        box += margin * self._calibration.sizes[1] * width * np.array([-1, -1, 1, 1])
        left, top, right, bottom = np.clip(box, 0, (width, height) * 2).astype(int).tolist()
        return left, top, right, bottom

    def read(self, frame: Array, *, closely: bool = False) -> Reading:
        known = self._calibration
        if not known:
            return self._read(frame, Palette(self._words), closely)
        reading = self._read_inside(frame, known, closely)
        problem = _scene_problem(frame, reading, known)
        if problem in (Problem.CAMERA_MOVED, Problem.LIGHT_CHANGED):
            words = {label: swatch.word for label, swatch in known.swatches.items()}
            reading = self._read(frame, Palette(words), closely)
        return (
            replace(reading, picture_problems=reading.picture_problems | {problem})
            if problem
            else reading
        )

    def _read_inside(self, frame: Array, known: Calibration, closely: bool) -> Reading:
        left, top, right, bottom = self.bounds(frame, margin=1)
        sizes = known.sizes[0] * frame.shape[1], known.sizes[1] * frame.shape[1]
        palette = Palette(swatches=known.swatches)
        reading = self._read(frame[top:bottom, left:right], palette, closely, sizes)

        def within(x: float, y: float, margin: float) -> bool:
            box = self.bounds(frame, margin)
            return box[0] <= x + left <= box[2] and box[1] <= y + top <= box[3]

        dice = tuple(
            replace(
                die,
                x=die.x + left,
                y=die.y + top,
                doubt=die.doubt if within(die.x, die.y, 0.1) else Problem.CUT_OFF,
            )
            for die in reading.dice
            if within(die.x, die.y, 0.5)
        )
        suspects = tuple((x + left, y + top, s) for x, y, s in reading.suspects if within(x, y, 0))
        return Reading(
            dice, reading.picture_problems - (set() if suspects else _OF_SUSPECTS), suspects
        )
