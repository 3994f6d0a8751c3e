"""The recap of last time, which must never stand between a table and its round."""

import shutil
from datetime import UTC, datetime

import pytest

from kiosk.games.registry import GAMES
from kiosk.storage.folder import DataFolder
from kiosk.storage.nights import Moment
from rules.dice import Pool, Role, parse_dice
from rules.samsara.actions import bidding, characters, scenes, trust
from tests.paths import FIXTURES

HAND = parse_dice("g6 g5 b1")
A_ROUND = bidding.Roll(1, HAND), bidding.LockBid(1, HAND[:2]), bidding.Reveal(), scenes.EndRound()


@pytest.fixture
def played_long_ago(tmp_path):
    def play(*more):
        evening = Moment(datetime(2025, 3, 7, 20, tzinfo=UTC))
        folder = DataFolder(tmp_path / "data", GAMES, lambda: evening)
        journal = folder.campaigns.open(folder.campaigns.add())
        for action in (
            *(characters.Join(Pool(2, 1)), characters.Rename(1, "Ravi")),
            *(scenes.BeginScene(0), scenes.NoteStakes("The ford"), *A_ROUND, *A_ROUND),
            trust.RollTrust(parse_dice("b6 b5")),
            *more,
        ):
            journal.record(action)
        journal.close()

    return play


def lines(table):
    return [choice.label for choice in table.viewer.screen().view.choices]


def test_a_new_night_opens_on_a_recap_that_one_press_leaves(kiosk, played_long_ago):
    played_long_ago(characters.EarnDie(1, Role.GOOD, "Held the ford"))
    table = kiosk("expect Last time: Friday 7 March 2025")
    recap = lines(table)
    assert recap == [
        "Scene 1. The Director has 0 trouble dice.",
        "Stakes: The ford",
        "Round 1: Ravi narrates (11, good).",
        "Round 2: Ravi narrates (11, good).",
        "Ravi earns a good die: Held the ford",
    ]
    assert table.play("ok").viewer.navigator.at_home

    table.viewer.do(scenes.NoteStakes("Tonight's"))
    restarted = kiosk()
    assert restarted.viewer.navigator.at_home
    assert lines(restarted.play("menu\nchoose Last time")) == recap


def test_a_long_night_is_cut_to_its_end_under_its_scenes_name(kiosk, played_long_ago):
    played_long_ago(*(characters.EarnDie(1, Role.BAD, f"Deed {number}") for number in range(15)))
    recap = lines(kiosk())
    assert (len(recap), recap[0]) == (12, "Scene 1. Ravi earns a bad die: Deed 3")


def test_a_round_in_progress_goes_straight_on(kiosk, played_long_ago):
    played_long_ago(A_ROUND[0])
    assert kiosk().viewer.navigator.at_home


def test_a_script_loses_no_press_to_it(dicecup, played_long_ago, tmp_path):
    played_long_ago()
    script = tmp_path / "script.txt"
    script.write_text("expect Welcome back\nroll g6 g5 b1\nmenu\nchoose Last time\nexpect The ford")
    status, told, _ = dicecup("run", "--sim", "--data", tmp_path / "data", "--script", script)
    assert (status, "Ravi rolls." in told) == (0, True)


def test_the_first_night_has_no_last_time(kiosk):
    table = kiosk()
    table.viewer.do(characters.Join(None))
    assert "Last time" not in lines(kiosk("menu"))


def test_a_campaign_in_format_1_recalls_its_last_lines(kiosk, tmp_path):
    shutil.copytree(FIXTURES / "format-1", tmp_path / "data")
    assert lines(kiosk("menu\nchoose Last time"))[-1] == "The Courier locks a bid."
