"""Place and trust rolls: both read the colours of the two highest dice."""

from fractions import Fraction

from rules.chance import two_highest_are
from rules.dice import Dice, Pool, Role
from rules.samsara.bids import Kind

TRUST_RESULTS = {
    Kind.GOOD: ("Trusted", "No ill will, even after a refusal."),
    Kind.MIXED: ("Suspicious", "Help comes at a price, or with someone watching."),
    Kind.BAD: ("Betrayal", "Thrown out, or helped only to be double-crossed."),
}


def result_of(dice: Dice) -> Kind:
    """Where tied dice allow one of each colour, the result is mixed."""
    good, bad = (
        [*sorted((die.value for die in dice if die.role is role), reverse=True), 0, 0]
        for role in (Role.GOOD, Role.BAD)
    )
    if good[1] > bad[0]:
        return Kind.GOOD
    return Kind.BAD if bad[1] > good[0] or not good[0] else Kind.MIXED


def result_odds(pool: Pool) -> dict[Kind, Fraction]:
    """A result that the pool cannot give has a chance of zero."""
    good = two_highest_are(pool.good, pool.bad, winning_ties=False)
    bad = two_highest_are(pool.bad, pool.good, winning_ties=False) if pool.good else Fraction(1)
    return {Kind.GOOD: good, Kind.MIXED: 1 - good - bad, Kind.BAD: bad}
