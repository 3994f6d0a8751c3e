"""The party's bid game, and a plan for it that any seat can follow without NumPy."""

from collections.abc import Iterable
from dataclasses import astuple, dataclass, replace

from rules.dice import Dice, Pool, Role, highest_first
from rules.samsara.bids import Bid, BidKind
from rules.samsara.characters import Aim, Intent, usual_intent
from rules.samsara.house import HouseRules

TOTALS = range(2, 13)
# A kind's place in its list is its level: from the least wanted to the most.
KINDS = {
    Intent.ANY: (BidKind.BAD, BidKind.MIXED, BidKind.GOOD),
    Intent.GOOD: (BidKind.BAD, BidKind.MIXED, BidKind.GOOD),
    Intent.MIXED: (BidKind.BAD, BidKind.GOOD, BidKind.MIXED),
    Intent.BAD: (BidKind.GOOD, BidKind.MIXED, BidKind.BAD),
}
LEVELS = len(BidKind)
SPARES = 7  # no die, or 1 to 6
RANKS = len(TOTALS) * LEVELS


def rank_of(total: int, level: int) -> int:
    """The party's bid of the highest rank is the one that counts."""
    return (total - TOTALS.start) * LEVELS + level


def cell_of(rank: int, spare: int) -> int:
    """All that matters about a bid, as one byte. 0 is left to mean no bid."""
    return 1 + rank * SPARES + spare


@dataclass(frozen=True)
class Party:
    """All that is public before the roll. Its pools are sorted, so every seat asks alike."""

    pools: tuple[Pool, ...]
    director: int
    aim: Aim
    house: HouseRules
    by_pool: bool = False

    @classmethod
    def of(
        cls,
        pools: Iterable[Pool],
        director: int,
        aim: Aim,
        house: HouseRules,
        by_pool: bool = False,
    ) -> "Party":
        return cls(tuple(sorted(pools, key=astuple)), director, aim, house, by_pool)

    def aim_of(self, pool: Pool) -> Aim:
        """What the table expects of a player with this pool."""
        return replace(self.aim, intent=usual_intent(pool)) if self.by_pool else self.aim


@dataclass(frozen=True)
class Part:
    """How one pool bids: it draws an order of preference, and makes the bid that comes first."""

    orders: tuple[tuple[float, bytes], ...]  # each one's share, and its priority for every cell
    intent: Intent
    low_dice: tuple[int, ...]  # how many of each role's lowest dice join its three highest

    def play(self, hand: Dice, bids: tuple[Bid, ...]) -> list[float]:
        """How often to make each bid. Of bids that are equally good, the first takes it all."""
        considered, kinds = self._considered(hand), KINDS[self.intent]
        first_in_cell = {
            cell_of(rank_of(bid.total, kinds.index(bid.kind)), bid.best_spare): index
            for index, bid in reversed(list(enumerate(bids)))
            if all(bid.dice.count(die) <= considered.count(die) for die in bid.dice)
        }
        shares = [0.0] * len(bids)
        for share, priority in self.orders:
            shares[first_in_cell[max(first_in_cell, key=priority.__getitem__)]] += share
        return shares

    def _considered(self, hand: Dice) -> Dice:
        considered: Dice = ()
        for role, low in zip(Role, self.low_dice, strict=True):
            dice = highest_first(die for die in hand if die.role is role)
            considered += dice[:3] + dice[max(3, len(dice) - low) :]
        return considered
