"""Journeys that need the real reader."""

import json
import re
from pathlib import Path

import cv2

import kiosk as package
from kiosk.games.registry import GAMES
from tests.kit import TWO_PLAYERS
from tests.tour import every_screen
from tests.trays import tray_picture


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
    only_on_a_phone = {"phone-wait", "too-late", "story", "night", "who-is-in"}
    assert unseen == {*only_on_a_phone, *GAMES.titles}
