"""The three other games as a table plays them, with the kiosk and phones together."""

import re
import shutil
from pathlib import Path

import pytest

from kiosk.games.registry import GAMES
from kiosk.pages.recap import recap
from kiosk.storage import chronicle
from kiosk.storage.story import nights_of
from kiosk.ui.faces import Face
from kiosk.ui.figures import Passing
from tests.kit import with_example
from vision.kinds import Kind
from vision.reading import Problem

JOURNEYS = Path(__file__).parents[1] / "journeys"
DUEL = "choose A full contest\nchoose Duellist\nchoose Captain\nchoose Physical\n"
PARTY = "choose A party\nchoose Captain\nchoose Guards\nchoose These\nchoose Physical\n"
PICKED = (
    "choose Begin a conflict\nchoose Diver\nchoose Archivist\n"
    "peek\nchoose Strong\nrelease\npeek\nchoose Top\nrelease\n"
)
ROLLED = PICKED + "choose Reveal\nroll d12:9 d8:2 d8:3\nroll d20:14\n"
THOUGHT = ("A karmaic action", "Thought", "Basic")


@pytest.fixture
def playing(kiosk, tmp_path):
    def start(game, script=""):
        with_example(game, tmp_path / "data")
        return kiosk(script)

    return start


def labels(phone):
    return [choice.label for choice in phone.view.choices]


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


def test_a_released_script_still_finds_the_code_by_its_old_name(playing):
    table = playing("contest", "menu\nchoose Director's code\nchoose Set\nleft 8")
    table.play("expect The Director's code is set")
    assert "The game master's code is set" in table.words


def test_a_repeated_exchange_is_the_throw_and_one_press(playing):
    table = playing("contest", DUEL + "roll d12:5\nok\nroll d12:11\nok\nroll d12:6\nok")
    assert [each.checks for each in table.table.contest.contestants] == [1, 2]


def test_a_player_who_gives_up_leaves_the_sphere_to_the_game_master(playing):
    spanned = "roll d12:1\nok\nchoose Change the sphere\nchoose Social\nroll d12:12\nok"
    table = playing("contest", DUEL + spanned)
    player = table.phone(1).choose("Give up", "Duellist gives up")
    assert (labels(player), table.page) == ([], "contest-beaten")
    table.phone(0).choose("End the contest", "Social")
    assert table.told[-2:] == [
        "Contest 1 ends: Captain wins.",
        "Duellist keeps 1 severe social check.",
    ]


def test_the_code_guards_the_sphere_and_a_called_pair_at_the_kiosk(playing):
    table = playing("contest", "menu\nchoose Game master's code\nchoose Set\nleft 8\nback\n" + DUEL)
    table.play("choose How Duellist\nchoose Attributes\nchoose The game master calls")
    assert table.page == "code"
    table.play("back 3\nroll d12:1\nok\nchoose Change the sphere\nchoose Social\nroll d12:12\nok")
    assert table.play("choose Give up\nchoose Duellist").page == "code"


def test_players_choose_targets_and_join_from_their_phones(playing):
    table = playing("contest", PARTY.replace("choose These", "choose Pilgrim\nchoose These"))
    pilgrim = table.phone(2).choose("Sheet", "Join the contest", "With Duellist")
    pilgrim.choose("Target", "Guards")
    table.play("choose Captain acts\nchoose Guards acts\nchoose Pilgrim acts")
    assert "Your turn" in pilgrim.words and "against Guards" in pilgrim.words
    assert "The game master calls for…" not in labels(pilgrim.choose("How Pilgrim", "Attributes"))


def test_the_side_stake_is_offered_only_after_the_roll_and_only_to_its_winner(playing):
    table = playing("unistat", PICKED)
    assert "side stake" not in table.words + " ".join(labels(table.phone(1)))
    table.play(ROLLED.removeprefix(PICKED))
    assert labels(table.phone(2)) == ["Swap the dice"]
    table.phone(1).choose("Diver decides the side stake").tap("entry", "A way out")
    assert table.table.conflict.side_stake == "A way out"


def test_the_swap_is_drawn_until_something_else_happens(playing):
    table = playing("unistat", ROLLED + "ok")
    for view in (table.viewer.screen().view, table.viewer.pages.board(table.viewer)):
        assert [(type(each), len(each.dice)) for each in view.figures[:-1]] == [
            (Passing, 3),
            (Passing, 1),
        ]
    table.play("choose Add a player\nback")
    assert table.viewer.screen().view.figures == ()


def test_keeping_ones_is_first_on_a_phone_until_the_reveal(playing):
    diver = playing("unistat").phone(1).choose("Begin a conflict", "Archivist")
    assert labels(diver)[0] == labels(diver.choose("Top"))[0] == "Diver keeps 1s"


def test_the_game_masters_phone_is_prompted_for_a_late_player(playing):
    table = playing("unistat", "choose Add a player\nback")
    master = table.phone(0).choose("Pour in the game master's extra 60", "Do without")
    assert labels(master) == ["Begin a conflict"] and "extra" not in table.play("back 2").words


def test_a_players_phone_calls_off_only_its_own_roll(playing):
    table = playing("karmaic", "choose Monk\n" + "".join(f"choose {each}\n" for each in THOUGHT))
    monk, master = table.phone(1), table.phone(0)
    assert "Call it off" not in labels(monk)
    master.choose("Call it off", "Monk", *THOUGHT)
    assert "Call it off" not in labels(monk) and "The game master calls for this" in monk.words
    master.choose("Call it off")
    monk.choose(*THOUGHT, "Call it off")
    assert table.table.trial is None


def test_the_buffs_page_stays_open_through_a_roll(playing):
    table = playing("karmaic", "choose Buffs in force\nexpect Monk: AC +1")
    table.phone(1).choose(*THOUGHT)
    table.play("roll d6:2\nchoose Take the buff\nexpect Monk: Int +1*, AC +1")


@pytest.mark.parametrize(
    ("game", "script", "misread", "right", "told"),
    [
        ("contest", DUEL + "roll d12:9", Face(Kind.D12, 9), 6, "Duellist rolls 6 (corrected)"),
        ("unistat", ROLLED, Face(Kind.D12, 9), 6, "Diver rolls 6, 3, 2 (corrected)"),
        (
            "karmaic",
            "choose Monk\nchoose A karmaic decision\nok\nroll d20:9 d20:2",
            Face(Kind.D20, 9),
            6,
            "Monk rolls (corrected): 2 + 6",
        ),
    ],
)
def test_a_die_is_put_right_on_its_rollers_phone(playing, game, script, misread, right, told):
    table = playing(game, script)
    meant = (misread,), (Face(misread.sort, right),)
    (fix,) = (pick for pick in table.phone(1).view.picks if (pick.dice, pick.choice.dice) == meant)
    fix.choice.act()
    assert table.told[-1].startswith(told)


def test_a_waiting_player_does_not_disturb_a_die_that_is_being_checked(playing):
    table = playing("contest", PARTY)
    table.see(table.rig.reading("d12:9", Problem.VALUE))
    table.phone(2).choose("Target", "Guards")
    assert table.page == "check-roll"


def test_someone_joins_a_contest_that_the_first_release_stored(kiosk, tmp_path):
    shutil.copytree(JOURNEYS.with_name("fixtures") / "contest-1", tmp_path / "data")
    table = kiosk("ok\nchoose Someone joins\nchoose Pilgrim\nchoose With Duellist")
    assert [(each.number, each.checks) for each in table.table.contest.contestants] == [
        (1, 0),
        (13, 4),
        (2, 0),
    ]
    assert kiosk().table == table.table


def test_dropping_out_of_a_fight_that_goes_on_is_announced_and_recapped(kiosk):
    table = kiosk(f"campaign {GAMES.example('contest').with_name('party-fight.toml')}")
    table.play("choose A party\nchoose Villain\nchoose Goons\nchoose These\nchoose Physical")
    table.play("roll d12:12\nok\n" * 3 + "roll d12:1\nok")
    assert table.page == "contest-roll"
    assert table.viewer.screen().notice == "Villain takes 3 checks. Villain is beaten."

    table.play("roll d12:7\nok\n" * 2)
    (night,) = nights_of(table.viewer.campaign.journal.history())
    assert "Villain is beaten." in [each.label for each in recap(table.viewer, night).choices]


def test_giving_up_in_a_party_does_not_claim_to_end_the_contest(playing):
    words = playing("contest", PARTY).phone(1).choose("Give up").words
    assert "It goes on while two sides are left" in words and "End the contest" not in words


def test_a_damaged_code_is_the_game_masters(playing, dicecup, tmp_path):
    table, data = playing("karmaic"), tmp_path / "data"
    (data / "director-code").write_text("left ok ok peek")
    assert "needs the game master's code" in dicecup("campaigns", "export", "--data", data)[2]
    (data / "director-code").write_text("sideways")
    table.play("menu\nchoose Clear every buff")
    assert "The game master's code is damaged" in table.words
    table.play("expect The Director's code is damaged: delete director-code from the data folder.")
