"""From the press that asks for advice to its painted screen, in each game's worst case."""

import os
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from kiosk.games.registry import GAMES
from kiosk.storage.folder import DataFolder
from rules.contest.attributes import Detail
from rules.contest.characters import Character, Grade, Squad
from rules.contest.table import Table as ContestTable
from rules.karmaic.actions import Join
from rules.karmaic.table import Table as KarmaicTable
from rules.polyhedra import parse_pile
from rules.unistat.table import Member
from rules.unistat.table import Table as UnistatTable
from tests.benchmarks.appliance import afresh
from tests.games import play
from tests.kit import Kiosk, pixels

_FULL_CONTEST = "choose A full\nok 2"
_RATED = Character(1, "A", Detail.RATING, (0,))
_CASES = {
    "SAMSARA d12 advice, evenly matched": (
        ContestTable(characters=(_RATED, Character(9, "B", Detail.RATING, (0,)))),
        _FULL_CONTEST,
        "ok",
    ),
    "SAMSARA d12 advice, the longest contest advised": (
        ContestTable(
            characters=tuple(
                Character(number, name, Detail.RATING, (0,), squad=Squad(17, Grade.TOUGH))
                for number, name in ((9, "A"), (10, "B"))
            )
        ),
        _FULL_CONTEST,
        "ok",
    ),
    "SAMSARA d12 targets, for eight heroes against eight": (
        ContestTable(
            characters=tuple(
                Character(number, f"No. {number}", Detail.RATING, (number % 5,))
                for number in range(1, 17)
            )
        ),
        "choose A party\n" + "ok\nright\n" * 8 + "choose These\nok",
        "ok",
    ),
    "Unistat advice, for a game master of eight": (
        UnistatTable(
            members=tuple(
                Member(
                    seat,
                    f"P{seat}",
                    "",
                    parse_pile("d20 d12 d10 d8 d6 d4" if seat else "8d20 8d12 8d10 8d8 8d6 8d4"),
                    True,
                )
                for seat in range(9)
            )
        ),
        "ok\nchoose P0\nchoose P1",
        "peek",
    ),
    "Karmaic odds, in a party of eight": (
        play(KarmaicTable(), *[Join()] * 8),
        "ok\nright",
        "ok",
    ),
}


def milliseconds(name):
    table, before, press = _CASES[name]
    with TemporaryDirectory(dir="/dev/shm") as data:
        DataFolder(Path(data), GAMES).campaigns.add(table)
        kiosk = Kiosk(Path(data)).play(before)
        pixels(kiosk.viewer.screen(), (800, 480))
        began = time.perf_counter()
        pixels(kiosk.play(press).viewer.screen(), (800, 480))
        taken = time.perf_counter() - began
        assert "%" in kiosk.words, kiosk.words
    return 1000 * taken


def figures():
    os.environ |= {"SDL_VIDEODRIVER": "dummy", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
    for name in _CASES:
        yield name, f"{afresh(milliseconds, name):.0f} ms", "100 ms"
