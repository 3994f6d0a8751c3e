"""Whose cup it is, and the slips that must never cost a hand or a round."""

import pytest

from kiosk.devices.doubling import Doubling
from kiosk.signals import Button, Press, Tap
from rules.dice import spell
from tests.kit import BID, BIDS_LOCKED, FIRST_HAND, TWO_PLAYERS, pixels
from vision.reading import Problem

UNLIKE = "ok\nchoose 3 good\nchoose 1 good\nchoose Everyone\nchoose Begin\nok\n"
ALIKE = "ok\nchoose 3 good\nok\nchoose Everyone\nchoose Begin\nok\n"
LAST_BIDDER = BIDS_LOCKED.rpartition("peek")[0]


def holders(table):
    return [hand.seat for hand in table.table.round.hands]


def with_mark(table, cup, dice):
    return table.play(f"cup {cup or 'none'}\nroll {dice}")


@pytest.mark.parametrize(
    ("script", "seat"),
    [
        (UNLIKE + "roll g6 b5 b4 b2 b1", 2),
        (UNLIKE + "roll t1 t2 t3", 0),
        (UNLIKE + "seat 0\nroll g6 b5 b4 b2 b1", 2),
        (ALIKE + FIRST_HAND, 1),
        (ALIKE + "seat 2\n" + FIRST_HAND, 2),
        (ALIKE + "menu\n" + FIRST_HAND + "right\nmenu\nback", 1),
    ],
)
def test_a_cup_is_known_by_a_button_or_its_pool_and_last_by_the_turn(kiosk, script, seat):
    table = kiosk(script)
    assert holders(table) == [seat]
    assert table.play("peek").viewer.screen().private_to == table.viewer.seats[seat]


def test_a_mark_outranks_the_turn(kiosk):
    assert holders(with_mark(kiosk(ALIKE), 2, "g6 g3 g1 b4 b2")) == [2]


@pytest.mark.parametrize(
    ("script", "cup"), [(ALIKE + "seat 1", 2), (UNLIKE + "seat 2", None), (UNLIKE, 2)]
)
def test_signs_that_disagree_are_asked_about_in_public_with_no_value_shown(kiosk, script, cup):
    pictures = []
    for dice in ("g6 g3 g1 b4 b2", "g1 g1 g5 b6 b6"):
        table = with_mark(kiosk(script, dice), cup, dice)
        assert (table.page, holders(table)) == ("whose-dice", [])
        pictures.append(pixels(table.viewer.screen()))
    assert pictures[0] == pictures[1]
    assert holders(table.play("seat 1")) == [1]


def test_a_doubtful_reading_is_not_given_away_by_its_colours(kiosk):
    table = kiosk(TWO_PLAYERS)
    assert table.see(table.rig.reading("g6 g3 g1 g4 b2", Problem.COLOUR)).page == "whose-dice"


def test_a_cup_that_comes_twice_is_shown_to_nobody_but_its_owner(kiosk):
    table, viewed = kiosk(UNLIKE), set()
    table.on_screen = lambda screen: viewed.add(screen.private_to)
    roll = "roll g6 b5 b4 b2 b1\n"
    table.play(f"{roll}right\nclear\n{roll}peek\nok\nrelease\nclear\npeek")
    assert (viewed, holders(table), table.table.hand_of(2).marks) == ({"", "Player 2"}, [2], ())


def test_a_cup_seen_again_belongs_to_whoever_it_was_first_read_for(kiosk):
    table = kiosk(ALIKE)
    cup = table.rig.reading("g6 g3 g1 b4 b2")
    table.see(cup).play("clear\nseat 2").see(cup).play("expect already read for Player 1\npeek")
    assert (holders(table), table.viewer.screen().private_to) == ([1], "Player 1")


def test_not_my_dice_gives_them_to_their_owner_unseen_and_unmarked(kiosk):
    table, viewed = kiosk(ALIKE + FIRST_HAND), set()
    table.on_screen = lambda screen: viewed.add(screen.private_to)
    table.play("ok\nchoose Player 2\n" + BID + "roll g5 g5 g5 b1 b1")
    hands = {hand.seat: (spell(hand.dice), hand.marks) for hand in table.table.round.hands}
    assert hands == {2: ("g6 b4 g3 b2 g1", ()), 1: ("g5 g5 g5 b1 b1", ())}
    assert viewed == {"", "Player 2"}


def test_two_cups_that_were_mixed_up_are_swapped(kiosk):
    table = kiosk(ALIKE + FIRST_HAND + "seat 2\nroll g5 g5 g5 b1 b1\nok\nchoose Player 1")
    assert spell(table.table.hand_of(1).dice) == "g5 g5 g5 b1 b1"
    assert spell(table.table.hand_of(2).dice) == "g6 b4 g3 b2 g1"


@pytest.mark.parametrize(
    ("peek", "slip"),
    [("hold", "peek\nok 2"), ("hold", "peek\nok\nok"), ("tap", "peek\nrelease\nok 2")],
)
def test_the_last_bidders_extra_ok_does_not_reveal(kiosk, peek, slip):
    table = kiosk(LAST_BIDDER + slip, settings=f'[display]\npeek = "{peek}"')
    assert (bool(table.table.hand_of(0).bid), table.page) == (True, "ready")
    assert table.play("release\nok").page == "reveal"


def test_a_doubled_ok_does_not_push_a_die(kiosk):
    table = kiosk(BIDS_LOCKED + "ok 2\nchoose Director pushes\nchoose At Player 1\npeek")
    table.host.handle(Press(Button.OK, doubled=True))
    assert table.table.round.exchange is None


def test_a_press_is_doubled_only_if_it_closely_follows_its_like():
    doubling, ok = Doubling(), Press(Button.OK)
    presses = [(ok, 1), (ok, 1.2), (ok, 2), (Press(Button.LEFT), 2.1), (Tap(1), 2.2), (Tap(0), 2.3)]
    doubled = [doubling.marked(press, now).doubled for press, now in presses]
    assert doubled == [False, True, False, False, False, True]


def test_a_stray_ok_and_a_seats_button_never_swap_two_hands(kiosk):
    table = kiosk(ALIKE + FIRST_HAND + "seat 2\nroll g5 g5 g5 b1 b1\nok\nseat 1")
    assert (spell(table.table.hand_of(1).dice), table.page) == ("g6 b4 g3 b2 g1", "peek")
    assert "No other waiting seat" in kiosk(UNLIKE + FIRST_HAND + "ok", "unlike").words


def test_a_button_pressed_after_the_cup_asks_whose_it_is(kiosk):
    table = kiosk(ALIKE + FIRST_HAND + "seat 2\nexpect Whose dice are they\nseat 2")
    assert holders(table) == [2]


def test_a_cup_is_still_known_after_a_restart(kiosk):
    kiosk(ALIKE + FIRST_HAND + BID)
    assert holders(kiosk(FIRST_HAND + "expect already read for Player 1")) == [1]


def test_a_pool_that_came_from_another_seats_cup_goes_with_it(kiosk):
    table = kiosk("ok\nchoose Set by\nok\nchoose Everyone\nchoose Begin\nok\n" + FIRST_HAND + BID)
    table.play("ok\nchoose Player 2")
    assert (holders(table), table.table.pool_of(1)) == ([2], None)


def test_a_round_ended_by_one_press_can_be_undone_though_a_cup_came_early(kiosk):
    table = kiosk(ALIKE + "hold ok\nseat 0\n" + FIRST_HAND + "right 2\nexpect Player 1: 3 white")
    assert table.play("menu\nchoose Undo\nchoose Undo it").page == "reveal"


def test_holding_ok_reveals_from_any_seats_screen(kiosk):
    table = kiosk(ALIKE + FIRST_HAND + BID + "seat 1\nhold ok")
    assert (table.page, bool(table.table.hand_of(1).bid)) == ("who-narrates", True)


def test_a_short_roll_names_the_missing_colour(kiosk):
    kiosk(TWO_PLAYERS + "roll g6 g3 g1 b4\nexpect 5 expected, 4 seen. Missing: 1 black.")


@pytest.mark.parametrize(
    ("route", "told"),
    [
        ("choose Players\nok\nchoose Name", "Player 1 is now Ravi."),
        ("choose Campaigns\nchoose Rename", "The campaign is now called Ravi."),
    ],
)
def test_typing_replaces_a_default_name(kiosk, route, told):
    assert kiosk(TWO_PLAYERS + f"menu\n{route}\ntype Ravi\nok").told[-1] == told
