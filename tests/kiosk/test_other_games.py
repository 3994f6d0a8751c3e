"""The pages of SAMSARA d12, Unistat and Karmaic Influences."""

from pathlib import Path

import pytest

from kiosk.games.registry import GAMES
from rules.contest.characters import Bonus
from tests.hidden import SECRETS
from tests.kit import with_example
from vision.reading import Problem

DUEL = "choose A full contest\nchoose Duellist\nchoose Captain\nchoose Physical\n"


@pytest.fixture
def playing(kiosk, tmp_path):
    def start(game, script=""):
        with_example(game, tmp_path / "data")
        return kiosk(script)

    return start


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


def test_a_real_d12_resolves_a_contest(dicecup, photos):
    status, transcript, error = dicecup("run", "--script", Path(__file__).with_name("real-d12.txt"))
    assert (status, error) == (0, "")
    assert transcript.splitlines()[-2:] == [
        "Player 1 rolls 11: 11 + 0 - 0 = 11, a full success.",
        "Contest 1 ends.",
    ]


def test_a_character_is_made_with_the_buttons(kiosk):
    table = kiosk(
        "choose Play another\nchoose SAMSARA d12\nok\nchoose Simplified\nok\nright 2\nok\nleft\nok"
    )
    table.play("choose Abilities\nchoose Add a motive\ntype Glory\nok\nright\nok\nexpect motive +2")
    (who,) = table.table.characters
    assert (who.scores[:2], who.bonuses) == ((2, -1), (Bonus("Glory", 2, is_motive=True),))


def test_a_doubtful_or_wrong_die_waits_and_a_correction_is_told(playing):
    table = playing("contest", DUEL + "roll d20:7\nexpect d12 expected; d20 seen")
    table.see(table.rig.reading("d12:9", Problem.VALUE))
    assert (table.page, table.table.contest.die) == ("check-roll", None)
    table.play("choose d12:6\nchoose Correct the die\nchoose d12:8")
    assert [line.partition(":")[0] for line in table.told[-2:]] == [
        "Duellist rolls 6 (corrected)",
        "Duellist rolls 8 (corrected)",
    ]


def test_the_effect_advice_names_its_assumptions(playing):
    table = playing("contest", DUEL + "ok\nexpect Captain at Effect 1, and nobody recovers")
    choices = table.viewer.screen().view.choices
    chances = [int(each.detail.strip("wins %")) for each in choices]
    assert [chances[i] for i, each in enumerate(choices) if each.starred] == [max(chances)]


def test_a_romantic_pair_from_a_phone_waits_for_the_game_master(playing):
    table = playing("contest", DUEL)
    table.phone(1).choose("How Duellist acts", "Attributes", "Dexterity", "Wit")
    table.play("roll d12:3\nexpect Wait to roll")
    assert (table.table.contest.actor.acting.pair, table.table.contest.die) == ((), None)
    table.phone(0).choose("Approvals", "Approve")
    table.play("expect DEX +2, WIT +2")
    assert table.phone(2).view.choices == ()


def test_a_request_lapses_when_what_it_was_about_changes(playing):
    table = playing(
        "unistat",
    )
    diver = table.phone(1).choose("Sheet", "Change the pile", "right", *["ok"] * 6)
    assert len(table.host.viewer.campaign.requests.waiting) == 1
    table.play(SECRETS["unistat"].scripts[0] + "ok\nroll d12:1\nroll d20:2 d12:2 d12:2\nok")
    assert table.host.viewer.campaign.requests.waiting == []
    assert "ask again" in diver.words


def test_a_pile_is_poured_in_parts_and_never_past_its_sum(playing, kiosk):
    table = playing("unistat", "choose Add a player\nroll d20:1 d20:2 g3\nok\nexpect 46 of 60")
    table = kiosk("choose Count Player 3\nroll d20:4\nexpect That is 6 too many")
    table.play("choose Correct the count\nleft\nok 2\nright\nok 3\nright\nok")
    assert (table.table.member(3).pile, table.page) == ((20, 20, 10, 6, 4), "between-conflicts")


def test_a_phone_borrows_the_tray_to_pour(playing):
    table = playing("unistat", "choose Add a player\nback")
    phone = table.phone(3).choose("Count the pile in")
    table.play("expect For Player 3 alone\nroll d20:1 d20:2 d20:3")
    phone.choose("Add these")
    assert (table.table.member(3).counted, table.page) == (True, "between-conflicts")


def test_a_conflict_between_two_phones(playing):
    table = playing("unistat")
    diver, archivist = table.phone(1), table.phone(2)
    diver.choose("Begin a conflict", "Archivist", "Diver keeps 1s", "Many", "Pick again", "Cheap")
    archivist.choose("Top", "Reveal")
    table.play("roll d4:1 d6:2\nexpect d4 expected; d6 d4 seen\nroll d4:1\nroll d20:5")
    table.play("expect Archivist gives d20\nexpect Diver gives none keeps d4")
    diver.choose("Swap")
    assert table.told[-1] == "Conflict 1 ends: Diver 80, Archivist 50."


def test_undo_never_shows_or_outlives_a_pick(playing):
    table = playing("unistat", SECRETS["unistat"].scripts[0] + "menu\nchoose Undo\nchoose Undo it")
    assert table.told[-1] == "Undone: Archivist has picked."
    assert [side.pick for side in table.table.conflict.sides] == [(12,), None]


def test_karmaic_odds_come_before_the_roll_on_the_kiosk_and_the_phone(playing):
    table = playing("karmaic")
    assert "favourable 14%" in table.phone(2).choose("A karmaic decision").words
    table.phone(2).choose("A positive issue")
    table.play("expect for 11 or under\nexpect KSV -9 | Favourable 14% | Dire 86%")
    assert table.phone(1).tap(9).name == "STALE"


@pytest.mark.parametrize(
    ("game", "old", "new", "cause"),
    [
        ("contest", "STR = 1", "STR = 1, strength = 2", "line 14: STR is given twice"),
        ("contest", "STR = 1", "Attack = 1", "line 14: These scores are from different levels"),
        ("contest", "STR = 1", "STR = 11", "line 14: A score runs from -10 to +10"),
        ("contest", "DEX = [", "STA = [", "line 18: STA needs 2 points"),
        ("contest", '"contest"', '"chess"', "line 3: game should be one of"),
        ("unistat", "2d4", "d4", "line 11: This pile sums to 56, not 60"),
        ("unistat", "2d4", "2d5", "line 11: Dice have 4, 6, 8, 10, 12 or 20 sides"),
        ("karmaic", "kindness = 6", "kindnes = 6", "line 14: 'kindnes' is no god"),
        ("karmaic", "discipline = 10", "discipline = 4", "line 16: Only Followers"),
    ],
)
def test_a_mistake_in_a_prepared_file_is_named(dicecup, tmp_path, game, old, new, cause):
    (file := tmp_path / "mine.toml").write_text(
        GAMES.example(game).read_text().replace(old, new, 1)
    )
    status, _, error = dicecup("campaigns", "import", file, "--data", tmp_path / "data")
    assert status == 2 and cause in error
    assert not (tmp_path / "data").exists()
