"""Rolls in dice notation, for programs: their exact odds, and the total of dice that were read."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from dicecup.errors import InputError
from rules.notation.expression import Expression
from rules.notation.odds import chances
from rules.notation.one_picture import require_one_throw, total_lying_together
from rules.notation.parsing import parse
from rules.notation.real_dice import ThrownDie
from rules.notation.tally import tally
from rules.notation.words import meaning
from rules.refusal import RuleError, require
from vision.kinds import Kind
from vision.reading import SeenDie


@dataclass(frozen=True)
class Odds:
    """A roll in its standard spelling and in words, and the exact chance of each total."""

    roll: str
    words: str
    mean: float
    chances: Mapping[int, Fraction]  # lowest total first

    def to_dict(self) -> dict[str, Any]:
        """What `dicecup odds --json` prints."""
        by_total = {str(total): float(chance) for total, chance in self.chances.items()}
        return {"roll": self.roll, "words": self.words, "mean": self.mean, "chances": by_total}


@contextmanager
def _refusals_as_input_errors() -> Iterator[None]:
    try:
        yield
    except RuleError as refusal:
        raise InputError(str(refusal)) from None


def _parsed(roll: object) -> Expression:
    if not isinstance(roll, str):
        raise InputError("a roll is a text, such as '2d20kh1+5'")
    with _refusals_as_input_errors():
        return parse(roll)


def odds(expr: str) -> Odds:
    """The exact odds of a roll. Raises `InputError`, with the cause, if it is refused.

    dicecup.odds("2d20kh1+5").mean
    """
    by_total = dict(chances(expression := _parsed(expr)))
    mean = sum(total * float(chance) for total, chance in by_total.items())
    return Odds(str(expression), meaning(expression), round(mean, 12), by_total)


class PicturedRoll:
    """A roll whose dice are all to be read from one picture."""

    def __init__(self, roll: object) -> None:
        self._expression = _parsed(roll)
        with _refusals_as_input_errors():
            require_one_throw(self._expression)
        self._wanted = tally(self._expression, ()).wanted

    def __str__(self) -> str:
        return str(self._expression)

    def kinds(self, given: frozenset[Kind] | None) -> frozenset[Kind]:
        """A d6 may bear pips or numerals. The kinds that are `given` can say which."""
        own = frozenset(Kind(kind) for die in self._wanted for kind in die.kinds)
        six_sided = frozenset({Kind.PIPS, Kind.D6} if Kind.D6 in own else ())
        if given is None or given == frozenset(Kind):
            return own | six_sided
        with _refusals_as_input_errors():
            others = ", ".join(sorted(given - own - six_sided))
            require(not others, f"{self} has no die of the kind {others}")
        return own - six_sided | (given & six_sided or six_sided)

    def rests_on_an_unclear_colour(self, dice: Sequence[SeenDie]) -> bool:
        deciding = {kind for die in self._wanted if die.goes_by_colour for kind in die.kinds}
        return any(_thrown(die).kind in deciding and not die.colour_sure for die in dice)

    def total(self, dice: Sequence[SeenDie]) -> int | None:
        """None if the dice are not the roll's."""
        return total_lying_together(self._expression, tuple(map(_thrown, dice)))


def _thrown(die: SeenDie) -> ThrownDie:
    return ThrownDie((Kind.D6 if die.kind is Kind.PIPS else die.kind).value, die.value, die.colour)
