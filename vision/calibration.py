"""What a kiosk knows about its own tray. Plain data, stored as it stands."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, combinations
from math import dist, hypot
from statistics import mean, median, mode

from vision.reading import Reading, SeenDie

Lab = tuple[float, float, float]
Box = tuple[float, float, float, float]  # left, top, right and bottom, as shares of the frame
Thumbnail = tuple[tuple[tuple[int, int, int], ...], ...]  # rows of BGR

WHOLE_FRAME: Box = (0.0, 0.0, 1.0, 1.0)
_TOO_ALIKE, _TOO_LIKE_FELT = 20.0, 12.0


def colour_gap(one: Lab, other: Lab) -> float:
    """Lightness counts for less, since shadows and sheen move it."""
    return hypot(0.7 * (one[0] - other[0]), one[1] - other[1], one[2] - other[2])


def _flipped(thumbnail: Thumbnail) -> Thumbnail:
    return tuple(row[::-1] for row in thumbnail)


@dataclass(frozen=True)
class Swatch:
    """One colour of dice as this camera sees it, and the plain word for it."""

    word: str
    lab: Lab

    @classmethod
    def of(cls, dice: Sequence[SeenDie]) -> "Swatch":
        lightness, a, b = map(median, zip(*(die.lab for die in dice), strict=True))
        return cls(mode(die.colour for die in dice), (lightness, a, b))

    def fits(self, die: SeenDie) -> bool:
        return colour_gap(self.lab, die.lab) < _TOO_ALIKE


@dataclass(frozen=True)
class Survey:
    """One frame, measured with no calibration."""

    width: int
    height: int
    thumbnail: Thumbnail
    tray: Box
    felt: Lab
    focus: float  # from 0 to 1, judged on the dice in view
    reading: Reading
    looks_mirrored: bool = False  # a numeral in view can be read only in a mirror
    flipped: bool = False  # the frame was flipped before it was measured

    def differs_from(self, other: Thumbnail) -> bool:
        cells = zip(chain(*self.thumbnail), chain(*other), strict=True)
        return mean(dist(*pair) > 20 for pair in cells) > 0.3


@dataclass(frozen=True)
class Calibration:
    """The tray, its dice and the camera's settings, as they were when it was calibrated."""

    tray: Box
    felt: Lab
    empty: Thumbnail  # the frame with no dice in the tray
    no_cup: Thumbnail | None  # the frame with the cup taken out, if the table uses cups
    sizes: tuple[float, float]  # the smallest and largest die edge, as shares of the frame's width
    swatches: Mapping[str, Swatch]  # by the label that readings give as the colour
    locks: Mapping[str, float] = field(default_factory=dict)  # the camera's own settings
    mirrored: bool = False  # the camera mirrors the tray, so this is of its frames flipped

    @classmethod
    def learn(cls, empty: Survey, samples: Mapping[str, Sequence[SeenDie]]) -> "Calibration":
        """From the empty tray, and a few dice of each colour by its label."""
        sizes = [die.size / empty.width for dice in samples.values() for die in dice]
        swatches = {str(label): Swatch.of(dice) for label, dice in samples.items()}
        return cls(
            empty.tray,
            empty.felt,
            empty.thumbnail,
            None,
            (min(sizes), max(sizes)),
            swatches,
            mirrored=empty.flipped,
        )

    def in_a_mirror(self) -> "Calibration":
        """For the same frames, flipped from left to right."""
        left, top, right, bottom = self.tray
        return replace(
            self,
            tray=(1 - right, top, 1 - left, bottom),
            empty=_flipped(self.empty),
            no_cup=self.no_cup and _flipped(self.no_cup),
            mirrored=not self.mirrored,
        )

    def warnings(self) -> list[str]:
        alike = [
            f"The {one} and {other} dice look too alike."
            for one, other in combinations(self.swatches, 2)
            if colour_gap(self.swatches[one].lab, self.swatches[other].lab) < _TOO_ALIKE
        ]
        return alike + [
            f"The {label} dice look too like the felt."
            for label, swatch in self.swatches.items()
            if colour_gap(swatch.lab, self.felt) < _TOO_LIKE_FELT
        ]
