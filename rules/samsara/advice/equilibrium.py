"""Solves the bid game as a linear programme.

The payoff is a narration term, which depends on the Director's total alone, less a wound term,
which depends on the Director's best spare alone. So a whole strategy meets the other side through
just 20 numbers, and the programme is sparse: one column a bid, one row a menu.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse
from scipy.optimize import linprog

from rules.samsara.advice.hand_types import SPARES, Array, all_menus, worths
from rules.samsara.advice.situation import HIGHEST_TOTAL, Situation
from rules.samsara.advice.strategy import Mix, Strategy

_TOTALS = HIGHEST_TOTAL + 1
_NEGLIGIBLE = 1e-6  # a share or chance that the solver's tolerance cannot tell from zero


@dataclass(frozen=True)
class _Side:
    """Every menu of one side, and each bid on them as (menu, level, spare, total)."""

    menus: Array
    chances: Array
    menu: Array
    level: Array
    spare: Array
    total: Array

    @classmethod
    def of(cls, situation: Situation, *, director: bool) -> "_Side":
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


def _effects(situation: Situation, player: _Side) -> Array:
    """What each of the player's bids earns against each Director's total, then each spare."""
    totals, spares = range(_TOTALS), range(SPARES)
    narration = [
        [[situation.narration_payoff(worth, own, other) for other in totals] for own in totals]
        for worth in worths(situation)
    ]
    wounds = [[-situation.wound_cost(own, other) for other in spares] for own in spares]
    return np.hstack(
        [np.array(narration)[player.level, player.total], np.array(wounds)[player.spare]]
    )


def solve(situation: Situation) -> Strategy:
    player, director = (_Side.of(situation, director=side) for side in (False, True))
    effects, summaries = _effects(situation, player), np.eye(_TOTALS + SPARES)
    meets = summaries[director.total] + summaries[_TOTALS + director.spare]
    bids, menus = len(player.menu), len(director.menus)
    # Columns: the chance of each player's bid, the 20 summaries, each Director's menu's value.
    blocks: list[list[Any]] = [
        [None, sparse.csr_matrix(-meets), director.membership().T],
        [sparse.csr_matrix(effects.T), sparse.csr_matrix(-summaries), None],
        [player.membership(), None, None],
    ]
    rows: Any = sparse.csr_matrix(sparse.bmat(blocks))  # SciPy's stubs admit no sparse rows
    result = linprog(
        np.concatenate([np.zeros(bids + len(summaries)), -director.chances]),
        A_ub=rows[: len(meets)],
        b_ub=np.zeros(len(meets)),
        A_eq=rows[len(meets) :],
        b_eq=np.concatenate([np.zeros(len(summaries)), player.chances]),
        bounds=[(0, None)] * bids + [(None, None)] * (len(summaries) + menus),
        method="highs-ds",
        options={"primal_feasibility_tolerance": 1e-10, "dual_feasibility_tolerance": 1e-10},
    )
    if result.x is None or result.fun is None:
        raise ArithmeticError(f"The solver failed: {result.message}")
    own, other = result.x[:bids], -result.ineqlin.marginals
    return Strategy(
        situation,
        -float(result.fun),
        player.mixes(own, effects @ (other @ meets)),
        director.mixes(other, -meets @ (own @ effects)),
    )
