"""python -m tests.tour [FOLDER [WIDTH HEIGHT]]: draws one picture of every screen."""

import sys
from collections import ChainMap
from contextlib import closing
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import pygame
from PIL import Image

from kiosk.app.rescue import Rescue
from kiosk.faults import FaultError
from kiosk.games.registry import GAMES
from kiosk.signals import PicoState
from kiosk.storage.folder import DataFolder
from kiosk.storage.settings_file import load_settings
from kiosk.ui.painter import paint
from kiosk.web.messages import SeatClaim
from rules.campaign import DIRECTOR
from tests.kit import example_kiosk
from tests.tour_of_setup import setup_screens
from tests.trays import FACES, read_pips, tray_picture
from vision.annotate import annotated_png
from vision.reading import Problem

# The first sight of these is the more telling one.
FIRST_SIGHT = {"bids", "roll", "peek", "place", "write", "reveal", "menu", "private", "test-seats"}
FIRST_SIGHT |= {"contest-result", "picking", "lent"}


A_CUP_FOR_A_PLACE = """
choose Begin scene
ok
menu
choose Places
choose Quick roll
clear
cup 1
roll g6 g5 g1 b4 b2
"""
A_CHANGED_CUP = """
choose Begin scene
ok
hold ok
hold ok
roll g6 g5 g1 b4 b2 t3
"""


def screens_of(game, data):
    kiosk, screens = example_kiosk(game, data, real=True), {}

    def keep(screen):
        name = screen.view.name
        plain = not screen.notice and screen.selected == screen.view.preselected
        plain = plain and screen.view.warning != Problem.MOVING.advice
        if name not in screens or (plain and name not in FIRST_SIGHT):
            screens[name] = screen

    kiosk.on_screen = keep
    with closing(kiosk.host):
        kiosk.host.handle(PicoState("/dev/ttyACM0"))
        if game == "unistat":
            kiosk.phone(1).choose("Sheet", "Leave the campaign", "Leave the campaign")
            kiosk.play("menu\nchoose Approvals\nchoose Decline\nback\nchoose Add a player\nback")
            kiosk.phone(3).choose("Count the pile in")
            kiosk.play("wait 7\nback\nmenu\nchoose Undo\nchoose Undo it\nwait 7")
        kiosk.play((Path(__file__).with_name("tours") / f"{game}.txt").read_text())
        if game == "dice":
            kiosk.phone(DIRECTOR).choose("Secret rolls")
            kiosk.play("menu\nback")
        if game == "samsara":
            kiosk.host.phones.seating.claim(SeatClaim(DIRECTOR))
            kiosk.play("wait 0.1")
    return screens | (cup_questions(data) if game == "samsara" else {})


def cup_questions(data):
    """The questions about a cup, which would upset the tour's round."""
    screens = {}
    for name, script in (("cup", A_CUP_FOR_A_PLACE), ("changed", A_CHANGED_CUP)):
        kiosk = example_kiosk("samsara", data / name)
        with closing(kiosk.host):
            kiosk.play(script)
            screens[kiosk.page] = kiosk.host.screen()
    return screens


def every_screen(data):
    """By game. One that several games share is listed under the first."""
    found = {}
    for game in GAMES.titles:
        seen = {name for screens in found.values() for name in screens}
        screens = screens_of(game, data / game)
        found[game] = {name: screen for name, screen in screens.items() if name not in seen}
    found["samsara"] |= {screen.view.name: screen for screen in rescue_screens(data / "samsara")}
    found["samsara"] |= setup_screens(data / "new")
    return found


def rescue_screens(data):
    folder = DataFolder(data, GAMES)
    folder.campaigns.back_up(1)
    (data / "campaigns" / "1.sqlite").write_text("damaged")
    (data / "settings.toml").write_text("[display]\nrotaton = 90")
    full = FaultError("The campaign could not be opened: the disk is full (campaigns/1.sqlite)")
    yield Rescue(data, full, "Shut down").screen()
    (data / "current-campaign").write_text("")
    opening = lambda: folder.campaigns.current, lambda: folder.campaigns.choose(1)
    for attempt in (lambda: load_settings(data), *opening):
        try:
            attempt()
        except FaultError as fault:
            yield Rescue(data, fault, "Shut down").screen()


def gallery(folder, by_game):
    lines = [
        "# Every screen",
        "",
        "`make screenshots` draws these. [Phones](phones.md) shows the web pages.",
    ]
    for game, names in by_game.items():
        lines += ["", f"## {GAMES.titles[game]}", ""]
        lines += [f'<img src="{folder}/{name}.png" alt="{name}" width="270">' for name in names]
    return "\n".join([*lines, ""])


def main(folder="docs/screens", width=720, height=480):
    Path(folder).mkdir(exist_ok=True)
    surface = pygame.Surface((int(width), int(height)))
    with TemporaryDirectory() as data:
        screens = every_screen(Path(data))
        Path(folder).with_suffix(".md").write_text(gallery(Path(folder).name, screens))
        for name, screen in ChainMap(*screens.values()).items():
            paint(surface, replace(screen, progress=1))  # as it looks once it has stopped moving
            picture = Image.frombytes(
                "RGB", surface.get_size(), pygame.image.tostring(surface, "RGB")
            )
            (picture if screen.view.picture else picture.quantize(128)).save(
                Path(folder, f"{name}.png"), optimize=True
            )
    tray = tray_picture(FACES * 2)
    annotated = Image.open(BytesIO(annotated_png(tray, read_pips(tray))))
    annotated.reduce(2).quantize(128).save(Path(folder, "annotated.png"), optimize=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
