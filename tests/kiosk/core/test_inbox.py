"""The Director's inbox, and the forms on a phone that fill it."""

from functools import partial

import pytest

from kiosk.sim.throws import SelfRoller
from rules.campaign import DIRECTOR
from rules.dice import Pool, Role
from rules.samsara.actions.characters import Atone, EarnDie
from tests.kit import Kiosk, example_kiosk
from tests.web import Stream


def test_requests_from_one_seat_queue_outlast_a_restart_and_are_answered_in_any_order(serve):
    table = serve().join(1, 2, DIRECTOR).tap(1, "Sheet")
    for deed in ("First", "Second", "Third"):
        assert table.fill(1, "Earn a good die", deed) == (204, "")
    assert table.fill(1, "Earn a good die", "Third")[1] == "That is already waiting for approval."
    tokens = table.tokens
    table.close()
    table = serve()
    table.tokens = tokens
    table.streams = {seat: Stream(table.phones.url, token) for seat, token in tokens.items()}
    assert table.sent(1, "requests").count("Waiting for approval") == 3
    assert table.sent(2, "requests") == ""
    director = table.tap(DIRECTOR, "Approve (3)").phone(DIRECTOR)
    director.tap(4), director.tap(1)
    assert [deed.text for deed in table.table.player(1).deeds][-1] == "Third"
    assert [each.status for each in table.viewer.campaign.requests.of(1)] == [
        "declined",
        "waiting",
        "approved",
    ]
    assert "Declined" in table.sent(1, "requests")
    table.tap(1, "Withdraw", "OK", "OK")
    assert (table.sent(1, "requests"), table.table.pool_of(1)) == ("", Pool(4, 2))


def test_approving_one_request_keeps_the_askers_others(tmp_path):
    table = example_kiosk("samsara", tmp_path)
    for text in ("Lied", "Stole"):
        table.viewer.do(EarnDie(1, Role.BAD, text))
    count = len(table.table.player(1).deeds)
    for index in (count - 2, count - 1):
        table.viewer.campaign.requests.ask(1, Atone(1, index))
    table.host.close()
    table = Kiosk(tmp_path).play("menu\nchoose Approvals\nchoose The next\nexpect Stole")
    table.play("choose Approve\nexpect Lied\nchoose Approve")
    assert [deed.role for deed in table.table.player(1).deeds[-2:]] == [Role.GOOD] * 2


def test_a_form_is_refused_in_words_and_sends_only_what_changed(serve):
    table = serve().join(1, DIRECTOR).tap(1, "Sheet")
    assert table.fill(1, "Name", "the monk") == (422, "Someone is already called the monk.")
    table.tap(DIRECTOR, "Menu", "Players", "The Courier", "Change the pool")
    send = partial(table.fill, DIRECTOR, "Save")
    assert "whole number" in send("3", "two", "0")[1]
    assert "the most in one roll is 30" in send("40", "2", "0")[1]
    assert send("-1", "2", "0")[0] == 422
    assert send("3", "2")[0] == 409
    table.viewer.do(EarnDie(1, Role.GOOD, "Meanwhile"))
    table.settle()
    assert send("3", " 2 ", "1") == (204, "")
    assert table.table.pool_of(1) == Pool(4, 2, 1)


def test_leaving_a_half_made_correction_at_the_kiosk_says_so(tmp_path):
    table = example_kiosk("samsara", tmp_path).play("choose Begin scene\nok\nroll g6 g3 g1 b4 b2")
    table.play("peek\nchoose Correct the dice\nok\nright\nok\nback\nexpect were not kept")


def test_two_changes_of_score_from_one_seat_both_count(tmp_path):
    table = example_kiosk("contest", tmp_path)
    before, phone = table.table.character(1).scores, table.phone(1).choose("Sheet")
    for sphere in ("STR", "INT"):
        phone.choose(sphere, "right", *["ok"] * 4)
    table.phone(DIRECTOR).choose("Approvals", "Approve", "Approve")
    assert sum(table.table.character(1).scores) == sum(before) + 2


def test_nothing_in_the_directors_menu_vanishes_when_a_round_begins(tmp_path):
    table = example_kiosk("samsara", tmp_path).play("choose Begin scene\nok")
    director = table.phone(DIRECTOR).choose("Menu")
    place = [each.label for each in director.view.choices].index("End the scene")
    roller, choosing = SelfRoller(), table.host.phones.guests.choosing
    assert not any(roller.inputs(table.viewer, now, choosing) for now in (0, 60, 120))
    assert roller.inputs(table.viewer, 180, [])
    table.play("roll g6 g3 g1 b4 b2")
    ending = director.view.choices[place]
    assert (ending.label, ending.act) == ("End the scene", None)


@pytest.mark.parametrize("answer", ["Approve", "Decline"])
def test_the_director_sees_that_an_answer_was_taken(playing, answer):
    table = playing("samsara")
    table.phone(1).choose("Sheet", "Earn a good die").tap("entry", "Mended the well")
    assert "Mended the well" in table.phone(DIRECTOR).choose("Approvals", answer).sent["notice"]


def test_an_approval_that_is_undone_is_not_left_standing(playing):
    table = playing("samsara")
    table.phone(1).choose("Sheet", "Earn a good die").tap("entry", "Mended the well")
    table.phone(DIRECTOR).choose("Approvals", "Approve", "Menu", "Undo", "Undo it")
    assert [each.status for each in table.viewer.campaign.requests.of(1)] == ["undone"]
