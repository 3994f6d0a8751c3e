"""A Pi with no network starts with the wrong date, and jumps when it finds one. Needs cc."""

import os
import subprocess
import sys
import time
from pathlib import Path

from kiosk.games.registry import GAMES
from kiosk.storage.folder import DataFolder
from tests.bot import Bot, seat_two_players
from tests.live import Live

ROUNDS = 60


def play(data):
    live, years = Live(data, sim=True), set()
    bot = Bot(live, 1)

    def move(screen):
        if screen.view.name == "round-over":
            live.viewer.kiosk.folder.campaigns.back_up(1)
        years.add(time.localtime().tm_year)
        if live.viewer.public.round_number > ROUNDS:
            live.close_window()
        else:
            bot(screen)

    live.on_screen = move
    live.run()
    assert (len(years) > 20, live.warnings) == (True, [])


def test_play_and_the_order_of_backups_outlast_a_clock_that_jumps_at_every_look(tmp_path):
    source, library = Path(__file__).with_name("jumping_clock.c"), tmp_path / "clock.so"
    subprocess.run(["cc", "-shared", "-fPIC", "-o", library, source], check=True)
    faked = {"LD_PRELOAD": str(library)}
    command = [sys.executable, "-m", "tests.soak.test_jumping_clock", seat_two_players(tmp_path)]
    subprocess.run(command, env=os.environ | faked, check=True, timeout=120)
    assert (
        DataFolder(tmp_path, GAMES).campaigns.backups(1).newest().table.round_number == ROUNDS + 1
    )


if __name__ == "__main__":
    play(Path(sys.argv[1]))
