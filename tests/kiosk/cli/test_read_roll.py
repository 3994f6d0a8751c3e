"""`dicecup read --roll`, through the real reader."""

import json

import cv2
import pytest

from dicecup import Reader
from kiosk.devices.simulator import SimulatedTray


@pytest.fixture
def photo(tmp_path):
    def draw(*faces):
        tray, file = SimulatedTray(seed=1, tumble_frames=1), tmp_path / "roll.png"
        tray.throw(faces)
        while tray.busy:
            picture, _ = tray.frame()
        cv2.imwrite(str(file), picture)
        return file

    return draw


def test_the_total_is_added_only_for_the_rolls_own_dice(dicecup, photo):
    file = photo(("d20", 17), ("d20", 4))
    status, out, _ = dicecup("read", file, "--json", "--roll", "2D20 kh1 + 5")
    assert (status, json.loads(out)["total"], json.loads(out)["sure"]) == (0, 22, True)
    status, out, _ = dicecup("read", file, "--json", "--roll", "3d20")
    assert (status, json.loads(out)["total"], json.loads(out)["sure"]) == (0, None, False)
    assert "These are not the dice of 3d20." in dicecup("read", file, "--roll", "3d20")[1]


def test_a_d6_may_bear_pips_or_numerals(dicecup, photo):
    file = photo(("white", 5), ("d6", 3))
    assert "; 2d6+1 = 9" in dicecup("read", file, "--roll", "2d6+1")[1]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--roll", "99999d6"], "too many dice"),
        (["--roll", ""], "Write a roll"),
        (["--roll", "d6-d6"], "which die is which"),
        (["--roll", "d20", "--kind", "d8"], "no die of the kind d8"),
    ],
)
def test_an_impossible_roll_is_refused_before_any_file_is_read(dicecup, options, cause):
    status, out, err = dicecup("read", "missing.jpg", *options)
    assert (status, out) == (2, "") and cause in err


def test_a_program_gets_the_total_with_each_colour_in_its_part(photo):
    file, reader = photo(("red", 2), ("white", 5)), Reader()
    assert reader.read(file, roll="d6[red]-d6").total == -3
    assert reader.read(file).total is None and "total" not in reader.read(file).to_dict()
