"""An upper bound on what any way of bidding can guarantee a party.

It is what the party would earn against one fixed way of bidding by the Director, if it could see
all its hands: one player makes the bid that counts, and each of the others keeps their best spare.
"""

from collections.abc import Sequence

import numpy as np

from rules.samsara.advice.hand_types import Array
from rules.samsara.advice.party import RANKS, SPARES
from rules.samsara.advice.party_hands import CELL_RANK, CELL_SPARE, Menus


def _chances(menus: Menus, places: Array, count: int) -> Array:
    """By the allies' best spare, the best spare on the menu and each payoff's place in order: the
    chance of such a menu, with no bid on it that pays more."""
    own_spares = np.where(menus.cells, CELL_SPARE[menus.cells], 0).max(axis=0)
    chances = np.zeros((SPARES, SPARES * count))
    for allied in range(SPARES):
        of_cells = places[CELL_RANK, np.maximum(CELL_SPARE, allied)]
        of_cells[0] = 0
        best = of_cells[menus.cells].max(axis=0)
        chances[allied] = np.bincount(own_spares * count + best, menus.chances, SPARES * count)
    return chances.reshape(SPARES, SPARES, count).cumsum(axis=2)


def open_handed_value(party: Sequence[Menus], slope: Array) -> float:
    """`slope` prices each entry of the party's profile, and `party` has two players or more."""
    of_rank, of_spare = (part[::-1].cumsum()[::-1] for part in np.split(slope, [RANKS]))
    payoffs, places = np.unique(np.add.outer(of_rank, of_spare).ravel(), return_inverse=True)
    exactly = np.array([_chances(each, places.reshape(RANKS, -1), len(payoffs)) for each in party])
    up_to = exactly.cumsum(axis=2)
    below = up_to - exactly
    at_most = np.zeros(len(payoffs))  # the chance that the party's best pays no more than each
    for top in range(SPARES):  # the best spare that anyone could keep
        at_most += up_to[:, top, top].prod(axis=0) - below[:, top, top].prod(axis=0)
        for holder in range(len(party)):
            # A player who holds it alone has only the allies' next best to count on.
            allies = np.arange(len(party)) != holder
            next_best = up_to[allies, top, :top].prod(0) - below[allies, top, :top].prod(0)
            change = exactly[holder, :top, top] - exactly[holder, top, top]
            at_most += (change * next_best).sum(axis=0)
    return float(np.diff(at_most, prepend=0) @ payoffs)
