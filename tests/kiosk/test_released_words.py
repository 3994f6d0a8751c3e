"""What the first release's screens said in the three other games. Scripts may expect it all."""

import pytest

from kiosk.faults import FaultError
from tests.kit import with_example

DUEL = "choose A full contest\nchoose Duellist\nchoose Wolf\nchoose Physical\n"
MODIFIERS = "Duellist +3 (STR +1, DEX +2) against Wolf +4 (Physical +4)"
BEGUN = "choose Begin a conflict\nchoose Diver\nchoose Archivist\n"
PICKED = BEGUN + "peek\nchoose Strong\nrelease\npeek\nchoose Top\nrelease\n"
ROLLED = PICKED + "choose Reveal\nroll d12:9 d8:2 d8:3\nclear\nroll d20:14\n"
SCREENS = {
    "between contests": ("contest", "", ["Turn about, until one side gives up or cannot reach 7."]),
    "the menu": ("contest", "menu", ["Kiosk self-test, teach, shut down"]),
    "before a d12": (
        "contest",
        DUEL,
        [
            "Duellist rolls d12 -1 for 7+",
            MODIFIERS,
            *("spectacular failure 8%", "full failure 25%", "simple failure 25%"),
            *("simple success 25%", "full success 17%", "spectacular success 0%"),
        ],
    ),
    "after a d12": ("contest", DUEL + "roll d12:7", [MODIFIERS]),
    "spheres": ("contest", DUEL + "choose Change the", ["Both go back to its Classical pairs."]),
    "giving up": ("contest", DUEL + "choose Give up", ["End the contest"]),
    "picking": ("unistat", BEGUN, ["Archivist d20 d12 d12 d10 d8 d8 70 · picking"]),
    "picked": ("unistat", PICKED, ["Diver d12 d8 d8 d6 d6 d6 d6 d4 d4 60 · has picked"]),
    "revealed": (
        "unistat",
        PICKED + "choose Diver keeps\nchoose Reveal",
        ["Diver d12 d8 d8 keeps 1s"],
    ),
    "rolled": (
        "unistat",
        ROLLED,
        ["Diver decides the side stake.", "Diver gives d12 d8 d8 d12 2d8"],
    ),
    "swapped": (
        "unistat",
        ROLLED + "choose Swap",
        [
            "Archivist decides the story. Diver decides the side stake. Diver gives d12 2d8. "
            "Archivist gives d20. Conflict 1 ends: Diver 52, Archivist 78."
        ],
    ),
    "an early side stake": (
        "unistat",
        BEGUN + "choose The side stake\ntype The map\nok",
        ["The side stake: The map"],
    ),
    "a new name": (
        "unistat",
        "choose Players\nchoose Archivist\nchoose Name\ntype Scribe\nok",
        ["Archivist is now Scribe, about Remembering."],
    ),
    "a decision": ("karmaic", "choose Monk\nchoose A karmaic decision\nok", ["d20 d20"]),
}


@pytest.mark.parametrize("screen", SCREENS)
def test_a_screen_still_says_what_it_said(kiosk, tmp_path, screen):
    game, script, texts = SCREENS[screen]
    with_example(game, tmp_path / "data")
    words = kiosk(script).words
    assert [text for text in texts if text not in words] == []


def test_a_script_may_expect_lines_that_are_no_longer_shown(kiosk, tmp_path):
    with_example("unistat", tmp_path / "data")
    table = kiosk("choose Begin a conflict\nchoose Diver\nchoose Director")
    table.play("expect The side stake not noted\nexpect Game master 120 · picking")
    with pytest.raises(FaultError, match="the screen says"):
        table.play("expect Game master 120 · has picked")
