"""Each game's demo and journeys, played whole."""

import re

import pytest

from kiosk.storage import chronicle
from tests.paths import JOURNEYS


@pytest.mark.parametrize(
    ("journey", "lines"),
    [
        (
            "party-fight",
            [
                "Knight has a spectacular success (13) against Villain. Villain takes 5 checks.",
                "Thief joins the contest, on Knight's side.",
                "Knight, Archer and Thief win.",
            ],
        ),
        ("d20-fight", ["25, from 20, (7). Natural 20.", "32, from 1, 2, 3, 4, 6, 6, 5, 5."]),
        ("year-zero-push", ["Hacker rerolls Pool (5d6=6): 2, from (1), 6, 6, (1), (3)."]),
        ("blades-roll", ["5, from 5, (2), (1). Partial success.", "6, (6), (2). Critical."]),
        ("storm", ["Sailor has a full success (10)."]),
        ("side-stake", ["Diver decides the side stake: The map stays dry."]),
        ("called-roll", ["The game master has Outlaw take an enhanced action with Violence."]),
    ],
)
def test_a_journey_is_retold_in_the_chronicle_with_no_director(kiosk, journey, lines):
    table, script = kiosk(), (JOURNEYS / f"{journey}.txt").read_text()
    table.play(re.sub(r"(?m)^campaign ", lambda _: f"campaign {JOURNEYS}/", script))
    story = chronicle.markdown(table.viewer.campaign.journal, False)
    assert [line for line in lines if line not in story] == []
    assert "Director" not in story + table.play("menu").words


@pytest.mark.parametrize(
    ("game", "told"),
    [
        ("contest", "Pilgrim rolls 5: 5 + 0 - 6 = -1, a spectacular failure."),
        ("unistat", "Diver gives 2d8 3d6, and keeps d6."),
        ("karmaic", "Outlaw: dire."),
    ],
)
def test_the_demo_plays_through_the_real_reader(dicecup, tmp_path, game, told):
    status, transcript, error = dicecup("demo", "--game", game, "--screenshots", tmp_path / "shots")
    assert status == 0, error
    assert told in transcript.splitlines() and "typed" not in transcript
