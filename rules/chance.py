"""Exact chances for the highest dice of a roll, and how a chance is told."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from functools import cache
from math import comb

from rules.dice import VALUES

TopThree = tuple[int, ...]  # highest first, with 0 for a die that the pool lacks


@cache
def top_three_ways(count: int) -> Mapping[TopThree, int]:
    """In how many of the 6**count rolls each triple is the three highest."""
    ways: Counter[tuple[TopThree, int]] = Counter({((), count): 1})
    for value in reversed(VALUES):
        dealt: Counter[tuple[TopThree, int]] = Counter()
        for (top, left), so_far in ways.items():
            if len(top) == 3:
                dealt[top, left] += so_far
                continue
            for shown in range(left + 1) if value > 1 else [left]:
                grown, rest = (top + (value,) * shown)[:3], left - shown
                if len(grown) == 3:  # the rest may be anything lower
                    dealt[grown, 0] += so_far * comb(left, shown) * (value - 1) ** rest
                else:
                    dealt[grown, rest] += so_far * comb(left, shown)
        ways = dealt
    return {(*top, 0, 0, 0)[:3]: found for (top, _), found in ways.items() if found}


@cache
def total_at_most(count: int, total: int) -> Fraction:
    """The chance that the two highest dice add up to `total` or less."""
    ways = top_three_ways(count).items()
    return Fraction(sum(found for top, found in ways if top[0] + top[1] <= total), 6**count)


@cache
def ranked_at_most(count: int, rank: int, value: int) -> Fraction:
    """The chance that the highest (rank 0), second or third die is absent or `value` or less."""
    ways = top_three_ways(count).items()
    return Fraction(sum(found for top, found in ways if top[rank] <= value), 6**count)


def two_highest_are(count: int, others: int, *, winning_ties: bool) -> Fraction:
    """The chance that `count` dice hold both of the two highest, rolled with `others`."""
    chance = Fraction(0)
    for second in VALUES:
        exactly = ranked_at_most(count, 1, second) - ranked_at_most(count, 1, second - 1)
        chance += exactly * ranked_at_most(others, 0, second if winning_ties else second - 1)
    return chance


def percent(chance: Fraction | float) -> str:
    """Never 0% for what can happen, nor 100% for what can fail."""
    if 0 < chance < 0.005:
        return "<1%"
    return f"{min(float(chance), 0.99) if chance < 1 else 1:.0%}"
