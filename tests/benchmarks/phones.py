"""From a tap to the last of 20 pages, on a running kiosk with a full table."""

import os
import select
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from kiosk.games.registry import GAMES
from kiosk.storage.folder import DataFolder
from kiosk.storage.links import Links
from rules.dice import parse_dice
from rules.samsara.actions.bidding import Roll
from tests.games import play, scene
from tests.web import Stream, ask, tap_body, target_of

_CLIENTS, _TAPS, _SEATS = 20, 300, range(9)


def _bidding(data):
    """Everyone has rolled, so each phone holds a hand with its advice."""
    rolls = (
        Roll(seat, parse_dice("g6 g3 g1 b4 b2" if seat else "t6 t5 t4 t2 t1")) for seat in _SEATS
    )
    DataFolder(data, GAMES).add_campaign(play(scene(["3/2"] * 8, 5), *rolls))
    links = Links(data / "phones.json")
    return [links.issue(1, seat) for seat in _SEATS]


def _until_each_has_news(streams):
    waiting = {stream.socket: stream for stream in streams}
    while waiting:
        ready = select.select(waiting, [], [], 10)[0]
        assert ready, "a page was not reached"
        for each in ready:
            if waiting[each].read().received.endswith(b"}\n\n"):
                del waiting[each]


def _latencies(url, tokens, streams):
    """Seats take turns to lock a bid and reopen it."""
    for turn in range(_TAPS):
        seat = 1 + turn // 2 % 8
        time.sleep(0.05)
        shown = streams[seat].latest
        body = tap_body(
            shown["edition"], target_of(shown["page"], "Reopen" if turn % 2 else "Lock")
        )
        for stream in streams:
            stream.read().received = b""
        began = time.perf_counter()
        assert ask(url, "/tap", tokens[seat], body)[0] == 204
        _until_each_has_news(streams)
        yield 1000 * (time.perf_counter() - began)


def figures():
    with TemporaryDirectory(dir="/dev/shm") as data:
        tokens = _bidding(Path(data))
        command = [Path(sys.executable).with_name("dicecup"), "run", "--sim", "--data", data]
        kiosk = subprocess.Popen(
            [*command, "--web", "127.0.0.1:0"],
            env=os.environ | {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"},
            stderr=subprocess.PIPE,
            text=True,
        )
        try:
            url = next(line for line in kiosk.stderr if "http" in line).split()[-1]
            streams = [Stream(url, token) for token in [*tokens * 2, None, None][:_CLIENTS]]
            time.sleep(5)  # for the solver
            for name in ("A tap to 20 pages", "The same, beside a stalled client"):
                median, slow = np.percentile(list(_latencies(url, tokens, streams)), [50, 95])
                yield f"{name}, median; 95th", f"{median:.0f} ms; {slow:.0f} ms", "100 ms"
                stalled = Stream(url, tokens[1], buffer=1024)
            for each in (*streams, stalled):
                each.close()
        finally:
            kiosk.terminate()
            kiosk.wait()
