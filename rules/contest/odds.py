"""The chances of one roll, and of a whole contest."""

from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, lru_cache

from rules.contest.contestants import Contestant
from rules.contest.results import D12, EFFECTS, HOPELESS, VERDICTS, Result
from rules.contest.table import Table

_MOST_CHECKS = 70  # that both sides could take. Past it, the answer would keep the table waiting.


@dataclass(frozen=True)
class Standing:
    """All that the odds of a contest need to know of one side."""

    margin: int
    effect: int
    goons: int | None = None  # a squad's rating, which checks lower for resisting too


def verdict_odds(margin: int) -> dict[str, Fraction]:
    faces = Counter(Result(die + margin).verdict for die in D12)
    return {verdict: Fraction(faces[verdict], len(D12)) for verdict in VERDICTS}


@cache
def _harms(margin: int, effect: int) -> list[tuple[bool, int, float]]:
    results = (Result(die + margin) for die in D12)
    faces = Counter((result.succeeds, result.checks(effect)) for result in results)
    return [(*harm, count / len(D12)) for harm, count in faces.items()]


def chance_to_win(actor: Standing, opponent: Standing) -> float:
    """Turn about, with no change of approach or Effect, until one side is beaten.

    Every roll gives someone a check, so no position comes twice.
    """
    sides = actor, opponent

    def margin(side: int, own: int, others: int) -> int:
        weakened_by = 0 if sides[1 - side].goons is None else others
        return sides[side].margin - own + weakened_by

    def is_beaten(side: int, own: int, others: int) -> bool:
        goons = sides[side].goons
        return margin(side, own, others) <= HOPELESS or (goons is not None and own >= goons)

    @cache
    def wins(side: int, own: int, others: int) -> float:
        """For the side about to roll, given the further checks that each has taken."""
        chance = 0.0
        for succeeds, checks, share in _harms(margin(side, own, others), sides[side].effect):
            if succeeds and is_beaten(1 - side, others + checks, own):
                chance += share
            elif succeeds:
                chance += share * (1 - wins(1 - side, others + checks, own))
            elif not is_beaten(side, own + checks, others):
                chance += share * (1 - wins(1 - side, others, own + checks))
        return chance

    return round(wins(0, 0, 0), 12)


@lru_cache(maxsize=16)
def _by_effect(actor: Standing, opponent: Standing) -> dict[int, float]:
    def endures(side: Standing, other: Standing) -> int:
        return side.goons or max(side.margin - HOPELESS, 0) + (other.goons or 0)

    if endures(actor, opponent) + endures(opponent, actor) > _MOST_CHECKS:
        return {}
    return {effect: chance_to_win(replace(actor, effect=effect), opponent) for effect in EFFECTS}


def wins_by_effect(table: Table) -> dict[int, float]:
    """The actor's chance at each Effect rating, if two are left and it can be worked out."""

    def standing(one: Contestant, other: Contestant) -> Standing:
        squad = table.character(one.number).squad
        goons = squad.rating(one.checks) if squad else None
        return Standing(table.margin(one, other), one.effect, goons)

    contest = table.current()
    if len(contest.still_in) > 2:
        return {}
    actor, opponent = contest.actor, contest.opponent
    return _by_effect(replace(standing(actor, opponent), effect=1), standing(opponent, actor))
