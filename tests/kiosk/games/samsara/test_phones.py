"""What Samsara's phones and table view say, and let their owners do."""

import pytest

from kiosk.signals import PicoState
from rules.campaign import DIRECTOR
from rules.samsara.actions.pushing import Push
from tests.games import die, play, revealed, scene
from tests.kit import BID, FIRST_HAND, TWO_PLAYERS

HANDS = "g6 g4 g2: g4 g2", "g6 g5 g1: g6 g5", "t6 t6 t5 t3: t6 t5"
AT_THE_TABLE = TWO_PLAYERS + "hold ok\nchoose Player 1\n"


def after(*moves):
    return play(revealed(scene(["3/0", "3/0"], 4), *HANDS), *moves)


def labels(phone):
    return [choice.label for choice in phone.view.choices]


def board(table):
    return table.viewer.pages.board(table.viewer)


def test_a_six_needs_no_answer(at):
    table = at(after())
    table.phone(DIRECTOR).choose("Push a die", "At Player 1").tap(0)
    assert (table.table.round.exchange, len(table.table.round.wounds)) == (None, 1)


def test_a_push_stands_once_everyone_has_passed(at):
    table = at(after(Push(DIRECTOR, die("t3"))))
    table.phone(2).choose("Pass")
    assert table.table.round.exchange and labels(table.phone(2)) == []
    assert "Player 2" not in table.phone(2).view.headline
    table.phone(1).choose("Pass")
    assert table.table.round.exchange is None


def test_a_target_can_leave_the_counter_to_an_ally(at):
    table = at(after(Push(DIRECTOR, die("t3"), 2)))
    table.phone(2).choose("Pass")
    assert table.phone(1).view.seat == 1
    table.phone(1).tap(0)
    assert (table.table.hand_of(1).pushed, table.table.round.wounds) == ((die("g6"),), ())


def test_a_phone_on_another_page_is_told_when_the_table_waits_for_it(at):
    table = at(after())
    one, two = (table.phone(seat).choose("Sheet") for seat in (1, 2))
    assert "your-move" not in one.sent["header"]
    table.phone(DIRECTOR).choose("Push a die", "At Player 1").tap(1)
    assert ["your-move" in each.sent["header"] for each in (one, two)] == [True, False]


def test_a_second_tap_on_damage_asks_first_and_the_director_sees_the_report(kiosk):
    table = kiosk(AT_THE_TABLE)
    phone = table.phone(2)
    phone.tap(0)
    assert phone.sent["notice"] and "Player 2" in table.phone(DIRECTOR).view.warning
    phone.tap(0)
    assert len(table.table.round.wounds) == 1
    phone.choose("Yes")
    assert len(table.table.round.wounds) == 2


def test_the_directors_phone_shares_the_narration_and_tests_the_dice(kiosk):
    table = kiosk(AT_THE_TABLE)
    phone = table.phone(DIRECTOR).choose("Another narrator", "Player 2 shares")
    assert table.table.round.narrators == (1, 2)
    assert phone.choose("Menu", "Are my dice fair").view.name == "fairness"


@pytest.mark.parametrize("script", ["hold ok", "hold ok\nok", "hold ok\nok 2"])
def test_no_page_speaks_of_buttons_that_are_not_there(kiosk, script):
    table = kiosk(TWO_PLAYERS + script)
    assert "button" not in table.words
    table.host.handle(PicoState("/dev/ttyACM0"))
    assert ("button" in table.words) == (table.page != "reveal")
    for seat in (DIRECTOR, 1):
        assert (
            "button." not in table.phone(seat).words and "OK" not in table.phone(seat).sent["page"]
        )


def test_no_tap_on_a_bidding_hand_changes_it_and_a_phantom_die_can_be_removed(kiosk):
    table = kiosk(TWO_PLAYERS + FIRST_HAND)
    assert {len(pick.dice) for pick in table.phone(1).view.picks} == {2}
    table.photograph(2, "g6 g5 g4 g3 b2 b1")
    picks = table.phone(2).view.picks
    at = max(at for at, pick in enumerate(picks) if pick.choice.label == "Remove")
    table.phone(2).tap(f"pick{at}")
    assert table.table.has_confirmed(2) and len(table.table.hand_of(2).dice) == 5


def test_a_link_is_rated_in_one_tap(playing):
    table = playing("samsara")
    phone = table.phone(DIRECTOR)
    phone.choose("Menu", "Director's secrets", "Trust map", "Ferryman", "Links", "2")
    assert table.table.network.rating("Ferryman", "Salt Guild") == 2


def test_the_summary_goes_as_soon_as_anything_else_happens(kiosk):
    table = kiosk(AT_THE_TABLE + "right")
    assert board(table).name == "round-over"
    assert board(table.play("ok\nchoose Add a player\nhold ok")).name != "round-over"


def test_nobody_is_told_to_roll_again_when_no_player_is_left(at):
    table = at(revealed(scene(["2/0/2"], 3), "g1 g1 t6 t5: t6 t5", "t6 t5 t4: t6 t5"), "right")
    assert board(table).name == "round-over" and "again" not in board(table).prompt


def test_the_directors_phone_sits_a_player_out_for_one_round(kiosk):
    table = kiosk(TWO_PLAYERS + FIRST_HAND)
    director = table.phone(DIRECTOR).choose("Menu", "Who is in this round")
    assert labels(director) == ["Player 1", "Player 2 sits out"]
    director.choose("Player 2 sits out")
    assert table.phone(2).view.headline == "You are out this round"
    director.choose("Who is in this round", "Player 2 joins in")
    assert 2 in table.table.conflict
    director.choose("Who is in this round", "Player 2 sits out")
    table.play(BID + "clear\nhold ok\nwait 5\nchoose Player 1\nright")
    assert (table.table.round_number, 2 in table.table.conflict) == (2, True)
