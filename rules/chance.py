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
    return {(*top, 0, 0, 0)[:3]: found for top, found in kept_ways(count, 0).items()}


@cache
def kept_ways(count: int, lowest: int) -> Mapping[tuple[int, ...], int]:
    """Like `top_three_ways`, but of the three highest and the `lowest` lowest, and not padded."""
    ways: Counter[tuple[tuple[int, ...], int]] = Counter({((), count): 1})
    for value in reversed(VALUES):
        dealt: Counter[tuple[tuple[int, ...], int]] = Counter()
        for (kept, left), so_far in ways.items():
            high_places = max(3 - (count - left), 0)
            for shown in range(left + 1) if value > 1 else [left]:
                low_places = max(lowest - (left - shown), 0)
                grown = kept + (value,) * min(shown, high_places + low_places)
                found, rest = so_far * comb(left, shown), left - shown
                if len(grown) == 3 and not lowest:  # the rest may be anything lower
                    found, rest = found * (value - 1) ** rest, 0
                dealt[grown, rest] += found
        ways = dealt
    return {kept: found for (kept, _), found in ways.items()}


@cache
def total_at_most(count: int, total: int) -> Fraction:
    """The chance that the two highest dice add up to `total` or less."""
    if count < 2:
        return ranked_at_most(count, 0, total)
    ways = 0
    for highest in VALUES:
        lower, second = highest - 1, min(total - highest, highest)
        if second == highest:
            ways += highest**count - lower**count
        elif second > 0:  # one die is the highest, and the rest are no more than `second`
            ways += count * second ** (count - 1)
    return Fraction(ways, 6**count)


@cache
def ranked_at_most(count: int, rank: int, value: int) -> Fraction:
    """The chance that the highest (rank 0), second or third die is absent or `value` or less."""
    if value < 0:
        return Fraction(0)
    low = min(value, 6)
    highs = range(min(rank, count) + 1)
    ways = sum(comb(count, high) * (6 - low) ** high * low ** (count - high) for high in highs)
    return Fraction(ways, 6**count)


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


def precisely(chance: Fraction) -> str:
    if 0 < chance < 0.0001:
        return "<0.01%"
    return ">99.99%" if 0.9999 < chance < 1 else f"{float(chance):.2%}"
