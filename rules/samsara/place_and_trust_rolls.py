"""Place and trust rolls: both read the colours of the two highest dice."""

from fractions import Fraction

from rules.chance import two_highest_are
from rules.dice import Dice, Pool, Role
from rules.samsara.bids import BidKind

TRUST_RESULTS = {
    BidKind.GOOD: ("Trusted", "No ill will, even after a refusal."),
    BidKind.MIXED: ("Suspicious", "Help comes at a price, or with someone watching."),
    BidKind.BAD: ("Betrayal", "Thrown out, or helped only to be double-crossed."),
}


def result_of(dice: Dice) -> BidKind:
    """Where tied dice allow one of each colour, the result is mixed."""
    good, bad = (
        [*sorted((die.value for die in dice if die.role is role), reverse=True), 0, 0]
        for role in (Role.GOOD, Role.BAD)
    )
    if good[1] > bad[0]:
        return BidKind.GOOD
    return BidKind.BAD if bad[1] > good[0] or not good[0] else BidKind.MIXED


def result_odds(pool: Pool) -> dict[BidKind, Fraction]:
    """A result that the pool cannot give has a chance of zero."""
    good = two_highest_are(pool.good, pool.bad, winning_ties=False)
    bad = two_highest_are(pool.bad, pool.good, winning_ties=False) if pool.good else Fraction(1)
    return {BidKind.GOOD: good, BidKind.MIXED: 1 - good - bad, BidKind.BAD: bad}
