"""A throw counts for the call that it was made for, and none goes without a word."""

from dataclasses import replace

import pytest

from kiosk.web.messages import Answer
from tests.kit import TWO_PLAYERS
from vision.reading import Problem

DUEL = "choose A full contest\nchoose Duellist\nchoose Guards\nchoose Physical\n"
TWO_EXCHANGES = "roll d12:7\nok\nroll d12:7\nok\nclear"


def test_a_late_photo_is_offered_to_its_sender_alone_who_may_use_it(playing):
    table = playing("contest", DUEL)
    call = table.phone(1).sent["roll"]
    told, screen = list(table.play(TWO_EXCHANGES).told), table.host.screen()
    assert table.photograph(1, "d12:11", call) is not Answer.TAKEN
    assert (table.told, table.host.screen()) == (told, screen)
    assert "d12:11" in table.phone(1).words and "d12:11" not in table.phone(0).words
    table.phone(1).choose("Use them")
    assert table.table.contest.die == 11 and "Uncounted" not in table.phone(1).sent["header"]


def test_a_late_photo_waits_on_a_tab_of_its_own_through_a_restart(playing, kiosk):
    table = playing("contest", DUEL)
    call = table.phone(1).sent["roll"]
    table.play(TWO_EXCHANGES).photograph(1, "d12:11", call)
    phone = kiosk().phone(1).choose("Uncounted")
    assert "d12:11" in phone.words
    assert "Uncounted" not in phone.choose("Discard").sent["header"]


def test_a_photo_counts_though_its_phone_has_opened_another_page(playing):
    table = playing("contest", DUEL)
    call = table.phone(1).sent["roll"]
    table.phone(1).choose("Sheet")
    assert table.photograph(1, "d12:11", call) is Answer.TAKEN
    assert table.table.contest.die == 11


def test_a_hand_from_a_voided_round_is_not_the_next_hand(kiosk):
    table = kiosk(TWO_PLAYERS + "roll g6 g3 g1 b4 b2")
    call = table.phone(2).sent["roll"]
    table.play("menu\nchoose Void\nchoose Void").photograph(2, "g5 g5 g2 g1 b3", call)
    assert table.table.round.hands == ()


@pytest.mark.parametrize(
    ("meanwhile", "said"),
    [
        (lambda table: table.play("clear\nroll d12:3"), "was never confirmed"),
        (lambda table: table.photograph(1, "d12:3"), "being checked do not count"),
    ],
)
def test_a_doubtful_throw_that_another_replaces_is_named(playing, meanwhile, said):
    table = playing("contest", DUEL)
    meanwhile(table.see(table.rig.reading("d12:9", Problem.VALUE)))
    assert table.table.contest.die == 3 and said in table.words


@pytest.mark.parametrize(
    ("game", "script", "dice", "problem", "doubt", "asks"),
    [
        ("contest", DUEL, "d12:9", Problem.UNEXPLAINED, None, False),
        ("contest", DUEL, "d12:9", Problem.GLARE, Problem.VALUE, True),
        ("contest", DUEL, "d12:9", Problem.HAND, None, True),
        ("contest", DUEL, "d12:9 d12:1", Problem.GLARE, None, True),
        ("dice", "", "d12:9", Problem.UNEXPLAINED, None, True),
        ("samsara", "choose Begin scene\nok", "g6 g3 g1 b4 b2", Problem.GLARE, None, False),
        ("samsara", "choose Begin scene\nok", "g6 g3 g1 b4 b2", Problem.LID, None, True),
        ("samsara", "menu\nchoose Places\nchoose Quick", "g6 b4", Problem.GLARE, None, True),
    ],
)
def test_sure_dice_that_are_just_those_called_for_need_no_confirming(
    playing, game, script, dice, problem, doubt, asks
):
    table = playing(game, script)
    table.see(replace(table.rig.reading(dice, doubt), picture_problems=frozenset({problem})))
    assert (table.page in ("check-roll", "doubt")) is asks
