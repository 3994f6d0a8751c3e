"""A roll's results by the names that its game gives them, such as "partial success"."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb, factorial, prod

from rules.notation import odds
from rules.notation.expression import TESTS, Expression, Rule, Term
from rules.notation.parsing import number
from rules.notation.real_dice import ThrownDie
from rules.notation.tally import Tally, tally
from rules.polyhedra import SIDES
from rules.refusal import RuleError, as_seen, require, tidy_name

MOST_OUTCOMES = 8
_MOST_LANDINGS = 3100  # ten d6s have 3,003, in any order


@dataclass(frozen=True)
class NamedOutcome:
    """Of a roll's outcomes, the first that fits is its result."""

    name: str
    total: Rule | None = None
    dice: int = 0  # at least this many show the `face`
    face: int = 0
    is_bad: bool = False  # for its roller

    def fits(self, total: int, faces: Sequence[int]) -> bool:
        return (not self.total or total in self.total) and faces.count(self.face) >= self.dice


Outcomes = tuple[NamedOutcome, ...]


def named_outcome(name: str, when: str) -> NamedOutcome:
    """`when` is as in `>= 10`, `<= 45/2`, `2 dice show 6` or `otherwise`."""
    name, when = tidy_name(name), as_seen(when).lower()
    if when == "otherwise":
        return NamedOutcome(name)
    if found := re.fullmatch(r"([0-9]{1,2}) (?:dice show|die shows) ([0-9]{1,2})", when):
        return NamedOutcome(name, dice=int(found[1]), face=int(found[2]))
    if found := re.fullmatch(r"([<>]=?|=)(.+)", when.replace("≥", ">=").replace("≤", "<=")):
        return NamedOutcome(name, Rule(found[1], number(found[2])))
    raise RuleError(f"Say when it is '{name[:20]}' as in >= 10, 2 dice show 6 or otherwise.")


def require_fitting(outcomes: Outcomes, expression: Expression) -> None:
    require(len(outcomes) <= MOST_OUTCOMES, f"A roll has at most {MOST_OUTCOMES} outcomes.")
    require(all(not e.total or e.total.test in TESTS for e in outcomes), "That is no comparison.")
    if any(each.dice for each in outcomes):
        term, *others = expression.terms
        is_simple = not (others or term.reroll or term.explode) and term.sides in SIDES
        require(
            is_simple and comb(term.count + term.sides - 1, term.count) <= _MOST_LANDINGS,
            "An outcome can count the faces of up to 10d6 or 3d20, with no reroll or explosion.",
        )


def _name(outcomes: Outcomes, total: int, faces: Sequence[int] = ()) -> str:
    return next((each.name for each in outcomes if each.fits(total, faces)), "")


def outcome_of(outcomes: Outcomes, standing: Tally) -> str:
    return _name(outcomes, standing.total, [each.die.value for each in standing.lying])


@lru_cache(maxsize=64)
def chances_of(outcomes: Outcomes, expression: Expression) -> dict[str, Fraction]:
    chances = {each.name: Fraction() for each in outcomes} | {"": Fraction()}
    if any(each.dice for each in outcomes):
        term = expression.terms[0]
        totals: dict[int, int] = {}  # the roll's, by the term's
        for faces in combinations_with_replacement(term.values, term.count):
            if (worth := _worth(term, faces)) not in totals:
                throw = tuple(ThrownDie(term.die, face) for face in faces)
                totals[worth] = tally(expression, (throw,)).total
            orders = factorial(term.count) // prod(map(factorial, Counter(faces).values()))
            chances[_name(outcomes, totals[worth], faces)] += Fraction(
                orders, term.sides**term.count
            )
    else:
        for total, chance in odds.chances(expression).items():
            chances[_name(outcomes, total)] += chance
    return {name: chance for name, chance in chances.items() if name}


def _worth(term: Term, lowest_first: Sequence[int]) -> int:
    ranked = lowest_first[::-1] if term.keep and term.keep.highest else lowest_first
    return sum(map(term.worth, ranked[: term.kept]))
