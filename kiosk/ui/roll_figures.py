"""Figures for a roll of any dice: its total, and a chart of totals or faces."""

from collections.abc import Iterable
from dataclasses import dataclass

from kiosk.ui.faces import Face
from rules.events import ShownDie
from rules.notation.expression import PERCENTILE
from vision.kinds import Kind

_MOST_LABELS = 20


@dataclass(frozen=True)
class Total:
    """Dice and what they come to, as large as there is room for."""

    dice: tuple[Face, ...]
    left_out: tuple[Face, ...]  # dropped, or no success
    total: int
    caption: str = ""


@dataclass(frozen=True)
class Bar:
    """One bar of a chart, with its label under it and its caption over it."""

    label: str
    height: float
    caption: str


@dataclass(frozen=True)
class Bars:
    """A bar chart. A line across it can mark the height to expect."""

    bars: tuple[Bar, ...]
    expected: float | None = None

    @property
    def tallest(self) -> float:
        return max(*(bar.height for bar in self.bars), self.expected or 0) or 1

    @property
    def label_every(self) -> int:
        """With more than one bar to a label, there is no room for captions either."""
        digits = max(len(bar.label) for bar in self.bars)
        most = _MOST_LABELS if digits < 3 else _MOST_LABELS * 2 // 3
        return -(-len(self.bars) // most)


def shown_faces(dice: Iterable[ShownDie]) -> tuple[Face, ...]:
    """A d100 is shown as it is thrown: a die of tens and a d10."""
    shown = []
    for die in dice:
        if die.sides == PERCENTILE:
            tens, units = divmod(die.value % PERCENTILE, 10)
            shown += [
                Face(Kind.TENS, 10 * tens, colour=die.tens_colour, subtracted=die.subtracted),
                Face(Kind.D10, units or 10, colour=die.colour, subtracted=die.subtracted),
            ]
        else:
            sort = die.role or Kind(die.kind)
            shown.append(Face(sort, die.value, colour=die.colour, subtracted=die.subtracted))
    return tuple(shown)
