"""Whole scenes, played once by the advice and once by habit, with the same rolls.

By habit, each player bids their highest pair and the party always counters with its cheapest die.
Either way the Director bids by their own advice, and pushes every spare die, highest first, at the
player whom it hurts most. `python -m tests.benchmarks.scenes 5000` plays more scenes.
"""

import random
import sys
from collections import Counter
from dataclasses import replace
from functools import cache
from statistics import fmean, stdev

from rules.dice import VALUES, Die, Pool
from rules.samsara.advice.bid_question import solved
from rules.samsara.advice.pushes import PlayerQuestion
from rules.samsara.advice.seen import NextRound, Seen
from rules.samsara.advice.situation import WORTH, Situation
from rules.samsara.bids import forced_bid, free_bids, player_bids
from rules.samsara.characters import Aim, Intent
from rules.samsara.house import HouseRules

POOLS, DIRECTOR, ROUNDS = {1: Pool(4, 1), 2: Pool(3, 2), 3: Pool(2, 3)}, 8, 4
HOUSE = HouseRules()
MEASURES = ("rounds won", "won with a wanted bid", "damage", "succumbing")


def _roll(pool, seed):
    dice = random.Random(seed)
    return dice.random(), tuple(Die(role, dice.choice(VALUES)) for role in pool.roles)


@cache
def _strategy(pool, allies, director, aim):
    return solved(Situation(pool, director, aim=aim).among(allies))


def _advised_bid(strategy, draw, hand, *, director=False):
    bids = free_bids(hand) if director else player_bids(hand, HOUSE)
    for bid, share in zip(bids, strategy.play(hand, bids, director=director), strict=True):
        if (draw := draw - share) < 0:
            return bid
    return bids[0]


def _bids(pools, director, aim, seed, advised):
    """Each seat's bid, with the Director as seat 0, and the seats that succumb."""
    bids, leaving = {}, set()
    for seat, pool in pools.items():
        allies = tuple(other for each, other in pools.items() if each != seat)
        strategy, (draw, hand) = (
            _strategy(pool, allies, director, aim),
            _roll(pool, f"{seed} {seat}"),
        )
        legal = player_bids(hand, HOUSE)
        highest = max(legal, key=lambda bid: (bid.total, WORTH[aim.intent][bid.kind]))
        bids[seat] = _advised_bid(strategy, draw, hand) if advised else highest
        if forced_bid(hand, HOUSE):
            leaving.add(seat)
    bids[0] = _advised_bid(strategy, *_roll(Pool(trouble=director), f"{seed} 0"), director=True)
    return bids, frozenset(leaving)


def _counters(seat, spares, seen, after, aim, pushed, target):
    allies = tuple(each for other, each in seen.items() if other not in (0, seat))
    question = PlayerQuestion(
        tuple(spares[seat]), seen[0], allies, after, aim.wound, pushed, target
    )
    return question.solve().suggested.die is not None


def _pushes(bids, after, aim, advised):
    """The pools after the Director has pushed every spare die."""
    spares = {seat: [die.value for die in bid.spare] for seat, bid in bids.items()}
    seen = {
        seat: Seen(
            len(bid.dice + bid.spare),
            tuple(die.value for die in bid.dice),
            forced=seat in after.leaving,
        )
        for seat, bid in bids.items()
    }

    def spend(seat, die):
        spares[seat].remove(die)
        seen[seat] = replace(seen[seat], pushed=(*seen[seat].pushed, die))

    for pushed in list(spares[0]):
        spend(0, pushed)
        target = after.best_target()
        able = sorted(
            (die, seat) for seat in spares if seat for die in spares[seat] if die > pushed
        )
        for die, seat in able:
            if not advised or _counters(seat, spares, seen, after, aim, pushed, target):
                spend(seat, die)
                break
        else:
            after = after.wounding(target)
    return after


def play_scene(scene, aim, advised):
    pools, director, counted = dict(POOLS), DIRECTOR, Counter()
    for round_number in range(ROUNDS):
        if not pools:
            break
        bids, leaving = _bids(pools, director, aim, f"{scene} {round_number}", advised)
        total, worth = max((bids[seat].total, WORTH[aim.intent][bids[seat].kind]) for seat in pools)
        after = _pushes(
            bids, NextRound(tuple(pools.items()), director, HOUSE, leaving), aim, advised
        )
        won = total >= bids[0].total
        outcome = won, won and worth == 1, director - after.director, len(leaving)
        counted.update(dict(zip(MEASURES, outcome, strict=True)))
        pools = {seat: pool for seat, pool in after.pools if seat not in leaving}
        director = after.director
    return counted


def figures(scenes=250):
    for intent in (Intent.ANY, Intent.GOOD):
        habit, advised = (
            [play_scene(scene, Aim(intent), follows) for scene in range(scenes)]
            for follows in (False, True)
        )
        for measure in MEASURES:
            if intent is Intent.ANY and measure == MEASURES[1]:
                continue
            before, after = ([each[measure] for each in way] for way in (habit, advised))
            gains = [new - old for old, new in zip(before, after, strict=True)]
            change = f"{fmean(gains):+.2f} ± {2 * stdev(gains) / scenes**0.5:.2f}"
            name = f"A scene, intent {intent}: {measure}"
            yield name, f"{fmean(before):.2f} to {fmean(after):.2f} ({change})", "habit to advice"


if __name__ == "__main__":
    for figure in figures(int(sys.argv[1])):
        print(*figure, sep="   ")
