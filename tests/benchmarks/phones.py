"""Taps and photos from phones, on a running kiosk with a full table."""

import os
import re
import select
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from itertools import count, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

import cv2
import numpy as np

from kiosk.games.registry import GAMES
from kiosk.storage.folder import DataFolder
from kiosk.storage.links import CharacterKeys, Links, digest_of, new_token
from rules.dice import parse_dice
from rules.samsara.actions.bidding import Roll
from tests.games import play, scene
from tests.web import Stream, ask, photo_of, tap_body, target_of

_CLIENTS, _TAPS, _SEATS, _STALLED = 20, 100, range(9), 260
_AS_SHOWN = {"good-6", "good-3", "good-1", "bad-4", "bad-2"}
_PHOTOGRAPHERS, _TAPPERS = range(1, 6), range(6, 9)


def _bidding(data):
    """Five seats have still to roll. Each of the others holds a hand, with its advice."""
    rolls = [Roll(seat, parse_dice("g6 g3 g1 b4 b2")) for seat in _TAPPERS]
    rolls.append(Roll(0, parse_dice("t6 t5 t4 t2 t1")))
    DataFolder(data, GAMES).campaigns.add(play(scene(["3/2"] * 8, 5), *rolls))
    keys, links = CharacterKeys(data / "campaigns/1.sqlite"), Links(data)
    keys.give(_SEATS)
    tokens = [new_token() for _ in _SEATS]
    for seat, token in enumerate(tokens):
        links.add(1, seat, digest_of(token), keys.by_seat)
    return tokens


def _twelve_megapixels(seed):
    """With a sensor's noise, which is most of a real photo's size and of its decoding time."""
    small = cv2.imdecode(
        np.frombuffer(photo_of("g6 g3 g1 b4 b2", seed), np.uint8), cv2.IMREAD_COLOR
    )
    noise = np.random.default_rng(seed).integers(0, 12, (3000, 4000, 1), np.uint8)
    large = cv2.add(cv2.resize(small, (4000, 3000)), noise.repeat(3, axis=2))
    return cv2.imencode(".jpg", large, [cv2.IMWRITE_JPEG_QUALITY, 92])[1].tobytes()


@contextmanager
def _kiosk(data):
    command = [Path(sys.executable).with_name("dicecup"), "run", "--sim", "--data", data]
    with subprocess.Popen(
        [*command, "--web", "127.0.0.1:0"],
        env=os.environ | {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"},
        stderr=subprocess.PIPE,
        text=True,
    ) as kiosk:
        try:
            yield next(line for line in kiosk.stderr if "http" in line).split()[-1]
        finally:
            kiosk.terminate()


def _until_each_has_news(streams, lengths):
    waiting = {stream.socket: (stream, old) for stream, old in zip(streams, lengths, strict=True)}
    while waiting:
        ready = select.select(waiting, [], [], 10)[0]
        assert ready, "a page was not reached"
        for each in ready:
            stream, old = waiting[each]
            if b"}\n\n" in stream.read().received[old:]:
                del waiting[each]


def _forget_all_but_the_latest(stream):
    """Gives the length of what is kept."""
    received = stream.read().received
    stream.received = received[received.rfind(b"data: ", 0, received.rfind(b"}\n\n")) :]
    return len(stream.received)


def _latencies(url, tokens, streams, pause):
    """Seats take turns to lock a bid and reopen it."""
    for turn in count():
        seat = _TAPPERS[turn % len(_TAPPERS)]
        time.sleep(pause)
        lengths = list(map(_forget_all_but_the_latest, streams))
        shown = streams[seat].latest
        body = tap_body(shown["edition"], target_of(shown["page"], "Reopen|Lock"))
        began = time.perf_counter()
        status = ask(url, "/tap", tokens[seat], body)[0]
        assert status in (204, 409)  # advice that arrives under the finger makes a tap stale
        if status == 204:
            _until_each_has_news(streams, lengths)
            while streams[seat].latest.get("taps", 0) <= shown["taps"]:  # that news was a photo's
                time.sleep(0.001)
            yield 1000 * (time.perf_counter() - began)


def _spread(milliseconds):
    return "{:.0f} ms; {:.0f} ms".format(*np.percentile(list(milliseconds), [50, 95]))


def _photos_at_once(url, tokens, streams, photos):
    def send(seat, photo):
        assert ask(url, "/photo", tokens[seat], photo) == (204, "")
        return time.perf_counter() - began

    taps, began = [], time.perf_counter()
    with ThreadPoolExecutor() as threads:
        sent = [threads.submit(send, *each) for each in zip(_PHOTOGRAPHERS, photos, strict=True)]
        tapping = _latencies(url, tokens, streams, 0.02)
        while not all(each.done() for each in sent):
            taps.append(next(tapping))
    next(tapping)  # by which each page has caught up
    hands = (
        re.search('data-hand="(.*?)"', streams[seat].latest["page"]) for seat in _PHOTOGRAPHERS
    )
    right = sum(set(hand[1].split()) == _AS_SHOWN for hand in hands)
    megabytes = np.mean([len(photo) for photo in photos]) / 1e6
    slowest = f"{max(each.result() for each in sent):.1f} s; {right} right"
    yield f"Five 12-megapixel photos of {megabytes:.1f} MB, all read", slowest, "3 s"
    yield f"The {len(taps)} taps meanwhile, median; 95th", _spread(taps), "100 ms"


def figures():
    photos = [_twelve_megapixels(seed) for seed in _PHOTOGRAPHERS]
    with TemporaryDirectory(dir="/dev/shm") as data, ExitStack() as stack:
        tokens = _bidding(Path(data))
        url = stack.enter_context(_kiosk(data))
        followers = [*tokens * 2, None, None][:_CLIENTS]
        streams = [stack.enter_context(closing(Stream(url, token))) for token in followers]
        time.sleep(5)  # for the solver, and the process that reads photos
        yield from _photos_at_once(url, tokens, streams, photos)
        taps = _latencies(url, tokens, streams, 0.03)
        yield "A tap to 20 pages, median; 95th", _spread(islice(taps, _TAPS)), "100 ms"

        stack.enter_context(closing(Stream(url, tokens[1], buffer=1024)))
        address = urlsplit(url)
        for _ in range(_STALLED):
            stack.enter_context(socket.create_connection((address.hostname, address.port)))
        began = time.perf_counter()
        assert ask(url, "/")[0] == 200
        _until_each_has_news([stack.enter_context(closing(Stream(url, tokens[2])))], [0])
        waited = f"{1000 * (time.perf_counter() - began):.0f} ms"
        yield f"A new page, beside {_STALLED} stalled connections", waited, "10 s"
        yield "A tap beside them, median; 95th", _spread(islice(taps, _TAPS)), "100 ms"
