"""Rounds in which some or all bid with their own dice."""

import pytest

from kiosk.storage import chronicle
from rules.campaign import DIRECTOR
from rules.dice import Pool
from tests.kit import BID, BIDS_LOCKED, FIRST_HAND, TWO_PLAYERS, pixels

WOUNDED = (
    "ok\nchoose Another\nok 2\nright 2\nok\nchoose 4 good\nchoose Everyone\nchoose Begin\nok\n"
)
LOCKS_TEN = FIRST_HAND + "peek\nchoose g6 b4\nrelease\n"


def offered(table):
    return [choice.label for choice in table.viewer.screen().view.choices]


def test_a_round_with_no_visit_keeps_the_pools_and_the_story(kiosk):
    table = kiosk(TWO_PLAYERS + "hold ok\nseat 0\nseat 1\nok\nexpect to Player 1\nright")
    assert (table.table.pool_of(1), table.table.trouble) == (Pool(3, 2, 1), 3)
    story = chronicle.markdown(table.viewer.campaign.journal, False)
    assert "Director narrates." in story and "Player 1 takes a trouble die" in story
    assert kiosk().table == table.table


def test_five_buttons_alone_can_play_it(kiosk):
    table = kiosk(TWO_PLAYERS + "ok\nchoose Reveal now\nchoose Player 2\nexpect Player 2 narrates")
    table.play("ok\nchoose Pushed on the table\nchoose Player 1\nright")
    assert (table.table.round_number, table.table.pool_of(1)) == (2, Pool(3, 2, 1))


def test_only_those_who_can_have_won_are_offered(kiosk):
    table = kiosk(TWO_PLAYERS + LOCKS_TEN + "roll g1 g1 g1 g2 b2\n" + BID + "hold ok")
    assert offered(table) == ["Player 1", "Director"]
    assert "Player 2 cannot have won" in table.play("seat 2").words


def test_equal_totals_share_and_a_slip_is_put_right(kiosk):
    table = kiosk(
        TWO_PLAYERS + "hold ok\nseat 0\nok\nchoose Another narrator\nchoose Player 1 narr"
    )
    table.play("ok\nchoose Another narrator\nchoose Player 2 shares")
    assert "Player 1 and Player 2 share the narration" in table.words


def test_the_director_cannot_give_more_than_the_spare_dice(kiosk):
    table = kiosk(TWO_PLAYERS + "hold ok\nseat 0\n" + "seat 0\nseat 1\n" * 3)
    assert "no spare die" in table.words
    assert len(table.table.round.wounds) == 2


def test_only_a_player_who_could_succumb_is_asked_about_it(kiosk):
    table = kiosk(WOUNDED + "hold ok\nseat 2\nright")
    assert offered(table) == ["Nobody", "Player 1"]
    table.play("seat 1\nchoose That is all\nexpect Player 1 succumbs")
    assert table.table.conflict == [2, 0]


def test_leaving_a_forced_hand_unlocked_is_no_way_out(kiosk):
    table = kiosk(WOUNDED + "roll g1 g1 g1 b1 b1 t6 t6\nhold ok\nexpect Still choosing: Player 1")
    table.play("choose Reveal anyway\nseat 1\nright\nok")
    assert table.table.player(1).succumbed


def test_the_reveal_says_that_a_forced_bid_means_succumbing(kiosk):
    table = kiosk(WOUNDED + "roll g1 g1 g1 b1 b1 t6 t6\n" + BID + "hold ok\nseat 1")
    assert "Player 1 succumbs as this round ends" in table.words


def test_a_push_from_the_kiosk_can_be_answered_at_the_table(kiosk):
    table = kiosk(TWO_PLAYERS + "roll t6 t6 t5 t2\n" + BID + "hold ok\nseat 0\nseat 0\nseat 1")
    table.play(BID + "expect Player 1 or Player 2 may counter\nseat 2\nok\nchoose End the round")
    assert (table.table.trouble, table.table.pool_of(1)) == (4, Pool(3, 2))


def test_a_reveal_can_be_undone_only_if_it_showed_nothing(kiosk):
    assert kiosk(TWO_PLAYERS + "hold ok\nmenu\nchoose Undo\nchoose Undo it").page == "roll"
    kiosk(TWO_PLAYERS + LOCKS_TEN + "hold ok\nmenu\nchoose Undo\nexpect Undo stops", "shown")


def test_a_short_press_of_ok_reveals_nothing(kiosk):
    assert kiosk(TWO_PLAYERS + LOCKS_TEN + "ok\nwait 3").page == "options"


def test_the_director_counts_the_trouble_dice_without_bidding_or_showing_them(kiosk):
    pictures = []
    for hand in ("t1 t2 t3", "t6 t6 t5"):
        table = kiosk(TWO_PLAYERS + f"menu\nchoose Count the trouble\nroll {hand}", hand)
        assert "4 expected, 3 seen" in table.words
        pictures.append(pixels(table.viewer.screen()))
        table.play("choose Accept 3")
        assert (table.table.trouble, table.table.round.hands) == (3, ())
    assert pictures[0] == pictures[1]


@pytest.mark.parametrize(("skip", "frames"), [("wait 2", 10), ("left", 2)])
def test_the_bids_turn_over_one_by_one_unless_a_press_skips_it(kiosk, skip, frames):
    table, shown = kiosk(BIDS_LOCKED + "wait 1"), []
    table.on_screen = lambda screen: shown.append(screen.progress)
    table.play(f"ok\n{skip}\nok\nback")
    assert shown == sorted(shown) and (shown[0], shown[-1]) == (0, 1)
    assert len(set(shown)) >= frames


@pytest.mark.parametrize("by_photo", [True, False])
def test_the_directors_phone_counts_the_trouble_dice_without_bidding(kiosk, by_photo):
    table = kiosk(TWO_PLAYERS)
    phone = table.phone(DIRECTOR).choose("Menu", "Count the trouble")
    assert table.page == "lent" and "not secret" not in table.words
    if by_photo:
        table.photograph(DIRECTOR, "t6 t6 t5")
    else:
        table.play("roll t6 t6 t5")
    assert "4 expected, 3 seen" in phone.words
    assert "t6" not in phone.words + table.words and "Look again" not in phone.words
    phone.choose("Accept 3")
    assert (table.table.trouble, table.table.round.hands, table.page) == (3, (), "roll")
