"""How the advice on targets does over whole fights, against the best that can be done.

Each fight is solved exactly, by a model that shares only `Result` with the rules. The foes
always attack the first hero who is left. Run with -s to see the figures.
"""

from collections import Counter
from dataclasses import replace
from functools import cache, partial
from random import Random
from statistics import mean

from rules.contest.actions.contests import BeginContest
from rules.contest.attributes import Detail, Sphere
from rules.contest.characters import Character, Squad
from rules.contest.results import Result
from rules.contest.table import Table
from rules.contest.targets import best_targets

NUMBERS, HEROES, FOES, GOONS = (1, 2, 9, 10), (0, 1), (2, 3), 3
OUT = None  # in place of a count of checks


@cache
def harms(margin):
    results = (Result(die + margin) for die in range(1, 13))
    return Counter((each.succeeds, each.checks(1)) for each in results).items()


class Fight:
    """Two heroes against a villain and a squad. A position is everyone's checks."""

    def __init__(self, chance):
        self.scores = [(chance.randint(1, 5), chance.randint(0, 4)) for _ in range(3)]
        self.goons = chance.randint(2, 6)
        cast = [
            Character(number, str(number), Detail.SIMPLIFIED, (*scores, 0, 0, 0, 0))
            for number, scores in zip(NUMBERS, self.scores, strict=False)
        ]
        cast.append(Character(10, "10", Detail.RATING, (0,), squad=Squad(self.goons)))
        begin = BeginContest(1, 9, Sphere.PHYSICAL, True, (2,), (10,))
        self.table = begin.apply(Table(characters=tuple(cast))).state

    def margin(self, held, actor, target):
        acting = self.goons if actor == GOONS else self.scores[actor][0]
        resisting = self.goons - held[GOONS] if target == GOONS else self.scores[target][1]
        return acting - held[actor] - resisting

    def targets(self, held, actor):
        return [each for each in (FOES if actor in HEROES else HEROES) if held[each] is not OUT]

    def hurt(self, held, who, checks):
        held = (*held[:who], held[who] + checks, *held[who + 1 :])
        hopeless = all(self.margin(held, who, each) <= -6 for each in self.targets(held, who))
        if hopeless or (who == GOONS and held[who] >= self.goons):
            return (*held[:who], OUT, *held[who + 1 :])
        return held

    def advised(self, held, actor):
        contest = self.table.contest
        for number, checks in zip(NUMBERS, held, strict=True):
            changed = replace(contest.contestant(number), checks=checks or 0, out=checks is OUT)
            contest = contest.with_contestant(changed)
        table = replace(self.table, contest=contest)
        best = best_targets(table, contest.contestant(NUMBERS[actor]))
        return NUMBERS.index(best[0].number) if best else FOES[0]

    def heroes_win(self, way):
        @cache
        def wins(held, actor):
            if not self.targets(held, HEROES[0]) or not self.targets(held, FOES[0]):
                return float(not self.targets(held, HEROES[0]))
            if held[actor] is OUT:
                return wins(held, (actor + 1) % 4)
            targets = self.targets(held, actor)
            if actor in FOES or len(targets) == 1:
                return against(held, actor, targets[0])
            if way == "advised":
                return against(held, actor, self.advised(held, actor))
            if way == "easiest":
                return against(held, actor, max(targets, key=partial(self.margin, held, actor)))
            chances = [against(held, actor, each) for each in targets]
            return max(chances) if way == "best" else mean(chances)

        def against(held, actor, target):
            return sum(
                faces
                / 12
                * wins(self.hurt(held, target if hit else actor, checks), (actor + 1) % 4)
                for (hit, checks), faces in harms(self.margin(held, actor, target))
            )

        return wins((0, 0, 0, 0), 0)


def test_the_advised_target_is_nearly_the_best():
    chance = Random(1)
    fights = [Fight(chance) for _ in range(20)]
    wins = {
        way: [each.heroes_win(way) for each in fights]
        for way in ("best", "advised", "random", "easiest")
    }
    losses = [best - advised for best, advised in zip(wins["best"], wins["advised"], strict=True)]
    print({way: f"{mean(found):.1%}" for way, found in wins.items()}, f"worst {max(losses):.1%}")
    assert min(losses) > -1e-9
    assert mean(losses) < 0.025
    assert mean(wins["advised"]) > mean(wins["random"]) + 0.02
