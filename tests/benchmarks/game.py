"""How quickly advice comes and a campaign opens. Each is timed cold, in a process of its own."""

import multiprocessing
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import icepool

from kiosk.games.registry import GAMES
from kiosk.games.samsara.game import GAME
from kiosk.storage.folder import DataFolder
from rules.dice import Pool, parse_dice
from rules.samsara.actions.bidding import LockBid, Reveal, Roll
from rules.samsara.actions.scenes import EndRound
from rules.samsara.advice.equilibrium import solve
from rules.samsara.advice.odds import player_odds
from rules.samsara.advice.situation import Situation
from rules.samsara.bids import free_bids
from rules.samsara.characters import Aim, Intent
from tests.games import scene

HAND = parse_dice("g6 g4 g3 g1 b5 b4 b2 b1 t5 t3 t2 t1")


def own_odds():
    every = (player_odds(bid, Situation(Pool.of(HAND), 10)) for bid in free_bids(HAND))
    return [(odds.win, odds.block) for odds in every]


def icepool_odds():
    director = icepool.d6.pool(10)
    total, spare = director.highest(2).sum(), director[-3]
    return [
        (total.probability("<=", bid.total), spare.probability("<", bid.best_spare))
        for bid in free_bids(HAND)
    ]


def open_campaign(path):
    with closing(DataFolder(path, GAMES).campaigns.open(1)) as journal:
        assert journal.game is GAME


def milliseconds(work, *arguments):
    began = time.perf_counter()
    work(*arguments)
    return 1000 * (time.perf_counter() - began)


def cold(*call):
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(milliseconds, call)


def write_long_campaign(path, actions):
    folder, table = DataFolder(path, GAMES), scene(["3/2"] * 4, 5)
    hands = {
        seat: parse_dice("g6 g3 g1 b4 b2" if seat else "t6 t5 t4 t2 t1") for seat in table.conflict
    }
    turns = [
        action
        for seat, dice in hands.items()
        for action in (Roll(seat, dice), LockBid(seat, dice[:2]))
    ]
    one_round = [*turns, Reveal(), EndRound()]
    with closing(folder.campaigns.open(folder.campaigns.add(table))) as journal:
        journal._db.execute("PRAGMA synchronous = OFF")  # only the opening is timed
        for index in range(actions):
            journal.record(one_round[index % len(one_round)])


def figures():
    assert own_odds() == icepool_odds()
    yield (
        "Exact odds, 12 dice against 10; icepool",
        f"{cold(own_odds):.1f} ms; {cold(icepool_odds):.1f} ms",
        "quicker",
    )
    for pool, director, target in ((Pool(2, 3, 2), 5, "300 ms"), (Pool(4, 4, 4), 10, "2000 ms")):
        situation = Situation(pool, director, aim=Aim(Intent.GOOD, 0.5))
        yield f"Equilibrium, {pool} against {director}", f"{cold(solve, situation):.0f} ms", target
    with TemporaryDirectory() as folder:
        write_long_campaign(Path(folder), 20_000)
        yield (
            "Opening a campaign of 20,000 actions",
            f"{cold(open_campaign, Path(folder)):.0f} ms",
            "1000 ms",
        )
