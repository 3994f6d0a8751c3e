"""Solves the bid game as a linear programme.

The payoff is a narration term, which depends on the Director's total alone, less a wound term,
which depends on the Director's best spare alone. So a whole strategy meets the other side through
just 20 numbers, and the programme is sparse: one column a bid, one row a menu.
"""

from typing import Any

import numpy as np
from scipy import sparse
from scipy.optimize import linprog

from rules.samsara.advice.hand_types import SPARES, Array, worths
from rules.samsara.advice.party_plan import solve_in_party
from rules.samsara.advice.side import Side
from rules.samsara.advice.situation import HIGHEST_TOTAL, Situation
from rules.samsara.advice.strategy import Strategy

_TOTALS = HIGHEST_TOTAL + 1


def _effects(situation: Situation, player: Side) -> Array:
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
    if situation.allies:
        return solve_in_party(situation)
    player, director = (Side.of(situation, director=side) for side in (False, True))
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
