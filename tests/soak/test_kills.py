"""500 kills at random moments of play, start-up included."""

import hashlib
import json
import os
import signal
import time
from collections import Counter
from contextlib import closing
from random import Random

from kiosk.games.registry import GAMES
from kiosk.storage.folder import DataFolder
from tests.bot import Bot, seat_two_players
from tests.live import Live


def digest(journal, seq):
    rows = journal._db.execute(
        "SELECT * FROM entries WHERE seq <= ? ORDER BY seq DESC LIMIT 30", (seq,)
    )
    return hashlib.sha256(repr(rows.fetchall()).encode()).hexdigest()


def play_until_killed(data, seed, pipe):
    """Each screen is acknowledged once it has been drawn."""
    live = Live(data, sim=True)
    bot = Bot(live, seed)

    def acknowledge(screen):
        journal = live.viewer.campaign.journal
        state = hashlib.sha256(repr(journal.state).encode()).hexdigest()
        shown = {"seq": journal._seq, "entries": digest(journal, journal._seq), "state": state}
        line = json.dumps(shown | {"page": screen.view.name, "private": screen.private_to})
        os.write(pipe, f"{line}\n".encode())
        bot(screen)

    live.on_screen = acknowledge
    live.run()


def one_life(data, chance):
    ours, theirs = os.pipe()
    seed, screens = chance.random(), chance.randrange(25)
    if not (kiosk := os.fork()):
        try:
            os.setpgid(0, 0)
            play_until_killed(data, seed, theirs)
        finally:
            os._exit(1)
    os.setpgid(kiosk, kiosk)
    os.close(theirs)
    with os.fdopen(ours) as pipe:
        lines = [pipe.readline() for _ in range(screens)]
        time.sleep(chance.uniform(0, 0.02 if screens else 0.05))
        os.killpg(kiosk, signal.SIGKILL)
        assert os.waitstatus_to_exitcode(os.waitpid(kiosk, 0)[1]) == -signal.SIGKILL
        return list(map(json.loads, lines + pipe.readlines()))


def test_no_acknowledged_action_is_lost_and_play_resumes_in_public(tmp_path):
    data, chance = seat_two_players(tmp_path), Random(1)
    last, killed_on = None, Counter()
    for _ in range(500):
        screens = one_life(data, chance)
        killed_on[screens[-1]["page"] if screens else "start-up"] += 1
        if screens:
            assert screens[0]["private"] == ""
            if last:
                assert screens[0]["seq"] >= last["seq"]
                assert screens[0]["seq"] > last["seq"] or screens[0]["state"] == last["state"]
            last = screens[-1]
        with closing(DataFolder(data, GAMES).campaigns.open(1, read_only=True)) as journal:
            journal.verify()
            assert not last or digest(journal, last["seq"]) == last["entries"]
    print(f"\n{last['seq']} actions. Killed on: {dict(killed_on)}")
    assert last["seq"] > 1000
    assert {"start-up", "bids", "reveal", "push"} <= set(killed_on)
    assert not (data / "damaged").exists()
