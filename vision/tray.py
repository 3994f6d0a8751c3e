"""Reads a frame with whatever the kiosk knows of its tray, and names what is amiss with it."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from vision.arrays import Array
from vision.calibration import Calibration
from vision.colour import Palette
from vision.faces import Expected
from vision.kinds import ANY_KIND, PIPS_ONLY, Kind
from vision.networks import Networks
from vision.numerals.recall import Recall
from vision.pipeline import read_picture
from vision.reading import Problem, Reading, SeenDie
from vision.tray_changes import KnownTray, what_changed

_OF_SUSPECTS = {Problem.UNEXPLAINED, Problem.CUT_OFF}


def _unless_it_may_be_fate(die: SeenDie) -> SeenDie:
    """The models know no Fate marks, and take them for numerals."""
    return replace(die, doubt=die.doubt or Problem.VALUE) if die.kind is Kind.D6 else die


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
        self._calibration = calibration
        empty, no_cup = (calibration.empty, calibration.no_cup) if calibration else (None, None)
        self._known_tray = KnownTray(empty, no_cup) if empty else None
        swatches = calibration.swatches if calibration else {}
        self._words = {**(words or {}), **{label: each.word for label, each in swatches.items()}}
        # A die is named by its nearest swatch, which is fair only if every colour has one.
        self._swatches = swatches if swatches.keys() == self._words.keys() else {}
        self.networks = networks or Networks()
        self.kinds, self._recall = kinds, recall or Recall((), self.networks)

    def _read(
        self,
        picture: Array,
        palette: Palette,
        closely: bool,
        sizes: tuple[float, float] | None = None,
    ) -> Reading:
        # The table's labels and sizes are those of karma dice, which all have pips.
        is_karma = self.kinds == PIPS_ONLY
        expected = Expected(self.kinds, palette, sizes) if is_karma else Expected(self.kinds)
        reading = read_picture(picture, self.networks, expected, closely=closely)
        dice = (self._recall.improved(die, self.kinds) for die in reading.dice)
        if Kind.FATE in self.kinds != ANY_KIND:
            dice = (_unless_it_may_be_fate(die) for die in dice)
        return replace(reading, dice=tuple(dice))

    def bounds(self, frame: Array, margin: float = 0.0) -> tuple[int, int, int, int]:
        """The tray's left, top, right and bottom in pixels, with a margin in dice."""
        height, width = frame.shape[:2]
        if not self._calibration:
            return 0, 0, width, height
        box = np.multiply(self._calibration.tray, (width, height) * 2)
        box += margin * self._calibration.largest * width * np.array([-1, -1, 1, 1])
        left, top, right, bottom = np.clip(box, 0, (width, height) * 2).astype(int).tolist()
        return left, top, right, bottom

    def read(self, frame: Array, *, closely: bool = False) -> Reading:
        known = self._calibration
        if not known:
            return self._read(frame, Palette(self._words), closely)
        reading = self._read_inside(frame, known, closely)
        problem = self._known_tray and what_changed(frame, reading, self._known_tray)
        if problem in (Problem.CAMERA_MOVED, Problem.LIGHT_CHANGED):
            reading = self._read(frame, Palette(self._words), closely)
        return (
            replace(reading, picture_problems=reading.picture_problems | {problem})
            if problem
            else reading
        )

    def _read_inside(self, frame: Array, known: Calibration, closely: bool) -> Reading:
        left, top, right, bottom = self.bounds(frame, margin=1)
        width = frame.shape[1]
        sizes = known.sizes and (known.sizes[0] * width, known.sizes[1] * width)
        palette = Palette(self._words, self._swatches)
        reading = self._read(frame[top:bottom, left:right], palette, closely, sizes)

        boxes = {margin: self.bounds(frame, margin) for margin in (0, 0.1, 0.5)}

        def within(x: float, y: float, margin: float) -> bool:
            box = boxes[margin]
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
