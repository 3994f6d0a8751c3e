"""Secret rolls stay secret until the game master ends them."""

import pytest

from kiosk.web.messages import Answer
from rules.campaign import DIRECTOR
from vision.reading import Problem

BEGIN = "choose Secret rolls\n"


@pytest.fixture
def table(playing):
    table = playing("dice")
    table.host.phones.sharing.renew()
    return table


def public_rolls(table):
    journal = table.viewer.campaign.journal
    told = [line for entry in journal.history() for line in entry.told]
    assert len(table.host.phones.sharing.log.after(0)) == len(told)
    return told


def test_the_mode_outlasts_the_menu_and_a_restart_and_ends_with_back(table, kiosk):
    table.play(BEGIN + "roll d20:3\nclear\nmenu\nback\nroll d20:2\nclear")
    table = kiosk("roll d20:19\npeek\nexpect Total 19\nrelease\nclear")
    assert public_rolls(table) == []
    assert public_rolls(table.play("back\nroll d20:5")) == ["The table rolls d20: 5."]


def test_each_of_its_pages_says_secret(table):
    for script in (BEGIN, "peek", "roll d20:3", "choose Choose a roll\nchoose Ambush", "release"):
        titles = table.play(script).host.screen().view.title, table.phone(DIRECTOR).view.title
        assert all("Secret" in each for each in titles), script


def test_one_back_too_many_does_not_end_it(table):
    table.play(BEGIN + "peek\nchoose Choose a roll\nrelease\nback 2\nroll d20:2")
    assert public_rolls(table) == []


def test_the_code_guards_its_end(table):
    table.play(BEGIN).folder.code.set(["left"] * 4)
    assert public_rolls(table.play("back\nok 4\nroll d20:2\nclear")) == []
    assert public_rolls(table.play("back\nleft 4\nroll d20:2"))


def test_a_throw_left_waiting_in_the_tray_is_not_offered_afterwards(table):
    table.play(BEGIN + "menu\nroll d20:2\nchoose End secret rolls")
    assert "Read the dice" not in table.words and public_rolls(table) == []


def test_a_secret_roll_from_a_phone_is_thrown_at_the_kiosk_and_shown_on_the_phone_alone(table):
    table.phone(DIRECTOR).choose("Secret rolls", "Choose a roll", "Ambush")
    table.play("roll d20:11\npeek")
    assert "Total 17" in table.phone(DIRECTOR).words
    assert "17" not in table.words + table.phone(1).words and table.told == []
    table.play("release\nmenu\nchoose History with secret\npeek\nexpect Ambush (d20+6): 17")


@pytest.mark.parametrize(
    "pages",
    [
        ["Now"],
        ["Menu"],
        ["Choose a roll", "Write a roll"],
        ["Choose a roll", "Ambush", "The odds"],
        ["Enter by hand"],
    ],
)
def test_no_throw_is_public_wherever_the_game_masters_phone_has_got_to(table, pages):
    table.phone(DIRECTOR).choose("Secret rolls", *pages)
    table.play("roll d20:13\nexpect For Game master alone\nclear")
    table.phone(DIRECTOR).choose("Now", "End secret rolls")
    assert public_rolls(table.play("roll d20:4")) == ["The table rolls d20: 4."]


@pytest.mark.parametrize(
    "taking_back", ["back\nback\nroll d20:2", "choose Open the tray\nchoose Open the tray"]
)
def test_a_photo_stays_secret_though_the_tray_is_taken_back_meanwhile(table, taking_back):
    call = table.phone(DIRECTOR).choose("Secret rolls").sent["roll"]
    table.play(taking_back)
    assert table.photograph(DIRECTOR, "d20:7", call) is Answer.TAKEN
    assert "Total 7" in table.phone(DIRECTOR).words and public_rolls(table) == []


def test_a_photo_that_comes_after_the_end_is_shown_to_the_game_master_alone(table):
    call = table.play(BEGIN).phone(DIRECTOR).sent["roll"]
    table.play("back").photograph(DIRECTOR, "d20:7", call)
    assert "d20:7" in table.phone(DIRECTOR).words and public_rolls(table) == []


def test_a_doubtful_throw_is_checked_on_the_phone_and_leaves_the_kiosk_as_it_was(table):
    phone = table.phone(DIRECTOR).choose("Secret rolls")
    before = table.host.screen()
    assert table.see(table.rig.reading("d20:6", Problem.VALUE)).host.screen() == before
    phone.choose("Check the uncounted throw", "These are right")
    assert "Total 6" in phone.words and public_rolls(table) == []


def test_a_public_throw_that_is_being_checked_neither_takes_nor_rereads_a_secret_one(table):
    table.see(table.rig.reading("d8:2", Problem.VALUE))
    phone = table.phone(DIRECTOR).choose("Secret rolls")
    table.play("clear\nroll d20:13")
    assert "Total 13" in phone.words
    assert "Look again" not in table.words
    assert public_rolls(table.play("choose These are right")) == ["The table rolls d8: 2."]


def test_a_phone_that_may_not_roll_is_sent_to_the_kiosk_for_secret_rolls(table):
    table.host.phones.switch("photos", False)
    assert "make secret rolls on the kiosk" in table.phone(DIRECTOR).choose("Secret rolls").words


def test_a_roll_is_secret_though_the_phone_listed_it_before_the_kiosk_began_them(table):
    phone = table.phone(DIRECTOR).choose("Choose a roll")
    table.play(BEGIN)
    phone.choose("Ambush")
    table.play("roll d20:11")
    assert "Total 17" in phone.words and public_rolls(table) == []


def test_a_secret_photo_is_not_hidden_by_the_check_of_a_public_one(table):
    table.photograph(DIRECTOR, "d20:6", doubt=Problem.VALUE)
    assert table.play(BEGIN).photograph(DIRECTOR, "d20:17") is Answer.TAKEN
    phone = table.phone(DIRECTOR)
    assert "Total 17" in phone.words and public_rolls(table) == []
    phone.choose("End secret rolls", "Uncounted", "These are right")
    assert public_rolls(table) == ["Game master rolls d20: 6 (photo)."]


def test_a_ready_made_roll_is_secret_though_it_was_listed_beforehand(table):
    phone = table.phone(DIRECTOR).choose("Ready-made rolls", "One d20")
    table.play(BEGIN)
    phone.choose("ok")
    table.play("roll d20:11")
    assert "Total 14" in phone.words and public_rolls(table) == []
