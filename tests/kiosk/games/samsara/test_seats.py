from kiosk.signals import Lamp
from tests.kit import BID, BIDS_LOCKED, FIRST_HAND, TWO_PLAYERS


def lamps(table, script):
    return table.play(script).viewer.navigator.lamps()


def test_lamps_show_the_turn_the_viewed_hand_and_the_narrator(kiosk):
    table = kiosk()
    assert lamps(table, "") == {}
    assert lamps(table, TWO_PLAYERS + FIRST_HAND) == {1: Lamp.TURN}
    assert lamps(table, "peek") == {1: Lamp.VIEWED}
    assert lamps(table, "ok\nrelease") == {2: Lamp.TURN}
    assert lamps(table, "menu\nchoose Director's secrets\npeek") == {0: Lamp.VIEWED}
    revealed = kiosk(BIDS_LOCKED, "revealed")
    assert lamps(revealed, "ok") == {}  # until the last bid is turned over
    assert lamps(revealed, "wait 2") == {0: Lamp.NARRATES}


def test_lamps_are_the_same_whatever_the_hidden_dice(kiosk):
    nights = []
    for spares in ("g1 g1 b1", "g5 g4 b5"):
        table, shown = kiosk(TWO_PLAYERS, spares), []
        table.on_screen = lambda screen, t=table, s=shown: s.append(t.viewer.navigator.lamps())
        table.play(f"roll g6 b6 {spares}\npeek\nchoose g6 b6\nrelease\nroll g5 g5 g2 g1 b3\n{BID}")
        table.play("roll t6 t6 t5 t2\npeek\nchoose t6 t6\nrelease\nok\nseat 0\nchoose At Player 1")
        table.play("peek\nchoose t2\nrelease\nseat 1\npeek\nchoose Pass\nrelease\nchoose No answer")
        nights.append([now for now, before in zip(shown[1:], shown, strict=False) if now != before])
    assert nights[0] == nights[1]
    assert len(nights[0]) > 10


def test_the_first_seat_to_press_takes_the_push_and_another_the_counter(kiosk):
    table = kiosk(BIDS_LOCKED + "ok\nseat 2\nseat 1\nexpect For Player 2\npeek\nseat 1\nchoose b3")
    table.play("release\nseat 1\nexpect Player 1 cannot counter now\nseat 7\nseat 0")
    table.play("expect For Director\npeek\nchoose t5")
    assert table.told[-2:] == ["Player 2 pushes 3.", "Director counters with 5."]


def test_a_seat_button_does_nothing_under_peek_or_in_the_menu(kiosk):
    table = kiosk(TWO_PLAYERS + FIRST_HAND + "peek")
    assert table.play("seat 2\nseat 0").page == "bids"
    assert kiosk(BIDS_LOCKED + "ok\nmenu\nseat 1", "revealed").page == "menu"
