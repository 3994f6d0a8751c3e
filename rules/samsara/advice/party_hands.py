"""Boils every hand of a pool down to the bids worth making beside allies.

Alone, a higher total is always better. In a party it is not: a mixed 11 takes the narration from an
ally's good 10. So low bids count too, and a hand's menu is a list of cells (see `party.py`).
"""

from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, combinations_with_replacement, product
from math import prod

import numpy as np

from rules.chance import kept_ways
from rules.dice import VALUES, Pool, Role
from rules.samsara.advice.hand_types import Array
from rules.samsara.advice.party import KINDS, LEVELS, RANKS, SPARES, cell_of, rank_of
from rules.samsara.advice.situation import WORTH
from rules.samsara.bids import BidKind
from rules.samsara.characters import Intent
from rules.samsara.house import HouseRules

CELLS = 1 + RANKS * SPARES
CELL_RANK, CELL_SPARE = np.divmod(np.arange(CELLS) - 1, SPARES)
_MOST_HANDS = 70_000  # beyond this, the middle dice of a colour are left out of its bids
_PAIRS = list(combinations_with_replacement(reversed(VALUES), 2))
# The dice of one value are coded in six bits: how many good, bad and trouble, up to three of each.
_SHOWN = np.array(list(product(range(4), repeat=3)))


@dataclass(frozen=True)
class Menus:
    """Each distinct menu that a pool can roll."""

    cells: Array  # a column for each menu, filled up with 0
    chances: Array
    low_dice: tuple[int, ...]


def _low_dice(pool: Pool, intent: Intent) -> tuple[int, ...]:
    """As many as time allows. The wanted colour's go first, since its high dice do no harm."""
    if intent is Intent.ANY:
        return (0, 0, 0)
    low = {role: max(pool[role] - 3, 0) if pool[role] <= 8 else 2 for role in Role}
    hands = {role: len(kept_ways(pool[role], low[role])) for role in Role}
    while prod(hands.values()) > _MOST_HANDS and any(low.values()):
        role = max(Role, key=lambda each: (low[each] > 0, each.value == intent.value, hands[each]))
        low[role] -= 1
        hands[role] = len(kept_ways(pool[role], low[role]))
    return tuple(low.values())


def _every_hand(pool: Pool, low_dice: tuple[int, ...]) -> tuple[Array, Array]:
    """The code of each value (a row) in each hand (a column), and each hand's chance."""
    codes, chances = np.zeros((len(VALUES), 1), np.uint8), np.ones(1)
    for role, low in zip(Role, low_dice, strict=True):
        ways = kept_ways(pool[role], low)
        counts = np.array([[min(kept.count(v), 3) for kept in ways] for v in VALUES], np.uint8)
        codes = (4 * codes[:, :, None] + counts[:, None, :]).reshape(len(VALUES), -1)
        chances = np.outer(chances, [found / 6 ** pool[role] for found in ways.values()]).ravel()
    return codes, chances


def _best_levels(intent: Intent) -> tuple[Array, Array]:
    """One more than the best level, or 0 for no pair: within one code, and between two."""
    within, between = np.zeros(len(_SHOWN), np.uint8), np.zeros((len(_SHOWN),) * 2, np.uint8)
    for first, second in product(range(len(Role)), repeat=2):
        kind = {(0, 0): BidKind.GOOD, (1, 1): BidKind.BAD}.get((first, second), BidKind.MIXED)
        has_first, level = _SHOWN[:, first] > 0, np.uint8(KINDS[intent].index(kind) + 1)
        within = np.maximum(within, level * (has_first & (_SHOWN[:, second] > (first == second))))
        between = np.maximum(between, level * np.outer(has_first, _SHOWN[:, second] > 0))
    return within, between


def _ranked(counts: Array, places: int) -> list[Array]:
    """The highest dice in order, or 0 for none, from how many show each value."""
    at_least = np.cumsum(counts[::-1], axis=0, dtype=np.uint8)
    return [(at_least > place).sum(axis=0, dtype=np.uint8) for place in range(places)]


def _offers(codes: Array, intent: Intent, house: HouseRules) -> Array:
    """A row for each pair of values, as `_best_levels` has it, then the three highest dice."""
    within, between = _best_levels(intent)
    offers = np.array(
        [within[codes[x - 1]] if x == y else between[codes[x - 1], codes[y - 1]] for x, y in _PAIRS]
    )
    trouble = codes & 3
    karma = (codes >> 4) + (codes >> 2 & 3)
    first, second, third = _ranked(karma + trouble, 3)
    second_trouble, best_karma = _ranked(trouble, 2)[1], _ranked(karma, 1)[0]
    forced = second_trouble + (house.tied_dice == "trouble") > best_karma
    forced &= second_trouble > 0
    mixed = KINDS[intent].index(BidKind.MIXED) + 1
    for row, (x, y) in zip(offers, _PAIRS, strict=True):
        row[forced] = mixed * ((first[forced] == x) & (second[forced] == y))
    return np.vstack([offers, first, second, third])


def _cells(offers: Array) -> Array:
    first, second, third = offers[len(_PAIRS) :]
    cells = np.zeros((len(_PAIRS), len(first)), np.uint8)
    for row, offer, (x, y) in zip(cells, offers, _PAIRS, strict=False):
        spare = np.where(first != x, first, np.where(second != y, second, third))
        cell = cell_of(rank_of(x + y, -1), 0) + SPARES * offer.astype(int) + spare
        row[:] = np.where(offer > 0, cell, 0)
    return cells


def _undominated(cells: Array, intent: Intent) -> Array:
    """A kind of full worth outdoes every lower total. Other kinds outdo only the same total."""
    total, level = np.divmod(CELL_RANK, LEVELS)
    full_worth = np.array([WORTH[intent][kind] == 1 for kind in KINDS[intent]])[level]
    outdoes = (CELL_RANK[:, None] >= CELL_RANK) & (CELL_SPARE[:, None] >= CELL_SPARE)
    outdoes &= (total[:, None] == total) | full_worth[:, None]
    outdoes[0] = False
    kept = cells.copy()
    for one, other in combinations(range(len(cells)), 2):
        beaten = outdoes[cells[one], cells[other]]
        kept[other][beaten] = 0
        kept[one][outdoes[cells[other], cells[one]] & ~beaten] = 0
    kept = np.sort(kept, axis=0)
    return kept[kept.any(axis=1)]


def _merged(table: Array, chances: Array) -> tuple[Array, Array]:
    """Each distinct column of bytes once, with its whole chance."""
    words = np.pad(table, ((0, -len(table) % 8), (0, 0))).T.copy().view(np.uint64).T
    order = np.lexsort(words)
    words = words[:, order]
    starts = np.flatnonzero(np.r_[True, (words[:, 1:] != words[:, :-1]).any(axis=0)])
    return np.ascontiguousarray(table[:, order[starts]]), np.add.reduceat(chances[order], starts)


@lru_cache(maxsize=16)  # from round to round, most pools stay as they were
def party_menus(pool: Pool, intent: Intent, house: HouseRules) -> Menus:
    low_dice = _low_dice(pool, intent)
    codes, chances = _every_hand(pool, low_dice)
    offers, chances = _merged(_offers(codes, intent, house), chances)
    return Menus(*_merged(_undominated(_cells(offers), intent), chances), low_dice)
