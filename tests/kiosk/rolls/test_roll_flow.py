"""What the one roll flow gives every kind of roll."""

import json
from dataclasses import replace

import pytest

from tests.kit import TWO_PLAYERS, with_example
from vision.reading import Problem

KEEP = "[camera]\nkeep_corrections = true"
CONTEST = "choose A full contest\nchoose Duellist\nchoose Guards\nchoose Physical"
DECISION = "choose Outlaw\nchoose A karmaic decision\nchoose A negative issue"
PLACE = "menu\nchoose Places\nchoose Quick roll"
SECRET = "menu\nchoose Director's secrets\npeek\nchoose Trust map\nchoose Quick secret roll"
FIX_A_PIP = "choose Correct it\nchoose b2\nchoose b3\nchoose Done"
FIX_A_D20 = "choose Correct it\nchoose d20:3\nchoose d20:8\nchoose Done"


def doubted(table, dice):
    table.rig.sight(table.rig.reading(dice, Problem.COCKED))
    table.rig._reports[-1] = replace(table.rig._reports[-1], jpeg=b"a photo")
    return table.play("wait 0.1")


@pytest.mark.parametrize(
    ("game", "asking", "read", "fix", "meant"),
    [
        ("samsara", PLACE, "g6 b2", FIX_A_PIP, [6, 3]),
        ("samsara", SECRET, "g6 b2", FIX_A_PIP, [6, 3]),
        ("contest", CONTEST, "d12:9", "choose d12:6", [6]),
        ("contest", CONTEST, "d12:9", "ok\nchoose Correct the die\nchoose d12:6", [6]),
        ("karmaic", DECISION, "d20:3 d20:17", FIX_A_D20, [8, 17]),
    ],
)
def test_any_doubtful_roll_can_be_looked_at_again_and_its_correction_is_kept(
    kiosk, tmp_path, game, asking, read, fix, meant
):
    with_example(game, tmp_path / "data")
    table = doubted(kiosk(asking, settings=KEEP), read)
    assert "Look again" in table.words
    label = json.loads((table.play(fix).folder.path / "corrections/00001.json").read_text())
    assert [die["value"] for die in label["dice"]] == meant
    assert len(label["read"]) == len(meant)


def test_a_roll_that_was_read_right_is_not_kept(kiosk):
    table = doubted(kiosk(PLACE, settings=KEEP), "g6 b2").play("choose These are right")
    assert table.page == "place-result"
    assert not (table.folder.path / "corrections").exists()


def test_a_press_builds_each_open_page_at_most_once(kiosk):
    table, built = kiosk(TWO_PLAYERS + "menu"), []
    for viewer in (table.viewer, table.host.phones.guests.at(1).viewer):

        def page(viewer=viewer):
            built.append(viewer)
            return viewer.pages.sheet(viewer, 1)

        viewer.navigator.open(page)
    table.on_screen = lambda screen: (table.phone(1).sent, table.viewer.navigator.lamps())
    table.play("right\nright")
    for press in ("right", "choose Sit out"):
        built.clear()
        table.play(press)
        assert len(built) == len(set(built))
    assert len(built) == 2


def test_undo_does_nothing_once_someone_else_has_acted(kiosk):
    table = kiosk(TWO_PLAYERS + "menu\nchoose Undo\nexpect Scene 1 begins")
    table.phone(1).choose("Sit out")
    table.play("choose Undo it\nexpect nothing was undone")
    assert (table.table.in_scene, table.table.conflict) == (True, [2, 0])


def test_a_roll_that_is_corrected_twice_keeps_only_its_last_label(kiosk, tmp_path):
    with_example("contest", tmp_path / "data")
    table = doubted(kiosk(CONTEST, settings=KEEP), "d12:7")
    kept = table.play("choose d12:3\nchoose Correct the die\nchoose d12:5").folder.path
    (label,) = kept.glob("corrections/*.json")
    assert json.loads(label.read_text())["dice"] == [{"sides": 12, "value": 5}]
    table.play("choose Correct the die\nchoose d12:7")
    assert list(kept.glob("corrections/*")) == []


def test_an_open_form_never_passes_to_whoever_next_takes_that_seat(kiosk):
    table = kiosk(TWO_PLAYERS + "menu\nchoose Players\nchoose Player 2\nchoose Name\ntype Zed")
    director = table.phone(0).choose("Menu", "Players", "Player 2", "Leave the", "Leave the")
    director.choose("Add a player", "2 good")
    assert (table.page, table.table.pool_of(2).good) == ("players", 2)
