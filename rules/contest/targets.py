"""What one roll may do to each opponent, and whom it is best to attack.

The best target is the most dangerous one, not the easiest. A weak opponent fails often, and so
takes checks without anyone's help.
"""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from rules.contest.contestants import Contestant
from rules.contest.results import D12, HOPELESS, Result
from rules.contest.table import Table


@dataclass(frozen=True)
class Attack:
    """The exact results of one roll, if no check is recovered."""

    hits: tuple[int, ...]  # the checks dealt by each face that succeeds
    misses: tuple[int, ...]  # and those taken on each face that fails

    @property
    def succeeds(self) -> Fraction:
        return self.deals_at_least(1)

    @property
    def dealt(self) -> Fraction:
        """On average, as is `taken`."""
        return Fraction(sum(self.hits), len(D12))

    @property
    def taken(self) -> Fraction:
        return Fraction(sum(self.misses), len(D12))

    def deals_at_least(self, checks: int) -> Fraction:
        return Fraction(sum(hit >= checks for hit in self.hits), len(D12))


@cache
def _attack_at(margin: int, effect: int) -> Attack:
    results = [Result(die + margin) for die in D12]
    return Attack(
        tuple(each.checks(effect) for each in results if each.succeeds),
        tuple(each.checks(effect) for each in results if not each.succeeds),
    )


def attack(table: Table, actor: Contestant, target: Contestant) -> Attack:
    return _attack_at(table.margin(actor, target), actor.effect)


def _danger(table: Table, foe: Contestant, side: int) -> Fraction:
    """The checks that their roll deals, less those that it costs them, averaged over that side."""
    rolls = [attack(table, foe, each) for each in table.current().still_in if each.side == side]
    return sum((each.dealt - each.taken for each in rolls), Fraction()) / len(rolls)


def best_targets(table: Table, actor: Contestant) -> list[Contestant]:
    """The most dangerous of those whom the actor can reach, with any that are equal."""
    opponents = table.current().opponents_of(actor)
    in_reach = [each for each in opponents if table.margin(actor, each) > HOPELESS]
    dangers = {each: _danger(table, each, actor.side) for each in in_reach}
    most = max(dangers.values(), default=None)
    return [each for each, danger in dangers.items() if danger == most]
