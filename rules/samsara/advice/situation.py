"""The bid game as one reader of advice may know it, and what each outcome is worth."""

from collections.abc import Iterable
from dataclasses import astuple, dataclass, replace
from fractions import Fraction
from functools import lru_cache
from math import prod

from rules.chance import ranked_at_most, total_at_most
from rules.dice import Pool
from rules.samsara.bids import BidKind
from rules.samsara.characters import Aim, Intent
from rules.samsara.house import HouseRules

HIGHEST_TOTAL = 12
WORTH = {
    Intent.ANY: {BidKind.GOOD: 1.0, BidKind.MIXED: 1.0, BidKind.BAD: 1.0},
    Intent.GOOD: {BidKind.GOOD: 1.0, BidKind.MIXED: 0.5, BidKind.BAD: 0.25},
    Intent.MIXED: {BidKind.GOOD: 0.5, BidKind.MIXED: 1.0, BidKind.BAD: 0.5},
    Intent.BAD: {BidKind.GOOD: 0.25, BidKind.MIXED: 0.5, BidKind.BAD: 1.0},
}


@dataclass(frozen=True)
class Situation:
    """One player against the Director.

    Where the `allies`' pools are given, they follow their own advice. Other players who are known
    only by their number of dice are taken to bid their highest.
    """

    pool: Pool
    director: int
    others: tuple[int, ...] = ()  # how many dice each other player rolls
    aim: Aim = Aim()
    house: HouseRules = HouseRules()
    rivals: bool = False  # the other players are opponents, not allies
    allies: tuple[Pool, ...] = ()
    party_aim: Aim | None = None  # what the allies play for, if that is not this player's aim
    by_pool: bool = False  # each ally's intent is instead the one that their pool suggests

    def among(
        self, allies: Iterable[Pool], party_aim: Aim | None = None, *, by_pool: bool = False
    ) -> "Situation":
        """The same player, in a party with these pools."""
        pools = tuple(sorted(allies, key=astuple))
        others = tuple(sorted(pool.size for pool in pools))
        differs = pools and party_aim != self.aim
        return replace(
            self,
            others=others,
            allies=pools,
            party_aim=party_aim if differs else None,
            by_pool=by_pool and bool(pools),
        )

    @property
    def worth(self) -> dict[BidKind, float]:
        return WORTH[self.aim.intent]

    def others_at_most(self, total: int) -> Fraction:
        return prod((total_at_most(size, total) for size in self.others), start=Fraction(1))

    def allies_cannot_counter(self, pushed: int) -> Fraction:
        allies = () if self.rivals else self.others
        return prod((ranked_at_most(size, 2, pushed) for size in allies), start=Fraction(1))

    def ally_wins(self, total: int, director_total: int) -> Fraction:
        """The chance that an ally outbids both this player and the Director."""
        needed = director_total + (self.house.tied_bids == "director")
        return Fraction(0) if self.rivals else 1 - self.others_at_most(max(total, needed - 1))

    # Each screen of advice asks again. The cache is bounded, so it keeps few situations alive.
    @lru_cache(maxsize=1024)  # noqa: B019
    def narration_payoff(self, worth: float, total: int, director_total: int) -> float:
        """An ally's win is worth half the least wanted kind, or each would leave it to the rest."""
        wins = director_total <= self.house.highest_beaten_by(total)
        own = worth * wins * float(self.others_at_most(total))
        return own + min(self.worth.values()) / 2 * float(self.ally_wins(total, director_total))

    def wound_cost(self, spare: int, director_spare: int) -> float:
        if not director_spare or spare > director_spare:
            return 0.0
        return self.aim.wound * float(self.allies_cannot_counter(director_spare))
