"""What hidden spare dice may be, and how many of the Director's the party cannot stop.

Small cases list every possibility with its exact chance. Larger ones are thinned to a fixed, evenly
spread sample, so the same question always gets the same answer.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, reduce
from itertools import combinations_with_replacement
from math import comb, factorial

import numpy as np

from rules.dice import MOST_DICE, VALUES
from rules.samsara.advice.hand_types import Array
from rules.samsara.advice.seen import Seen

_FACTORIALS = np.array([float(factorial(count)) for count in range(MOST_DICE + 1)])
MOST_LISTED = 20_000
_SAMPLE = (np.arange(4181) + 0.5) / 4181
_SHUFFLED_SAMPLE = _SAMPLE[np.arange(4181) * 2584 % 4181]  # Fibonacci numbers pair most evenly
# How often a seat bids its highest pair, keeps its highest die and bids the next two, or bids any.
_HIGHEST, _KEEPS_ONE, _ANY_PAIR = 0.6, 0.3, 0.1


@dataclass(frozen=True)
class Possible:
    """Sets of dice, with the chance of each."""

    at_least: Array  # a row for each set: how many dice show 1 or more, 2 or more, and so on to 8
    chances: Array

    @classmethod
    def known(cls, dice: Sequence[int]) -> "Possible":
        return cls(_at_least(dice)[None], np.ones(1))

    def beat(self, value: int) -> float:
        """The chance that some die is higher than `value`."""
        return self.hold_between(value, 7)

    def hold_between(self, lower: int, upper: int) -> float:
        """The chance that some die is higher than `lower` and lower than `upper`."""
        holds = self.at_least[:, lower] > self.at_least[:, upper - 1]
        return float(self.chances @ holds)

    def without_highest(self, count: int) -> "Possible":
        return _merged(np.maximum(self.at_least, count) - np.uint8(count), self.chances)

    def __add__(self, other: "Possible") -> "Possible":
        own, others, chances = _paired(self, other)
        return _merged(own + others, chances)


def _at_least(dice: Sequence[int]) -> Array:
    return np.array([sum(die > value for die in dice) for value in range(8)], np.uint8)


def _merged(at_least: Array, chances: Array) -> Possible:
    keys, inverse = np.unique(at_least.view(np.uint64).ravel(), return_inverse=True)
    chances = np.bincount(inverse, chances) / chances.sum()
    return Possible(keys[chances > 0].view(np.uint8).reshape(-1, 8), chances[chances > 0])


def _paired(first: Possible, second: Possible) -> tuple[Array, Array, Array]:
    """Sets of the two side by side, and the chance of each pairing."""
    sizes = len(first.chances), len(second.chances)
    if sizes[0] * sizes[1] <= MOST_LISTED:
        ones, others = np.indices(sizes).reshape(2, -1)
        chances = first.chances[ones] * second.chances[others]
    else:
        ones = first.chances.cumsum().searchsorted(_SAMPLE)
        others = second.chances.cumsum().searchsorted(_SHUFFLED_SAMPLE)
        chances = np.full(len(ones), 1 / len(ones))
    return first.at_least.take(ones, axis=0), second.at_least.take(others, axis=0), chances


def together(each: Iterable[Possible]) -> Possible:
    return reduce(Possible.__add__, each, Possible.known(()))


@cache
def rolled(count: int) -> Possible:
    if count > 1:
        return rolled(count // 2) + rolled(count - count // 2)
    sets = np.array([_at_least([value] if count else []) for value in VALUES])
    return _merged(sets, np.ones(len(sets)))


@lru_cache(maxsize=8)
def _every_set(count: int) -> Array:
    """Each distinct roll of so many dice, as `Possible.at_least` has them, from the lowest."""
    sets = np.zeros((1, 8), np.uint8)
    for value in reversed(VALUES[1:]):
        ways = count + 1 - sets[:, value].astype(int)
        sets = sets.repeat(ways, axis=0)
        showing = np.arange(len(sets)) - (ways.cumsum() - ways).repeat(ways)
        sets[:, value - 1] = sets[:, value] + showing
    sets[:, 0] = count
    return sets


def _likelihoods(spare: Array, seen: Seen) -> Array:
    """How likely each set of spare dice is to be rolled, and to be left by this seat's bid."""
    at_least = np.ascontiguousarray(spare.T)
    counts = at_least[:6] - at_least[1:7]
    likelihoods = np.zeros(len(spare))
    for bid in [seen.bid] if seen.bid else combinations_with_replacement(VALUES, 2):
        low, high = sorted(bid)
        # The bid's own dice join the count of their values, which makes the roll so much rarer.
        with_low, with_high = counts[low - 1] + 1.0, counts[high - 1] + (1.0 + (low == high))
        highest = at_least[low] == 0
        if seen.forced:
            likelihoods += highest / (with_low * with_high)
            continue
        keeps_one = (at_least[high - 1] > 0) & (at_least[low] <= 1)
        likelihoods += (_HIGHEST * highest + _KEEPS_ONE * keeps_one) / (with_low * with_high)
        likelihoods += _ANY_PAIR / comb(seen.rolled, 2) / (1 + (low == high))
    return np.asarray(likelihoods / _FACTORIALS.take(counts).prod(axis=0))


@lru_cache(maxsize=64)
def hidden_spares(seen: Seen) -> Possible:
    """The dice that a seat may still hold, by Bayes's rule from what it has shown.

    Every roll is weighed before any is thinned out, because a low bid makes rare rolls likely.
    """
    if not seen.spare_count:
        return Possible.known(())
    unseen = _every_set(seen.spare_count + seen.handed_over)
    weights = _likelihoods(unseen + _at_least(seen.pushed), seen)
    if len(unseen) > MOST_LISTED:
        unseen = unseen.take(weights.cumsum().searchsorted(_SAMPLE * weights.sum()), axis=0)
        weights = np.ones(len(unseen))
    return Possible(unseen, weights).without_highest(seen.handed_over)


def unstoppable(
    director: Possible, party: Possible, own: Iterable[Sequence[int]]
) -> list[list[float]]:
    """The chance that 0, 1, 2 or more dice get through, for each choice of dice to add to `party`.

    A counter stops one die, so the party can stop all but the largest excess, at any value, of the
    Director's dice that reach it over the party's that beat it. Always using the cheapest counter
    achieves that, in whatever order the Director pushes and raises.
    """
    pushes, counters, chances = _paired(director, party)
    excess = np.ascontiguousarray((pushes[:, :6].astype(np.int16) - counters[:, 1:7]).T)
    through = ((excess - _at_least(dice)[1:7, None]).max(axis=0, initial=0) for dice in own)
    return [np.bincount(each, chances).tolist() for each in through]
