"""The largest trust map that a campaign file may hold: importing it, and pressing through it."""

import random
import time
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import pygame

from kiosk.games.registry import GAMES
from kiosk.signals import Press
from kiosk.sim.script import Script
from kiosk.storage.exchange import read_campaign
from kiosk.storage.folder import DataFolder
from kiosk.ui.painter import paint
from tests.kit import Kiosk

PLAYERS, GROUPS, CONTACTS, LINKS = 8, 200, 200, 1000
# Every page of the map, and every kind of change to it.
PRESSES = """
menu
choose Director's secrets
peek
choose Trust map
right 20
choose Group 3
choose Alarm them
choose Links
ok 3
back
choose Player 1
choose A remarkable deed
choose An introduction
right 20
ok 2
back 2
choose Contact 190
choose Group
ok
choose Rename
type x
choose Done
choose Remove
choose Remove it
choose Paranoia is kept
"""


def campaign_file(groups=GROUPS, contacts=CONTACTS, links=LINKS):
    """All are on one long chain, with other links at random, and everyone trusts every player."""
    chance = random.Random(0)
    players = [f"Player {seat}" for seat in range(1, PLAYERS + 1)]
    trust = "trust = { " + ", ".join(f'"{name}" = 1' for name in players) + " }"
    names = [f"Group {n}" for n in range(groups)] + [f"Contact {n}" for n in range(contacts)]
    ratings = {frozenset(pair): 3 for pair in pairwise(names)}
    while len(ratings) < links:
        ratings.setdefault(frozenset(chance.sample(names, 2)), chance.randint(0, 2))
    entries = ['name = "Large"']
    entries += (f'[[player]]\nname = "{name}"\npool = "3/2"' for name in players)
    entries += (f'[[group]]\nname = "{name}"\nparanoia = 1\n{trust}' for name in names[:groups])
    entries += (
        f'[[contact]]\nname = "{name}"\ngroup = "{names[n % groups]}"\nparanoia = 2\n{trust}'
        for n, name in enumerate(names[groups:])
    )
    entries += (f"[[link]]\nbetween = {sorted(ends)}\nrating = {r}" for ends, r in ratings.items())
    return "\n".join(entries)


def press_times(kiosk, clock):
    """From each press to its painted frame, in milliseconds."""
    surface = pygame.Surface((800, 480))
    for step in Script(kiosk.host, kiosk.rig).steps(PRESSES):
        began = clock()
        kiosk.rig.play(kiosk.host, step)
        if isinstance(step, Press):
            paint(surface, kiosk.viewer.screen())
            yield 1000 * (clock() - began)


def figures(clock=time.perf_counter):
    with TemporaryDirectory() as scratch:
        file, data = Path(scratch) / "large.toml", Path(scratch) / "data"
        file.write_text(campaign_file())
        began = clock()
        DataFolder(data, GAMES).campaigns.add(*read_campaign(file, GAMES))
        size = f"{GROUPS + CONTACTS} contacts, {LINKS:,} links"
        yield f"Importing a map of {size}", f"{1000 * (clock() - began):.0f} ms", "2000 ms"
        times = sorted(press_times(Kiosk(data), clock))
        measured = f"{times[len(times) // 2]:.0f} ms; {times[-1]:.0f} ms"
        yield f"A press on it, median; slowest of {len(times)}", measured, "100 ms"
