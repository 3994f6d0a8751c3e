"""The exact chance of every total of a roll. icepool does the counting."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any

from rules.notation.expression import MOST_EXPLOSIONS, Expression, Term

Chances = Mapping[int, Fraction]  # by total, lowest first


def _term_as_die(term: Term) -> Any:
    import icepool  # here, since the first screen does not need it

    die = icepool.d(term.sides)
    if term.keeping:
        pool = die.pool(term.count)
        kept = pool.highest(term.kept) if term.keeps_highest else pool.lowest(term.kept)
        return kept.sum(map=term.worth)
    one = die.map(term.worth)
    for _ in range(MOST_EXPLOSIONS if term.explodes else 0):
        highest = one + term.worth(term.sides)
        one = icepool.Die([*map(term.worth, range(1, term.sides)), highest])
    return term.count @ one


@lru_cache(maxsize=64)
def chances(expression: Expression) -> Chances:
    die: Any = sum(term.sign * _term_as_die(term) for term in expression.terms)
    ways_in_all = die.denominator()
    return {total + expression.modifier: Fraction(ways, ways_in_all) for total, ways in die.items()}


@lru_cache(maxsize=64)
def average(expression: Expression) -> float:
    return sum(total * float(chance) for total, chance in chances(expression).items())


@lru_cache(maxsize=64)
def chances_of_at_least(expression: Expression) -> Chances:
    left, at_least = Fraction(1), {}
    for total, chance in chances(expression).items():
        at_least[total] = left
        left -= chance
    return at_least
