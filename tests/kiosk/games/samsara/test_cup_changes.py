"""A cup that does not hold its pool puts the record right."""

from dataclasses import replace

import pytest

from rules.campaign import DIRECTOR
from rules.dice import Role, parse_pool
from rules.samsara.actions.characters import WriteDeed
from tests.games import play, scene
from vision.reading import Problem

HURT, SHORT = "roll g6 g3 g1 b4 b2 t1\n", "roll t6 t5 t4 t3 t2\n"


def second_round(*pools):
    return replace(scene(pools or ["3/2", "1/4"], 6), round_number=2)


def pools(table):
    return [*(str(player.pool) for player in table.table.players), table.table.trouble]


@pytest.mark.parametrize(
    ("dice", "pool", "trouble"),
    [
        ("g6 g3 g1 b4 b2 t1 t2", "3/2/2", 5),
        ("g6 g3 g1 b4 b2", "3/2/0", 6),
        ("g6 g3 g1 g1 b4 b2 t1", "4/2/1", 6),
        ("g6 g3 g1 b4 b2 b2 t1", "3/3/1", 6),
        ("g6 g3 g1 g1 b4 t1", "4/1/1", 6),
        ("g6 g3 g1 g1 b4 t1 t1 t2", "4/1/3", 4),
    ],
)
def test_one_ok_puts_both_pools_right(at, dice, pool, trouble):
    table = at(second_round("3/2/1", "0/5"), f"roll {dice}\nok")
    assert (pools(table), table.page) == ([pool, "0/5/0", trouble], "peek")


@pytest.mark.parametrize(
    "script",
    [
        f"{HURT}ok\npeek\nok\nrelease\n{SHORT}",
        f"{SHORT}ok\npeek\nok\nrelease\n{HURT}ok",
        f"{SHORT}{HURT}ok",
        f"{HURT}{SHORT}choose Director\nok",
        f"{SHORT}choose to Player 1\npeek\nok\nrelease\n{HURT}",
    ],
)
def test_a_die_moves_once_whichever_cup_comes_first(at, script):
    table = at(second_round(), script)
    assert pools(table) == ["3/2/1", "1/4/0", 5]
    assert table.table.has_confirmed(1) and table.table.has_confirmed(DIRECTOR)


def test_the_director_does_not_pay_again_for_damage_that_shows_a_round_later(at):
    table = at(second_round(), f"{SHORT}ok\npeek\nok\nrelease\nclear\nhold ok\nwait 3\nhold ok")
    assert pools(table.play(f"{HURT}ok")) == ["3/2/1", "1/4/0", 5]


def test_damage_from_an_earlier_scene_leaves_the_new_count_alone(at):
    assert pools(at(scene(["3/2"], 6), f"{HURT}ok")) == ["3/2/1", 6]


def test_a_changed_cup_goes_to_the_seat_whose_pool_it_was(at):
    table = at(second_round(), "roll g6 b5 b4 b3 b2 t1\nok")
    assert pools(table) == ["3/2/0", "1/4/1", 5]


def test_the_question_shows_no_value_and_a_wrong_answer_can_be_undone(at):
    table = at(second_round(), HURT)
    assert "g6" not in table.words
    assert pools(table.play("ok\nmenu\nright\nhold ok")) == ["3/2/0", "1/4/0", 6]


def test_a_doubtful_reading_is_checked_before_any_pool_changes(at):
    table = at(second_round())
    table.see(table.rig.reading("g6 g3 g1 b4 b2 t1", Problem.VALUE))
    assert table.page == "doubt"
    assert pools(table.play("ok")) == ["3/2/0", "1/4/0", 6]


def test_the_player_says_which_written_misdeed_was_atoned_for(at):
    written = play(second_round(), WriteDeed(1, 3, "Lied"), WriteDeed(1, 4, "Stole"))
    table = at(written, "roll g6 g3 g1 g1 b4\nchoose Stole")
    assert [deed.text for deed in table.table.player(1).deeds if deed.role is Role.BAD] == ["Lied"]


def test_healing_needs_the_directors_code_but_damage_does_not(at):
    code = "left\nleft\nright\nright\n"
    table = at(second_round("3/2", "1/4/1"), f"menu\nchoose Director's code\nok\n{code}{code}")
    table.play(f"menu\nback\n{HURT}ok\npeek\nok\nrelease\nroll g6 b5 b4 b3 b2\nok")
    assert (table.page, pools(table)) == ("code", ["3/2/1", "1/4/1", 5])
    assert pools(table.play(code)) == ["3/2/1", "1/4/0", 5]


def test_a_phone_reports_damage_at_once_and_asks_before_it_heals(at):
    table = at(second_round("3/2", "1/4/1"))
    table.photograph(1, "g6 g3 g1 b4 b2 t1")
    table.photograph(2, "g6 b5 b4 b3 b2")
    for seat in (1, 2):
        table.phone(seat).choose("Yes")
    assert pools(table) == ["3/2/1", "1/4/1", 5]
    table.phone(DIRECTOR).choose("Approvals", "Approve")
    assert table.table.player(2).pool == parse_pool("1/4")
    assert table.phone(2).view.name == "bids"


@pytest.mark.parametrize("cup", [HURT, SHORT, "roll g6 g3 g1 g1 b4 b2\n"])
def test_holding_ok_offers_the_reveal_and_answers_nothing(at, cup):
    table = at(second_round(), f"{cup}hold ok")
    assert "Reveal now?" in table.words
    assert table.play("back").page == "changed-pool"
    assert table.play("hold ok\nchoose Reveal anyway").table.round.revealed
    assert pools(table) == ["3/2/0", "1/4/0", 6]


@pytest.mark.parametrize("answer", ["ok", "choose Another seat\nright\nchoose to Player 1"])
def test_undo_takes_back_an_answer_that_explained_both_cups(at, answer):
    table = at(second_round(), f"{SHORT}{HURT}")
    asked = table.viewer.campaign.table
    table.play(answer)
    assert table.table.has_confirmed(1) and table.table.has_confirmed(DIRECTOR)
    table.play("menu\nchoose Undo\nchoose Undo it")
    assert (table.viewer.campaign.table, table.page) == (asked, "changed-pool")
    assert "g6" not in table.words and "t6" not in table.words
    assert table.viewer.campaign.journal.undoable() is None
    assert pools(table.play("ok")) == ["3/2/1", "1/4/0", 5]
