"""The exact chance of every total of a roll. icepool does the counting."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache, reduce
from itertools import product
from typing import Any

from rules.notation.expression import (
    MOST_EXPLOSIONS,
    Comparison,
    Expression,
    Group,
    Keep,
    Labelled,
    Node,
    Product,
    Rule,
    Sum,
    Term,
)
from rules.notation.real_dice import percentile

Chances = Mapping[int, Fraction]  # by total, lowest first


def _added(one: Any, other: Any) -> Any:
    """As icepool's +, but many times faster for long runs of totals.

    Each die's counts are packed into one integer, so that one multiplication convolves them.
    """
    import icepool

    spans = [range(die.min_outcome(), die.max_outcome() + 1) for die in (one, other)]
    if sum(map(len, spans)) > 2 * (len(one) + len(other)):  # most totals cannot come up
        return one + other
    width, packed = (one.denominator() * other.denominator()).bit_length() // 8 + 1, 1
    for die, span in zip((one, other), spans, strict=True):
        packed *= int.from_bytes(b"".join(die.quantity(total).to_bytes(width) for total in span))
    totals = range(spans[0][0] + spans[1][0], spans[0][-1] + spans[1][-1] + 1)
    ways = packed.to_bytes(width * len(totals))
    counts = (int.from_bytes(ways[at : at + width]) for at in range(0, len(ways), width))
    return icepool.Die({total: count for total, count in zip(totals, counts, strict=True) if count})


def _fresh_die(term: Term) -> Any:
    import icepool  # here, since the first screen does not need it

    if not term.bonus:
        return icepool.Die(term.values)
    landings = product(*[range(0, 100, 10)] * (1 + abs(term.bonus)), range(1, 11))
    return icepool.Die([percentile(tens, units, term.bonus) for *tens, units in landings])


def _exploded(term: Term, first: Any, fresh: Any) -> Any:
    """What one die is worth with all its extra dice or, if they add to it, what it shows."""
    worth = int if term.compounds else term.worth

    def then(die: Any, rest: Any) -> Any:
        return die.map(
            lambda v: rest + worth(v) if term.explode and v in term.explode else worth(v)
        )

    rest = fresh.map(lambda value: worth(value))
    for _ in range(MOST_EXPLOSIONS - 1):
        rest = then(fresh, rest).simplify()
    return then(first, rest).simplify()


def _kept(dice: list[Any], keep: Keep, worth: Callable[[int], int]) -> Any:
    import icepool

    if (kept := keep.of(len(dice))) == 1:  # this needs no pool, so it suits dice of any size
        return (icepool.highest if keep.highest else icepool.lowest)(dice).map(worth)
    pool = icepool.Pool(dice)
    return (pool.highest(kept) if keep.highest else pool.lowest(kept)).sum(map=worth)


def _term_as_die(term: Term) -> Any:
    die = fresh = _fresh_die(term)
    if term.reroll:
        again = [value for value in term.values if value in term.reroll]
        die = fresh.reroll(again, depth=1 if term.rerolls_once else "inf").simplify()
    if term.explode:
        die = _exploded(term, die, fresh)
        if not term.compounds:
            return term.count @ die
    if term.keep:
        return _kept([die] * term.count, term.keep, term.worth)
    return term.count @ die.map(term.worth)


def _as_die(node: Node) -> Any:
    import icepool

    match node:
        case Term():
            return _term_as_die(node)
        case Sum(parts, modifier):
            signed = (sign * _as_die(part) for sign, part in parts)
            return reduce(_added, signed, icepool.Die([modifier]))
        case Product(left, sign, right):
            return (
                _as_die(left) * _as_die(right) if sign == "*" else _as_die(left) // _as_die(right)
            )
        case Comparison(left, test, right):
            return _added(_as_die(left), -_as_die(right)).map(
                lambda lead: int(lead in Rule(test, 0))
            )
        case Group(rolls, keep):
            return _kept(list(map(_as_die, rolls)), keep, lambda total: total)
        case Labelled(part):
            return _as_die(part)


@lru_cache(maxsize=64)
def chances(expression: Expression) -> Chances:
    die = _as_die(expression.root)
    ways_in_all = die.denominator()
    return {total: Fraction(ways, ways_in_all) for total, ways in die.items() if ways}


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
