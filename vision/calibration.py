"""What a kiosk knows about its own tray. Plain data, stored as it stands."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, combinations
from math import dist, exp, hypot
from statistics import fmean, mean, median, mode

from vision.reading import Reading, SeenDie

Lab = tuple[float, float, float]
Box = tuple[float, float, float, float]  # left, top, right and bottom, as shares of the frame
Thumbnail = tuple[tuple[tuple[int, int, int], ...], ...]  # rows of BGR

WHOLE_FRAME: Box = (0.0, 0.0, 1.0, 1.0)
_USUAL_SIZE = 0.08  # of the frame's width
_SAME_UP, _SURE_OF_UP = 0.3, 0.995  # a d20's faces are 0.7 apart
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


def up_from(throws: Sequence[Reading]) -> tuple[float, float] | None:
    """The table's "up", once these throws leave no other likely. One die alone often does."""
    totals = {
        up: sum(each.up_evidence[up] for each in throws) for t in throws for up in t.up_evidence
    }
    if not totals:
        return None
    best = max(totals, key=totals.__getitem__)
    odds = {up: exp(total - totals[best]) for up, total in totals.items()}
    near = {up: each for up, each in odds.items() if dist(up, best) < _SAME_UP}
    if sum(near.values()) < _SURE_OF_UP * sum(odds.values()):
        return None
    x, y = (fmean([up[axis] for up in near], list(near.values())) for axis in (0, 1))
    return round(x, 3), round(y, 3)


@dataclass(frozen=True)
class Calibration:
    """The tray, its dice and the camera, as they were when calibrated. Any part may be unlearnt."""

    tray: Box = WHOLE_FRAME
    felt: Lab | None = None
    empty: Thumbnail | None = None  # the frame with no dice in the tray
    no_cup: Thumbnail | None = None  # the frame with the cup taken out, if the table uses cups
    # The least and greatest size of its dice with pips, as shares of the frame's width.
    sizes: tuple[float, float] | None = None
    swatches: Mapping[str, Swatch] = field(default_factory=dict)  # by the label that readings give
    locks: Mapping[str, float] = field(default_factory=dict)  # the camera's own settings
    mirrored: bool = False  # the camera mirrors the tray, so this is of its frames flipped
    up: tuple[float, float] | None = None  # the x and y of the table's "up", as the camera sees it

    @property
    def largest(self) -> float:
        return self.sizes[1] if self.sizes else _USUAL_SIZE

    def with_tray(self, empty: Survey) -> "Calibration":
        """The camera may have moved, so what was known of its view is forgotten."""
        seen = replace(self, tray=empty.tray, felt=empty.felt, empty=empty.thumbnail)
        return replace(seen, no_cup=None, up=None)

    def with_colours(self, samples: Mapping[str, Sequence[SeenDie]], width: int) -> "Calibration":
        """From a few dice of each colour by its label, in frames so many pixels wide."""
        swatches = {str(label): Swatch.of(dice) for label, dice in samples.items()}
        sizes = [die.size / width for dice in samples.values() for die in dice]
        if self.sizes and not swatches.keys() >= self.swatches.keys():
            sizes += self.sizes
        bounds = (min(sizes), max(sizes)) if sizes else self.sizes
        return replace(self, swatches={**self.swatches, **swatches}, sizes=bounds)

    def in_a_mirror(self) -> "Calibration":
        """For the same frames, flipped from left to right."""
        left, top, right, bottom = self.tray
        return replace(
            self,
            tray=(1 - right, top, 1 - left, bottom),
            empty=self.empty and _flipped(self.empty),
            no_cup=self.no_cup and _flipped(self.no_cup),
            mirrored=not self.mirrored,
            up=self.up and (-self.up[0], self.up[1]),
        )

    def warnings(self, words: Mapping[str, str] | None = None) -> list[str]:
        """`words` has the colour by which each label is known until it is learnt."""
        alike = [
            f"The {one} and {other} dice look too alike."
            for one, other in combinations(self.swatches, 2)
            if colour_gap(self.swatches[one].lab, self.swatches[other].lab) < _TOO_ALIKE
        ]
        alike += [
            f"The {one} dice are {word}, as the {other} dice are taken to be."
            for one, swatch in self.swatches.items()
            for other, word in (words or {}).items()
            if other not in self.swatches and word == swatch.word
        ]
        return alike + [
            f"The {label} dice look too like the felt."
            for label, swatch in self.swatches.items()
            if self.felt and colour_gap(swatch.lab, self.felt) < _TOO_LIKE_FELT
        ]
