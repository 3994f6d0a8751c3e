import pytest

from kiosk.signals import Button, Press, Tap
from rules.dice import Pool, spell
from tests.kit import BID, BIDS_LOCKED, FIRST_HAND, TWO_PLAYERS
from vision.reading import Problem


def test_an_ordinary_turn_is_two_presses(kiosk):
    table = kiosk(TWO_PLAYERS + "expect Player 1: 3 white, 2 black\n" + FIRST_HAND)
    table.host.handle(Press(Button.PEEK))
    assert "Mixed 10" in table.words
    table.host.handle(Press(Button.OK))
    assert table.table.hand_of(1).bid
    assert "Player 2: 4 white, 1 black" in table.words
    assert table.tones == [1]


def test_a_bid_is_never_locked_unseen(kiosk):
    table = kiosk(TWO_PLAYERS + FIRST_HAND + "ok 5\npeek\nrelease\nok")
    assert table.table.hand_of(1).bid is None


def test_any_split_and_a_pool_set_by_the_first_roll(kiosk):
    table = kiosk(
        "ok\nchoose Another split\nleft\nok 2\nright 2\nok\nchoose Set by\nchoose Everyone\n"
        "choose Begin\nok"
    )
    table.play("right\nroll g1 g2 b3 b4 b5\npeek\nchoose My pool is 2/3/0")
    assert [player.pool for player in table.table.players] == [Pool(2, 2, 2), Pool(2, 3)]
    assert table.page == "bids"


def test_eight_players_and_no_more(kiosk):
    table = kiosk(
        "ok\n"
        + "choose 4 good\n" * 8
        + "expect The table is full\nok\nchoose Begin\nexpect Usually 16 to 24\nok"
    )
    assert (len(table.table.conflict), table.table.trouble) == (9, 16)


def test_a_short_roll_is_named_then_corrected_and_marked(kiosk):
    table = kiosk(TWO_PLAYERS + "roll g6 g3 b4 b2\nexpect 5 expected, 4 seen")
    table.play("peek\nchoose Correct it\nchoose Add\nchoose g5\nchoose b2\nchoose b1\nchoose Done")
    assert (spell(table.table.hand_of(1).dice), table.page) == ("g6 g5 b4 g3 b1", "bids")
    table.play("ok\nrelease\nok\nchoose Sit out\nroll t1 t1 t1 t1\n" + BID + "ok\nexpect corrected")


def test_wrong_colours_are_named(kiosk):
    assert (
        "3 white, 2 black expected; 4 white, 1 black seen"
        in kiosk(TWO_PLAYERS + "roll g6 g3 g1 g4 b2").words
    )


def test_a_doubtful_reading_waits_to_be_confirmed(kiosk):
    table = kiosk(TWO_PLAYERS)
    table.see(table.rig.reading("g6 g3 g1 b4 b2", Problem.COCKED)).play(
        "expect A die is cocked\npeek"
    )
    assert len(table.viewer.screen().view.picture.rings) == 5
    table.play("choose These are right")
    assert (table.page, table.table.hand_of(1).marks) == ("bids", ())


def test_a_second_look_is_marked_only_if_the_dice_changed(kiosk):
    table = kiosk(TWO_PLAYERS + FIRST_HAND + "peek\nchoose Look again\nrelease")
    assert table.table.hand_of(1).marks == ()
    table.play("roll g6 g6 g6 b6 b6")
    assert spell(table.table.hand_of(1).dice) == "g6 b4 g3 b2 g1"
    table.play("peek\nchoose Look again")
    assert table.table.hand_of(1).marks == ("changed on a second look",)


def test_entering_by_hand_with_buttons_or_digits(kiosk):
    table = kiosk(
        TWO_PLAYERS + "ok\nchoose Enter by hand\npeek\nchoose g6\nchoose g1\nback\ntype 5432\nok"
    )
    hand = table.table.hand_of(1)
    assert (spell(hand.dice), hand.marks) == ("g6 g5 g4 b3 b2", ("typed",))


def test_one_roll_never_counts_for_two(kiosk):
    table = kiosk("ok\nchoose 3 good\nok\nchoose Everyone\nchoose Begin\nok\n" + FIRST_HAND + BID)
    table.play(
        "expect Take the last dice out\nok\nchoose Read the tray now\n"
        "expect already read for Player 1"
    )
    assert table.table.hand_of(2) is None


def test_dice_that_come_early_wait_for_their_turn(kiosk):
    table = kiosk(TWO_PLAYERS + FIRST_HAND + "roll g5 g5 g2 g1 b3\npeek\nok")
    assert table.table.has_confirmed(2)
    assert table.page == "peek"  # the Peek that is still held was Player 1's


def test_someone_else_can_go_first_and_a_bid_can_be_reopened(kiosk):
    table = kiosk(
        TWO_PLAYERS + "right\nroll g5 g5 g2 g1 b3\n" + BID + "expect Player 1:\nright\nok"
    )
    assert table.play("choose Reopen").table.hand_of(2).bid is None
    table.play("peek\nchoose Another pair\nchoose g2 g1")
    assert spell(table.table.hand_of(2).bid) == "g2 g1"


def test_the_director_accepts_a_new_trouble_count(kiosk):
    table = kiosk(
        TWO_PLAYERS + "left\nroll t1 t2 t3\nexpect 4 expected, 3 seen\npeek\nchoose Accept 3 dice"
    )
    assert (table.table.trouble, table.page) == (3, "bids")


def test_pushes_by_buttons_say_which_die_to_hand_over(kiosk):
    table = kiosk(BIDS_LOCKED + "expect All bids are locked\nok\nexpect Director narrates\nok")
    table.play(
        "choose Director pushes\nchoose At Player 1\npeek\nchoose t5\nrelease\n"
        "choose Player 1 counters\npeek"
    )
    assert "None of your spare dice beats 5" in table.words
    assert "One trouble die cannot make Player 1 succumb" in table.words
    table.play("choose Pass\nrelease\nchoose No answer\nexpect hand the red 5 to Player 1")
    table.play(
        "choose Director pushes\nchoose At Player 1\npeek\nchoose t2\nrelease\n"
        "choose Player 2 counters\npeek"
    )
    assert "cheapest counter is the 3" in table.words
    assert "succumb next round goes from 0% to 9%" in table.words
    table.play("ok\nrelease\nchoose No answer\nchoose End the round\nok\nexpect Round 2")
    assert (table.table.pool_of(1), table.table.trouble) == (Pool(3, 2, 1), 3)


def test_pushes_on_the_table_then_the_end_of_the_scene(kiosk):
    table = kiosk(
        BIDS_LOCKED + "ok 2\nchoose Pushed on the table\nchoose Player 2\nexpect to Player 2"
    )
    table.play("choose End the round\nok\nmenu\nchoose End the scene\nexpect Begin scene 2")
    assert table.table.pool_of(2) == Pool(4, 1, 1)


def test_undo_is_public_and_stops_at_a_roll_or_a_reveal(kiosk):
    table = kiosk(BIDS_LOCKED + "menu\nchoose Undo\nchoose Undo it")
    assert (table.told[-1], table.table.hand_of(0).bid) == ("Undone: Director locks a bid.", None)
    table.play(
        "menu\nchoose Undo\nexpect Undo stops\nback\n"
        + BID
        + "ok\nmenu\nchoose Undo\nexpect Undo stops"
    )
    table.play("choose Void\nchoose Void the round\nexpect Player 1: 3 white")
    table.play("menu\nchoose History\nexpect (undone) Director locks a bid\nexpect voids round 1")


def test_the_game_resumes_where_it_stopped(kiosk):
    before = kiosk(
        BIDS_LOCKED + "ok 2\nchoose Director pushes\nchoose At Player 2\npeek\nok\nrelease"
    )
    after = kiosk("expect Director narrates\nok\nexpect Player 2 takes it")
    assert after.table == before.table


def test_the_directors_code_guards_secrets_rerolls_undo_and_export(kiosk):
    code = "left\nok\nright\nok\n"
    table = kiosk(
        TWO_PLAYERS
        + f"menu\nchoose Director's code\nok\n{code}{code}expect code is set\nback\n"
        + FIRST_HAND
    )
    routes = [
        "peek\nchoose Look again\nrelease",
        "menu\nchoose Director's secrets",
        "menu\nchoose Campaigns\nchoose Save its",
    ]
    for route in [*routes, f"menu\nback\n{BID}menu\nchoose Undo"]:
        assert table.play(route).page == "code"
        table.play("ok 4\nexpect not the Director's code")
    table.play(f"ok\n{code}choose Undo it")
    assert table.table.hand_of(1).bid is None


def test_tap_to_show_times_out(kiosk):
    table = kiosk(
        TWO_PLAYERS + FIRST_HAND + "peek\nrelease\nwait 2",
        settings='[display]\npeek = "Tap"\npeek_seconds = 3',
    )
    assert table.play("right\nwait 2").page == "bids"
    assert table.play("wait 2").page == "peek"


def test_touch_alone_can_bid_but_not_by_one_stray_tap(kiosk):
    table = kiosk(TWO_PLAYERS + FIRST_HAND)
    for target in (Button.PEEK, 0):
        table.host.handle(Tap(target))
    assert table.table.hand_of(1).bid is None
    table.host.handle(Tap(0))
    assert spell(table.table.hand_of(1).bid) == "g6 g3"


def test_house_rules_wait_for_the_next_round(kiosk):
    kiosk(TWO_PLAYERS + FIRST_HAND)
    table = kiosk(settings='[house]\ntied_bids = "director"')
    assert table.table.house.tied_bids == "players"
    assert table.play("menu\nchoose Void\nchoose Void").table.house.tied_bids == "director"


@pytest.mark.parametrize("last_step", ["", BID, BID + "right 2\n"])
def test_holding_back_opens_the_menu_at_any_time(kiosk, last_step):
    assert kiosk(TWO_PLAYERS + FIRST_HAND + last_step + "peek\nmenu").page == "menu"
