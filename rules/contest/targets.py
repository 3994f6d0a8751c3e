"""Whom it is best to attack, from the exact results of one roll."""

from dataclasses import dataclass
from fractions import Fraction

from rules.contest.contestants import Contestant
from rules.contest.results import D12, Result
from rules.contest.table import Table


@dataclass(frozen=True)
class Attack:
    """What one roll against one opponent may do, if no check is recovered."""

    succeeds: Fraction
    beats: Fraction  # the chance that it puts the opponent out
    dealt: Fraction  # checks, on average
    taken: Fraction
    worth: Fraction  # the share of their endurance that it takes, less the share of the actor's


def attack(table: Table, actor: Contestant, target: Contestant) -> Attack:
    results = [Result(die + table.margin(actor, target)) for die in D12]
    dealt = [each.checks(actor.effect) for each in results if each.succeeds]
    taken = [each.checks(actor.effect) for each in results if not each.succeeds]
    theirs, own = (max(table.endurance(each), 1) for each in (target, actor))
    gained = Fraction(sum(min(checks, theirs) for checks in dealt), theirs)
    lost = Fraction(sum(min(checks, own) for checks in taken), own)
    return Attack(
        succeeds=Fraction(len(dealt), len(D12)),
        beats=Fraction(sum(checks >= theirs for checks in dealt), len(D12)),
        dealt=Fraction(sum(dealt), len(D12)),
        taken=Fraction(sum(taken), len(D12)),
        worth=(gained - lost) / len(D12),
    )


def attacks(table: Table, actor: Contestant) -> dict[Contestant, Attack]:
    """Against each opponent who is still in, the best first."""
    found = {each: attack(table, actor, each) for each in table.current().opponents_of(actor)}
    return dict(sorted(found.items(), key=lambda item: -item[1].worth))
