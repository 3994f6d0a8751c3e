"""The rulings that a table may change."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class HouseRules:
    """Who wins tied bids, and which of two tied dice ranks first."""

    tied_bids: Literal["players", "director"] = "players"
    tied_dice: Literal["trouble", "karma"] = "trouble"

    def highest_beaten_by(self, total: int) -> int:
        """The highest Director's total that a player's total wins against."""
        return total if self.tied_bids == "players" else total - 1
