"""A situation, as a question that can be handed to another process to solve."""

from dataclasses import dataclass
from functools import lru_cache

from rules.samsara.advice.situation import Situation
from rules.samsara.advice.strategy import Strategy


@lru_cache(maxsize=64)
def solved(situation: Situation) -> Strategy:
    from rules.samsara.advice.equilibrium import solve  # SciPy is slow to load

    return solve(situation)


@dataclass(frozen=True)
class BidQuestion:
    """Asks for the strategy of one seat's bid game."""

    situation: Situation

    def solve(self) -> Strategy:
        return solved(self.situation)
