"""Boils every possible hand down to the few bids worth making with it.

A bid matters only by its worth, its total and the best die left spare. A hand's *menu* is a table
with, for each worth and spare value, the best total on offer, or 0 where another bid is at least
as good in all three. Hands with the same menu play alike, which keeps the game small.
"""

from itertools import combinations, product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rules.chance import top_three_ways
from rules.dice import Dice, Pool, Role
from rules.samsara.advice.situation import Situation
from rules.samsara.bids import BidKind

Array = NDArray[Any]
SPARES = 7  # no die, or 1 to 6
_TROUBLE = list(Role).index(Role.TROUBLE)


def worths(situation: Situation) -> list[float]:
    return sorted(set(situation.worth.values()))


def _all_tops(pool: Pool) -> tuple[Array, Array]:
    """The three highest dice of each role in every roll, and each one's chance."""
    ways = [top_three_ways(pool[role]) for role in Role]
    picks = np.indices([len(each) for each in ways]).reshape(len(ways), -1)
    tops, chances = [], np.ones(picks.shape[1])
    for role, each, pick in zip(Role, ways, picks, strict=True):
        tops.append(np.array(list(each), np.int8)[pick])
        chances *= np.array([found / 6 ** pool[role] for found in each.values()])[pick]
    return np.hstack(tops), chances


def _undominated(best: Array) -> Array:
    padded = np.pad(best, ((0, 0), (0, 1), (0, 1)))
    for level, spare in product(reversed(range(best.shape[1])), reversed(range(SPARES))):
        rival = np.maximum(padded[:, level + 1, spare], padded[:, level, spare + 1])
        padded[:, level, spare] = np.maximum(rival, best[:, level, spare])
        best[:, level, spare] *= best[:, level, spare] > rival
    return best


def _menus(tops: Array, situation: Situation, *, director: bool) -> Array:
    trouble_first = situation.house.tied_dice == "trouble"
    ranks = np.repeat([0, 1, 2] if trouble_first else [1, 2, 0], 3).astype(np.int8)
    ranked = -np.sort(-(tops * np.int8(4) + ranks), axis=1)
    values, roles = ranked // 4, np.argsort(ranks[::3]).astype(np.int8)[ranked % 4]
    free = director | (roles[:, 0] != _TROUBLE) | (roles[:, 1] != _TROUBLE)
    levels = np.full((3, 3), worths(situation).index(situation.worth[BidKind.MIXED]))
    for index, kind in enumerate((BidKind.GOOD, BidKind.BAD)):
        levels[index, index] = worths(situation).index(situation.worth[kind])
    best = np.zeros((len(tops), len(worths(situation)), SPARES), np.int8)
    for first, second in combinations(range(ranked.shape[1]), 2):
        highest = second == 1
        rows = np.flatnonzero(highest | (free & (values[:, second] > 0)))
        spare = values[rows, 2 if highest else int(first == 0)]
        cells = rows, levels[roles[rows, first], roles[rows, second]], spare
        best[cells] = np.maximum(best[cells], values[rows, first] + values[rows, second])
    return _undominated(best)


def menu_of(hand: Dice, situation: Situation, *, director: bool) -> Array:
    by_role = (sorted((d.value for d in hand if d.role is role), reverse=True) for role in Role)
    tops = np.array([[*values, 0, 0, 0][:3] for values in by_role], np.int8).reshape(1, -1)
    return np.asarray(_menus(tops, situation, director=director)[0])


def all_menus(situation: Situation, *, director: bool) -> tuple[Array, Array]:
    """Each distinct menu, and the chance of rolling it."""
    tops, chances = _all_tops(Pool(trouble=situation.director) if director else situation.pool)
    menus = _menus(tops, situation, director=director)
    keys = menus.reshape(len(menus), -1).view(f"V{menus[0].size}").ravel()
    _, first, inverse = np.unique(keys, return_index=True, return_inverse=True)
    return menus[first], np.bincount(inverse, chances)
