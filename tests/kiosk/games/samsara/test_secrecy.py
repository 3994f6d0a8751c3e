import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kiosk.storage import chronicle, exchange
from tests.kit import BID, BIDS_LOCKED, FIRST_HAND, TWO_PLAYERS, Kiosk, pixels

MAP = "menu\nchoose Director's secrets\npeek\nchoose Trust map\n"
low = st.integers(1, 4)


def seen_by_others(table, owner):
    """Every distinct picture, less those that only the owner is shown."""
    seen = []

    def watch(screen):
        if screen.private_to != owner and (not seen or screen != seen[-1]):
            seen.append(screen)

    table.on_screen = watch
    return seen


def records(table):
    journal = table.viewer.campaign.journal
    story = chronicle.markdown(journal, False)
    undo = journal.undoable()
    return (
        table.told,
        undo and undo.label,
        journal.history(),
        exchange.export(journal, False),
        story,
    )


@settings(max_examples=4)
@given(st.lists(st.tuples(low, low, low), min_size=2, max_size=2, unique=True))
def test_games_that_differ_in_hidden_dice_look_the_same_to_everyone_else(tmp_path_factory, spares):
    games = []
    for a, b, c in spares:
        table = Kiosk(tmp_path_factory.mktemp("game"))
        seen = seen_by_others(table.play(TWO_PLAYERS), "Player 1")
        table.play(
            f"roll g6 b6 g{a} g{b} b{c}\npeek\nchoose g6 b6\nrelease\nroll g5 g5 g2 g1 b3\n{BID}"
        )
        table.play(
            "roll t6 t6 t5 t2\npeek\nchoose t6 t6\nrelease\nok 2\nchoose Director pushes\n"
            "choose At Player 1"
        )
        table.play(
            "peek\nchoose t2\nrelease\nchoose Player 1 counters\npeek\nchoose Pass\nrelease\n"
            "choose No answer"
        )
        table.play("choose End the round\nok\nmenu\nchoose History")
        games.append(([pixels(screen) for screen in seen], records(table)))
        assert {"Player 2", "Director"} <= {screen.private_to for screen in seen}
        table.host.close()
    assert games[0] == games[1]


def test_a_forced_bid_does_not_show_before_the_reveal(kiosk):
    pictures = []
    for hand in ("g1 g1 g1 b1 b1 t6 t6", "g6 g1 g1 b6 b1 t1 t1"):
        table = kiosk(
            "ok\nchoose Another\nok 2\nright 2\nok\nchoose Everyone\nchoose Begin\nok", folder=hand
        )
        seen = seen_by_others(table, "Player 1")
        table.play(f"roll {hand}\n{BID}")
        pictures.append(list(map(pixels, seen)))
    assert pictures[0] == pictures[1]


def test_spares_reach_the_record_only_after_the_round_and_only_when_asked_for(kiosk):
    table = kiosk(BIDS_LOCKED + "ok 2")
    journal = table.viewer.campaign.journal
    assert b"t5" not in exchange.export(journal, True)
    assert b'"value"' not in exchange.export(journal, True)
    table.play("choose End the round")
    assert b"Director kept t5 t2" in exchange.export(journal, True)
    assert b"t5" not in exchange.export(journal, False)
    table.play("menu\nchoose Undo\nchoose Undo it")
    assert b"t5" not in exchange.export(journal, True)


def test_a_secret_roll_leaves_no_trace(kiosk):
    prepare = (
        TWO_PLAYERS
        + MAP
        + "choose Add a contact\nok\nchoose Contact 1\nchoose Alarm\nok\nchoose Player 1\n"
        "choose A remarkable\n"
    )
    rolled, idle = kiosk(prepare, "rolled"), kiosk(prepare + "release", "idle")
    seen = seen_by_others(rolled, "Director")
    rolled.play("choose Roll in secret\nrelease\nroll g1 b5 b6\npeek\nexpect Betrayal\nok\nrelease")
    assert set(map(pixels, seen)) == {pixels(idle.viewer.screen())}
    assert records(rolled) == records(idle)
    assert (
        rolled.table.network.trust(1, "Contact 1"),
        idle.table.network.trust(1, "Contact 1"),
    ) == (0, 1)
    rolled.play("menu\nchoose Undo\nexpect Scene 1 begins\nchoose Undo it")
    assert (rolled.table.in_scene, rolled.table.network.standing(1, "Contact 1").betrayed) == (
        False,
        True,
    )


def test_a_refusal_on_a_secret_page_goes_with_it(kiosk):
    table = kiosk(
        MAP + "choose Add a contact\ntype Mole\nok\nchoose Add a contact\ntype mole\nok\n"
        "expect mole is already"
    )
    assert "mole" not in table.play("release").words.lower()


def test_a_hand_left_in_the_tray_is_not_read_as_a_public_roll(kiosk):
    table = kiosk(TWO_PLAYERS + "roll g6 g3 g1 b4 b2\n" + BID)
    hand, told = table.viewer.shared.seen[1].sighting.reading, list(table.told)
    table.play("menu\nchoose Places\nchoose Quick roll\nchoose Read the tray now")
    assert "Take the last dice out first" in table.words
    assert "already read for Player 1" in table.see(hand).words
    assert (table.page, table.told) == ("karma-roll", told)


def test_a_secret_roll_left_in_the_tray_is_not_read_as_a_hand(kiosk):
    table = kiosk(TWO_PLAYERS + MAP + "choose Quick secret roll\nrelease")
    secret = table.rig.reading("g6 g3 g1 b4 b2")
    table.see(secret).play("peek\nexpect Suspicious\nok\nrelease\nmenu\nback")
    assert "Take the last dice out first" in table.see(secret).words
    assert table.table.hand_of(1) is None


NEW_PLACE = TWO_PLAYERS + "left\nok\nchoose Roll for a new place\n"
ONE_D6 = TWO_PLAYERS + "menu\nchoose Are my dice fair\nchoose Test one die\nchoose d6\n"


@pytest.mark.parametrize("page", [NEW_PLACE, ONE_D6])
@pytest.mark.parametrize(
    ("cup", "hands"),
    [
        ("1", ("g6 g5 g1 b4 b2", "g2 g2 g3 b1 b6")),
        ("none", ("g6 g5 g1 b4 b2", "g2 g2 g3 b1 b6")),
        ("1", ("g6 g5 b4 b2", "g2 g2 b1 b6")),  # with a die missed, they fit the place
    ],
)
def test_a_cup_that_may_hold_a_hand_is_not_shown_for_a_public_roll(kiosk, page, cup, hands):
    tables = [kiosk(f"{page}cup {cup}\nroll {hand}", folder=hand) for hand in hands]
    assert tables[0].host.screen() == tables[1].host.screen()
    assert tables[0].host.screen().view.picture is None
    assert records(tables[0]) == records(tables[1])


def test_such_a_cup_is_read_as_its_owners_hand_and_the_place_still_gets_its_roll(kiosk):
    table = kiosk(NEW_PLACE + "cup 1\nroll g6 g5 g1 b4 b2\nok\nclear\ncup none\nroll g6 g5 b1 b2")
    assert len(table.table.hand_of(1).dice) == 5
    assert table.told[-1] == "Place 1 rolls good (g6 g5 b2 b1)."


def test_a_place_may_be_rolled_in_a_players_cup_once_that_is_said(kiosk):
    table = kiosk(NEW_PLACE + "cup 1\nroll g6 g5 b1 b2\nchoose They are for this roll")
    assert (table.page, table.table.round.hands) == ("place-result", ())


@pytest.mark.parametrize("interruption", ["menu\nback", None])
def test_a_secret_trust_roll_outlasts_a_menu_and_a_restart(kiosk, interruption):
    table = kiosk(TWO_PLAYERS + MAP + "choose Quick secret roll\nrelease")
    table = table.play(interruption) if interruption else kiosk()
    table.play("roll g6 g3 g1 b4 b2\npeek\nexpect Suspicious")
    assert (table.table.round.hands, table.table.karma_calls) == ((), ())


def test_back_calls_a_karma_roll_off(kiosk):
    kiosk(NEW_PLACE + "back")
    assert kiosk().page == "roll"


def test_a_phones_secret_roll_keeps_the_tray_through_a_menu_and_its_call_through_back(kiosk):
    table = kiosk(TWO_PLAYERS)
    director = table.phone(0).choose("Menu", "Director's secrets", "Trust map", "Quick secret")
    call = director.sent["roll"]
    assert table.play("menu\nback").page == "lent"
    assert table.play("back\nwait 1").page == "roll"
    table.photograph(0, "g6 g3 g1 b4 b2", call)
    assert (director.view.name, table.table.round.hands) == ("trust-result", ())


def test_a_peek_at_a_locked_hand_is_in_the_history_for_good(kiosk):
    table = kiosk(TWO_PLAYERS + FIRST_HAND + BID)
    assert "peeks" not in table.play("menu\nchoose History").words
    table.play("menu\nback\nseat 1\npeek\nrelease\nmenu\nchoose Undo\nchoose Undo it")
    assert "| Someone peeks at Player 1's locked hand." in kiosk("menu\nchoose History").words


@pytest.mark.parametrize("stray", ["ok", "ok 2", "peek\nok\nrelease"])
def test_a_stray_ok_reopens_no_bid(kiosk, stray):
    assert kiosk(f"{TWO_PLAYERS}{FIRST_HAND}{BID}seat 1\n{stray}").table.hand_of(1).bid


def test_calibration_does_not_show_a_tray_that_holds_a_hand(kiosk):
    table = kiosk(TWO_PLAYERS + FIRST_HAND + "menu\nchoose Calibrate")
    assert (table.page, "Take the dice out first" in table.words) == ("menu", True)


@pytest.mark.parametrize("roll", ["Quick open", "Quick secret"])
def test_a_lent_tray_says_if_its_roll_is_not_secret(kiosk, roll):
    table = kiosk(TWO_PLAYERS + MAP + "choose Quick secret\nrelease")
    table.phone(0).choose("Menu", "Director's secrets", "Trust map", roll)
    assert table.page == "lent" and ("not secret" in table.words) is (roll == "Quick open")


QUICK_SECRET = "Menu", "Director's secrets", "Trust map", "Quick secret"


@pytest.mark.parametrize("page", ["Enter by hand", "Menu", "Story"])
def test_a_phones_secret_roll_keeps_the_tray_on_its_other_pages(kiosk, page):
    table = kiosk(NEW_PLACE)
    director = table.phone(0).choose(*QUICK_SECRET, page)
    assert table.page == "lent"
    table.play("roll g6 g5 b1 b2")
    assert (director.view.name, table.page, table.table.places) == (
        "trust-result",
        "karma-roll",
        (),
    )


def test_a_roll_from_the_kiosks_menu_waits_for_a_phones_secret_one(kiosk):
    table = kiosk(TWO_PLAYERS)
    director = table.phone(0).choose(*QUICK_SECRET)
    table.play("menu\nchoose Places\nchoose Roll for a new place\nroll g6 g5 b1 b2")
    assert (director.view.name, table.page, table.table.places) == (
        "trust-result",
        "karma-roll",
        (),
    )
