"""What a karmaic action or decision must roll, its exact odds, and how it came out."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import product

from rules.karmaic.gods import God
from rules.karmaic.table import KSV_REACH, NegativeTarget, Table, Trial
from rules.polyhedra import Pile, Roll

_OF_AN_ACTION, _OF_A_DECISION = ("success", "failure"), ("favourable", "dire")


@dataclass(frozen=True)
class Terms:
    """What a trial must roll: its dice must sum to the target or less."""

    dice: Pile
    target: int
    words: tuple[str, str]  # for passing, and for failing
    buff: int = 0

    @property
    def automatic(self) -> bool:
        return bool(self.buff) and self.target >= self.dice[0]

    @property
    def chance(self) -> Fraction:
        return _chance_at_most(self.dice, self.target)


@cache
def _chance_at_most(dice: Pile, target: int) -> Fraction:
    sums = [sum(roll) for roll in product(*(range(1, sides + 1) for sides in dice))]
    return Fraction(sum(total <= target for total in sums), len(sums))


def terms_of(table: Table, trial: Trial) -> Terms:
    if trial.god:
        level = table.character(trial.seat).devotion(trial.god).level
        sides, buff = (10, 2) if trial.enhanced else (6, 1)
        return Terms((sides,), level, _OF_AN_ACTION, buff)
    return _decision_terms(table, table.ksv(trial.seat), trial.positive)


def _decision_terms(table: Table, ksv: int, positive: bool) -> Terms:
    mirrored = table.negative_target is NegativeTarget.MIRRORED
    negative = KSV_REACH - ksv if mirrored else ksv - KSV_REACH
    return Terms((20, 20), ksv + KSV_REACH if positive else negative, _OF_A_DECISION)


def decision_chances(table: Table, ksv: int) -> tuple[Fraction, Fraction]:
    """Of a favourable decision at that KSV: on a positive issue, and on a negative one."""
    return _decision_terms(table, ksv, True).chance, _decision_terms(table, ksv, False).chance


def passes(table: Table) -> bool | None:
    """None until it is rolled."""
    trial = table.current()
    terms = terms_of(table, trial)
    if trial.roll or terms.automatic:
        return sum(die.value for die in trial.roll) <= terms.target
    return None


def trial_in_words(trial: Trial) -> str:
    if trial.god:
        return f"{'an enhanced' if trial.enhanced else 'a basic'} action with {trial.god.title()}"
    return f"a decision on a {'positive' if trial.positive else 'negative'} issue"


def sum_in_words(table: Table) -> str:
    trial = table.current()
    terms = terms_of(table, trial)
    if terms.automatic:
        return f"level {terms.target} passes without a roll"
    return roll_in_words(trial.roll, terms.target)


def roll_in_words(roll: Roll, target: int) -> str:
    total = sum(die.value for die in roll)
    rolled = " + ".join(str(die.value) for die in roll)
    if len(roll) > 1:
        rolled += f" = {total}"
    return f"{rolled} is {'at or under' if total <= target else 'over'} {target}"


def verdict_on(god: God | None, passed: bool) -> str:
    passing, failing = _OF_AN_ACTION if god else _OF_A_DECISION
    return passing if passed else failing
