"""How quickly a party is advised. Each figure is a first call, in a process of its own."""

import multiprocessing
import time

import rules.samsara.advice.equilibrium
import rules.samsara.advice.spares  # noqa: F401  imports are not timed
from rules.dice import Pool, parse_dice, parse_pool
from rules.samsara.advice.bid_question import solved
from rules.samsara.advice.prospects import PoolQuestion
from rules.samsara.advice.pushes import DirectorQuestion, PlayerQuestion
from rules.samsara.advice.seen import NextRound, Seen
from rules.samsara.advice.situation import Situation
from rules.samsara.advice.suggest import advise
from rules.samsara.characters import Aim, Intent, PlayFor
from tests.benchmarks.memory import peak_megabytes

FOUR = "4/1/0 3/2/1 2/3/2 1/4/0"
EIGHT = f"{FOUR} 5/0/0 4/2/2 3/3/3 2/4/1"
LARGEST = "10/10/10 9/10/11 8/8/8 4/4/4 2/20/3 1/8/8 5/5/5 6/3/3"
_POOLS = NextRound(tuple(enumerate(map(parse_pool, EIGHT.split()), 1)), 24)
_UNKNOWN_BIDS = tuple(Seen(pool.size) for _, pool in _POOLS.pools)


def _seats(pools, director, play_for=PlayFor.ME):
    pools = list(map(parse_pool, pools.split()))
    for seat, pool in enumerate(pools):
        yield Situation(pool, director, aim=Aim(Intent.GOOD, play_for=play_for)).among(
            pools[:seat] + pools[seat + 1 :]
        )


def solve_every_seat(pools, director, play_for):
    for seat in _seats(pools, director, play_for):
        solved(seat)


def odds_meanwhile():
    seat = next(each for each in _seats(EIGHT, 24) if each.pool == Pool(3, 3, 3))
    advise(parse_dice("g6 g4 g1 b5 b3 b2 t6 t4 t2"), seat, None)


def _measured(work, *arguments):
    began = time.perf_counter()
    work(*arguments)
    taken = 1000 * (time.perf_counter() - began)
    return f"{taken:.0f} ms, {peak_megabytes():.0f} MB"


def _cold(*call):
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(_measured, call)


def figures():
    counter = PlayerQuestion(
        (6, 5, 2), Seen(24, (6, 5), (4,)), _UNKNOWN_BIDS[1:], _POOLS, 0.25, 4, 3
    )
    push = DirectorQuestion((6, 5, 4, 3, 2, 1) * 3 + (6, 5, 4, 3), _UNKNOWN_BIDS, _POOLS, 0.25)
    sizes = tuple(seen.rolled for seen in _UNKNOWN_BIDS)
    for play_for in (PlayFor.PARTY, PlayFor.ME):
        for name, pools, director, most in (
            ("Four unlike players", FOUR, 10, "1000 ms"),
            ("Eight unlike players", EIGHT, 24, "5000 ms"),
            ("Eight very large pools", LARGEST, 24, "5000 ms"),
        ):
            taken = _cold(solve_every_seat, pools, director, play_for)
            yield f"{name} against {director}, playing for {play_for}", taken, most
    yield "Exact odds meanwhile, eight against 24", _cold(odds_meanwhile), "30 ms"
    yield "Counter advice, eight against 24", _cold(counter.solve), "100 ms"
    yield "Push advice, eight against 24", _cold(push.solve), "100 ms"
    yield "Every size of pool, for eight players", _cold(PoolQuestion(sizes).solve), "100 ms"
