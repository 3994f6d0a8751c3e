"""One player, or the Director, as a linear programme sees them: menus of bids."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from rules.samsara.advice.hand_types import Array, all_menus
from rules.samsara.advice.situation import Situation
from rules.samsara.advice.strategy import Mix

_NEGLIGIBLE = 1e-6  # a share or chance that the solver's tolerance cannot tell from zero


@dataclass(frozen=True)
class Side:
    """Every menu of one side, and each bid on them as (menu, level, spare, total)."""

    menus: Array
    chances: Array
    menu: Array
    level: Array
    spare: Array
    total: Array

    @classmethod
    def of(cls, situation: Situation, *, director: bool) -> "Side":
        menus, chances = all_menus(situation, director=director)
        offered = menus > 0
        offered[:, -1, 0] |= ~offered.any((1, 2))  # a Director with no dice bids nothing
        menu, level, spare = np.nonzero(offered)
        return cls(menus, chances, menu, level, spare, menus[offered].astype(int))

    def membership(self) -> sparse.csr_matrix:
        return sparse.csr_matrix((np.ones(len(self.menu)), (self.menu, np.arange(len(self.menu)))))

    def mixes(self, weights: Array, payoffs: Array) -> dict[bytes, Mix]:
        """A menu too rare for the solver to weigh gets its best reply, by `payoffs`."""
        mixes: dict[bytes, Mix] = {}
        by_menu = np.split(np.arange(len(self.menu)), np.flatnonzero(np.diff(self.menu)) + 1)
        for menu, chance, bids in zip(self.menus, self.chances, by_menu, strict=True):
            shares = weights[bids] * (weights[bids] > _NEGLIGIBLE * chance)
            if chance < _NEGLIGIBLE / 10 or not shares.any():
                shares = 1.0 * (bids == bids[payoffs[bids].argmax()])
            mixes[menu.tobytes()] = {
                (int(self.level[bid]), int(self.spare[bid])): float(share)
                for bid, share in zip(bids, shares / shares.sum(), strict=True)
                if share
            }
        return mixes
