"""The party's payoff, as arithmetic on small tables.

The players meet only through their best bid and their best spare die. So a way of bidding is summed
up by its *profile*: the chance that its bid is of each rank or lower, then that its spare is each
value or lower. The party's profile is the product of its players' profiles.
"""

from collections.abc import Sequence

import numpy as np

from rules.samsara.advice.hand_types import Array
from rules.samsara.advice.party import KINDS, LEVELS, RANKS, SPARES, TOTALS, Party
from rules.samsara.advice.party_hands import CELL_RANK, CELL_SPARE, CELLS, Menus
from rules.samsara.advice.side import Side
from rules.samsara.advice.situation import HIGHEST_TOTAL, WORTH, Situation
from rules.samsara.characters import Intent

_AT_MOST = np.hstack(
    [CELL_RANK[:, None] <= np.arange(RANKS), CELL_SPARE[:, None] <= np.arange(SPARES)]
).astype(float)
# Of bids that score alike, one that outdoes another must come first, as the menus assume.
_TIE_BREAK = 1e-10 * (CELL_RANK + CELL_SPARE)


def best_order(menus: Menus, slope: Array) -> tuple[bytes, Array]:
    """The priorities that gain most, where `slope` prices each entry of a profile; and theirs."""
    scores = _AT_MOST @ slope + _TIE_BREAK
    scores[0] = -np.inf
    order = np.argsort(scores, kind="stable")
    priorities = np.argsort(order).astype(np.uint8)
    made = np.bincount(priorities.take(menus.cells).max(axis=0), menus.chances, CELLS)
    return priorities.tobytes(), made[priorities] @ _AT_MOST


def party_profile(profiles: Array, counts: Sequence[int]) -> Array:
    """`counts` says how many players bid by each profile."""
    return np.asarray(np.prod(profiles ** np.array(counts)[:, None], axis=-2))


def allies_profile(profiles: Array, counts: Sequence[int], one: int) -> Array:
    """The party's profile without one player."""
    return party_profile(profiles, [count - (each == one) for each, count in enumerate(counts)])


def reranked(profile: Array, theirs: Intent, own: Intent) -> Array:
    """The same bids, with equal totals ranked by another intent."""
    if theirs is own:
        return profile
    chances = np.diff(profile[:RANKS], prepend=0).reshape(len(TOTALS), LEVELS)
    levels = [KINDS[theirs].index(kind) for kind in KINDS[own]]
    return np.concatenate([chances[:, levels].cumsum(), profile[RANKS:]])


class PartyGame:
    """What the party's profile earns against each of the Director's bids."""

    def __init__(self, party: Party) -> None:
        alone = Situation(party.pools[0], party.director, aim=party.aim)
        self.director = Side.of(alone, director=True)
        worth = [WORTH[party.aim.intent][kind] for kind in KINDS[party.aim.intent]]
        beaten = np.repeat([party.house.highest_beaten_by(total) for total in TOTALS], LEVELS)
        gains = np.tile(worth, len(TOTALS)) * (np.arange(HIGHEST_TOTAL + 1)[:, None] <= beaten)
        # A row for each of the Director's totals, then each spare; a column for each profile entry.
        self.effects = np.zeros((len(gains) + SPARES, RANKS + SPARES))
        self.effects[: len(gains), :RANKS] = -np.diff(gains, append=0)
        self.effects[len(gains) + 1 :, RANKS + 1 :] = -party.aim.wound * np.eye(SPARES - 1)
        rows = np.eye(len(self.effects))
        self.meets = rows[self.director.total] + rows[len(gains) + self.director.spare]
        self.payoffs = self.meets @ self.effects
        self._first_bids = np.flatnonzero(np.diff(self.director.menu, prepend=-1))

    def guarantee(self, profile: Array) -> Array:
        """The payoff against a Director who replies best, for one profile or for rows of them."""
        worst = np.minimum.reduceat(profile @ self.payoffs.T, self._first_bids, axis=-1)
        return np.asarray(worst @ self.director.chances)

    def best_reply(self, profile: Array) -> Array:
        """The chance of each of the Director's bids."""
        order = np.lexsort((self.payoffs @ profile, self.director.menu))
        reply = np.zeros(len(order))
        reply[order[self._first_bids]] = self.director.chances
        return reply
