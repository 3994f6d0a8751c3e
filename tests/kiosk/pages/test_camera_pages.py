"""Journeys that need the real reader."""

import json
import re
from pathlib import Path

import cv2

import kiosk as package
from kiosk.games.registry import GAMES
from tests.kit import FIRST_HAND, TWO_PLAYERS
from tests.tour import every_screen
from tests.trays import tray_picture

OTHER_COLOURS = '[colours]\ngood = "yellow"\nbad = "blue"\ntrouble = "purple"'
UP_TO_COLOURS = "menu\nchoose Calibrate\nroll g3 b5 t4\nok\nclear\nok\n"


def test_a_calibration_is_kept_and_outranks_the_settings(kiosk):
    steps = "roll g1 g4 b6\nok\nexpect not all of one colour\n"
    steps += "roll g1 g4\nok\nroll b2 b3\nok\nroll t2 t6\nok\nclear\nok\n"
    kiosk(
        UP_TO_COLOURS + steps + "expect Good is yellow, bad is blue, trouble is purple\nok",
        real=True,
        settings=OTHER_COLOURS,
    )
    restarted = kiosk(
        TWO_PLAYERS + "expect 3 yellow, 2 blue\n" + FIRST_HAND, real=True, settings="[colours]"
    )
    assert (restarted.page, list(map(str, restarted.table.hand_of(1).dice))) == (
        "peek",
        ["g6", "b4", "g3", "b2", "g1"],
    )


def test_calibration_warns_of_like_colours_and_keeps_nothing_if_left(kiosk):
    table = kiosk(
        UP_TO_COLOURS + "roll g1 g4\nok\nroll t2 t3\nok\nroll t2 t6\nok\nclear\nok", real=True
    )
    table.play("expect The bad and trouble dice look too alike\nback")
    assert table.folder.calibration.load() is None


def test_corrections_are_kept_only_if_the_table_opts_in(kiosk):
    script = (
        TWO_PLAYERS
        + "roll g6 g3 b4 b2\npeek\nchoose Correct it\nchoose Add\nchoose g3\nchoose Done"
    )
    assert not (kiosk(script, real=True).folder.path / "corrections").exists()
    kept = (
        kiosk(script, "other", real=True, settings="[camera]\nkeep_corrections = true").folder.path
        / "corrections"
    )
    label = json.loads((kept / "00001.json").read_text())
    assert (len(label["read"]), sorted(die["value"] for die in label["dice"])) == (
        4,
        [2, 3, 3, 4, 6],
    )
    assert cv2.imread(str(kept / label["file"])).shape == tray_picture([]).shape


def test_the_tour_visits_every_screen(tmp_path):
    source = "".join(file.read_text() for file in Path(package.__file__).parent.rglob("*.py"))
    named = set(re.findall(r'(?:\bView\(\s*|\blisting\(\s*|\bname=)"([a-z-]+)"', source))
    assert len(named) > 40
    unseen = named.difference(*every_screen(tmp_path).values())
    only_on_a_phone = {"phone-wait", "too-late", "story", "night"}
    assert unseen == {*only_on_a_phone, *GAMES.titles}
