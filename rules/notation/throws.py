"""Which real dice a roll needs, throw by throw, and what they come to."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.dice import MOST_DICE
from rules.events import ShownDie
from rules.notation.expression import MOST_EXPLOSIONS, PERCENTILE, Expression, Term
from rules.polyhedra import SIDES
from rules.refusal import require

TENS = "tens"
VALUES_OF_KIND = {f"d{sides}": range(1, sides + 1) for sides in SIDES} | {TENS: range(0, 100, 10)}


@dataclass(frozen=True)
class ThrownDie:
    """One real die as it landed. Its kind is d4, d6, d8, d10, d12, d20 or tens."""

    kind: str
    value: int

    def __post_init__(self) -> None:
        require(self.kind in VALUES_OF_KIND, f"There is no {self.kind[:20]} here.")
        require(self.value in VALUES_OF_KIND[self.kind], f"A {self.kind} has no {self.value}.")


Throw = tuple[ThrownDie, ...]


@dataclass(frozen=True)
class Tally:
    """How a roll stands. Its total is final once it wants no more dice."""

    dice: tuple[ShownDie, ...]
    total: int
    wanted: tuple[str, ...] = ()  # the kind of each die of the next throw


class _Handful(NamedTuple):
    """Dice that belong to one term, and need not be told from each other."""

    term: int
    kinds: tuple[str, ...]
    explosions: int = 0


def spell_kinds(kinds: Iterable[str]) -> str:
    def spelled(kind: str, count: int) -> str:
        if kind == TENS:
            return "a die of tens" if count == 1 else f"{count} dice of tens"
        return f"{count if count > 1 else ''}{kind}"

    return " + ".join(spelled(kind, count) for kind, count in Counter(kinds).items()) or "no dice"


def mismatch(wanted: Sequence[str], seen: Sequence[str]) -> str:
    """Why these are not the wanted kinds, if they are not."""
    if Counter(wanted) == Counter(seen):
        return ""
    return f"Expected {spell_kinds(wanted)}; saw {spell_kinds(seen)}."


def _percentile(tens: int, units: int) -> int:
    """The d10's 10 is printed as 0, and 00 with 0 is 100."""
    return tens + units % 10 or PERCENTILE


def _handfuls(index: int, term: Term, count: int, explosions: int = 0) -> list[_Handful]:
    if term.sides == PERCENTILE:
        return [_Handful(index, (TENS, "d10"), explosions)] * count
    return [_Handful(index, (f"d{term.sides}",) * count, explosions)] if count else []


def _first_handfuls(expression: Expression) -> list[_Handful]:
    terms = enumerate(expression.terms)
    return [each for index, term in terms for each in _handfuls(index, term, term.count)]


def _next_throw(waiting: Sequence[_Handful]) -> tuple[list[_Handful], list[_Handful]]:
    """Those to throw now, and the rest. Two that share a kind could not be told apart."""
    now: list[_Handful] = []
    later: list[_Handful] = []
    for handful in waiting:
        clashes = any(set(handful.kinds) & set(other.kinds) for other in now)
        (later if clashes else now).append(handful)
    return now, later


def _values(term: Term, throw: Throw) -> list[int]:
    def of_kind(kind: str) -> list[int]:
        return [die.value for die in throw if die.kind == kind]

    if term.sides == PERCENTILE:
        return list(map(_percentile, of_kind(TENS), of_kind("d10")))
    return of_kind(f"d{term.sides}")


def _tally(expression: Expression, values: Sequence[list[int]], wanted: tuple[str, ...]) -> Tally:
    dice, total = [], expression.modifier
    for term, shown in zip(expression.terms, values, strict=True):
        ranked = sorted(shown, reverse=term.keeps_highest) if term.keeping else shown
        for rank, value in enumerate(ranked):
            worth = term.worth(value) if not term.keeping or rank < term.kept else 0
            dice.append(ShownDie(term.sides, value, counts=worth > 0))
            total += term.sign * worth
    return Tally(tuple(dice), total, wanted)


def tally(expression: Expression, throws: Sequence[Throw]) -> Tally:
    """Raises RuleError if a throw is not of the dice that were wanted at that point."""
    values: list[list[int]] = [[] for _ in expression.terms]
    now, later = _next_throw(_first_handfuls(expression))
    for throw in throws:
        require(now, "That roll needs no more dice.")
        wrong = mismatch([kind for each in now for kind in each.kinds], [d.kind for d in throw])
        require(not wrong, wrong)
        for index, _, explosions in now:
            term = expression.terms[index]
            values[index] += (shown := _values(term, throw))
            if term.explodes and explosions < MOST_EXPLOSIONS:
                later += _handfuls(index, term, shown.count(term.sides), explosions + 1)
        now, later = _next_throw(later)
    return _tally(expression, values, tuple(kind for each in now for kind in each.kinds))


def tally_of_any(throw: Throw) -> Tally:
    """The sum of whatever was thrown. A lone die of tens and a lone d10 make a d100."""
    require(0 < len(throw) <= MOST_DICE, f"A throw has from 1 to {MOST_DICE} dice.")
    kinds, dice = Counter(die.kind for die in throw), []
    if kinds[TENS] == kinds["d10"] == 1:
        dice.append(ShownDie(PERCENTILE, _values(Term(1, PERCENTILE), throw)[0]))
        throw = tuple(die for die in throw if die.kind not in (TENS, "d10"))
    dice += [ShownDie(len(VALUES_OF_KIND[d.kind]), d.value, tens=d.kind == TENS) for d in throw]
    dice.sort(key=lambda die: (-die.sides, -die.value))
    return Tally(tuple(dice), sum(die.value for die in dice))


def require_one_throw(expression: Expression) -> None:
    require(
        not _next_throw(_first_handfuls(expression))[1],
        f"One picture cannot show which die is which in {expression}: read its parts separately.",
    )


def total_lying_together(expression: Expression, dice: Throw) -> int | None:
    """For one picture, in which any extra dice lie beside those that exploded.

    There is no total if the dice are not the roll's.
    """
    require_one_throw(expression)
    values = [_values(term, dice) for term in expression.terms]
    wanted = []
    for index, (term, shown) in enumerate(zip(expression.terms, values, strict=True)):
        count = term.count + (shown.count(term.sides) if term.explodes else 0)
        wanted += [kind for each in _handfuls(index, term, count) for kind in each.kinds]
    if mismatch(wanted, [die.kind for die in dice]):
        return None
    return _tally(expression, values, ()).total
