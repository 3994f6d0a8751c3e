"""`dicecup read --roll`: holds a reading against a roll in dice notation, and totals it."""

from dataclasses import dataclass, field
from typing import Any

import click

from dicecup import Reading
from rules.notation.expression import Expression, parse
from rules.notation.throws import ThrownDie, require_one_throw, tally, total_lying_together
from rules.refusal import require
from vision.kinds import Kind
from vision.reading import Problem

_OTHER_DICE = "not the roll"


def _expression(
    context: click.Context, option: click.Parameter, text: str | None
) -> Expression | None:
    if text is None:
        return None
    require_one_throw(expression := parse(text))
    return expression


roll_option = click.option(
    "--roll",
    metavar="EXPR",
    callback=_expression,
    help="Expect the dice of a roll such as 2d20kh1+5, and add its total.",
)


@dataclass(frozen=True)
class Totalled(Reading):
    """A reading with its roll's total, which is missing if the dice are not the roll's."""

    roll: Expression = field(kw_only=True)
    total: int | None = field(kw_only=True)

    @property
    def total_in_words(self) -> str:
        return "" if self.total is None else f"; {self.roll} = {self.total}"

    @property
    def advice(self) -> str:
        other_dice = f"These are not the dice of {self.roll}."
        return " ".join(
            other_dice if each == _OTHER_DICE else Problem(each).advice for each in self.problems
        )

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"total": self.total}


def kinds_for(roll: Expression, given: str | None) -> list[str]:
    """A d6 may bear pips or numerals. `--kind` can say which."""
    kinds = set(tally(roll, ()).wanted)
    six_sided = {Kind.PIPS, Kind.D6} if Kind.D6 in kinds else set()
    require(given in (None, "any", *kinds, *six_sided), f"{roll} has no die of the kind {given}")
    if given in six_sided:
        return sorted(kinds - {Kind.D6} | {given})
    return sorted(kinds | six_sided)


def totalled(reading: Reading, roll: Expression) -> Totalled:
    dice = (ThrownDie(Kind.D6 if d.kind == Kind.PIPS else d.kind, d.value) for d in reading.dice)
    total = total_lying_together(roll, tuple(dice))
    # Colour plays no part in a total, but it is still printed, so a doubt about it stands.
    problems = (*reading.problems, _OTHER_DICE) if total is None else reading.problems
    return Totalled(
        reading.dice, not problems, problems, reading.ms, reading.frame, roll=roll, total=total
    )
