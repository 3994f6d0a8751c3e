"""Which two dice a hand may bid, and what each pair allows."""

from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from itertools import combinations

from rules.dice import Dice, Role, highest_first, without
from rules.samsara.house import HouseRules


class BidKind(StrEnum):
    """The colours of two dice: both good, both bad, or anything else."""

    GOOD = "good"
    MIXED = "mixed"
    BAD = "bad"


ALLOWS = {
    BidKind.GOOD: "help without adding suffering; hardly ever violence",
    BidKind.MIXED: "do good by force, deceit or stealing",
    BidKind.BAD: "add suffering, even permanent harm",
}


@dataclass(frozen=True)
class Bid:
    """The dice that a hand bids, and those that it has left to push."""

    dice: Dice
    spare: Dice

    @property
    def total(self) -> int:
        return sum(die.value for die in self.dice)

    @property
    def kind(self) -> BidKind:
        roles = {die.role for die in self.dice}
        if roles == {Role.GOOD}:
            return BidKind.GOOD
        return BidKind.BAD if roles == {Role.BAD} else BidKind.MIXED

    @property
    def best_spare(self) -> int:
        return max((die.value for die in self.spare), default=0)


def forced_bid(hand: Dice, house: HouseRules) -> Bid | None:
    """A player whose two highest dice are trouble must bid them, and succumbs."""
    first_in_a_tie = house.tied_dice == "trouble"
    ranked = sorted(hand, key=lambda die: (die.value, (die.role is Role.TROUBLE) == first_in_a_tie))
    highest = highest_first(ranked[-2:])
    if all(die.role is Role.TROUBLE for die in highest):
        return Bid(highest, without(hand, highest))
    return None


@lru_cache(maxsize=32)  # each screen asks again
def free_bids(hand: Dice) -> tuple[Bid, ...]:
    """Every distinct pair, highest first. A lone die is bid alone."""
    pairs = dict.fromkeys(combinations(highest_first(hand), min(len(hand), 2)))
    return tuple(sorted((Bid(pair, without(hand, pair)) for pair in pairs), key=lambda b: -b.total))


def player_bids(hand: Dice, house: HouseRules) -> tuple[Bid, ...]:
    forced = forced_bid(hand, house)
    return (forced,) if forced else free_bids(hand)
