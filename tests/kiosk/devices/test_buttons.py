from kiosk.devices.buttons import Debouncer, Edge
from kiosk.signals import Button, ButtonsState, Press, Release

OK, PEEK = Button.OK, Button.PEEK


def heard(levels, button=OK, step=0.001, debouncer=None):
    """Each event with its step, for a pin that reads 1 while its button is down."""
    debouncer, last, happened = debouncer or Debouncer((), 0), "0", []
    for index, level in enumerate(levels):
        edges = debouncer.hear(Edge(button, level == "1", index * step)) if level != last else []
        happened += [(index, each) for each in [*edges, *debouncer.tick(index * step)]]
        last = level
    return happened


def test_a_bouncing_button_is_one_press_and_one_release_and_neither_waits():
    levels = "0" + "1011001" + "1" * 92 + "0100110" + "0" * 60
    assert heard(levels) == [(1, Press(OK)), (100, Release(OK))]


def test_a_very_short_tap_and_quick_repeats_all_count():
    kinds = [type(each) for _, each in heard("1" * 5 + "0" * 60 + ("1" * 40 + "0" * 40) * 3)]
    assert kinds == [Press, Release] * 4


def test_a_stuck_or_chattering_button_is_let_go_and_named_until_it_is_free():
    for fault in ("1" * 1200, "10" * 600):
        assert [each for _, each in heard(fault + "0" * 9 + "1", step=0.01)] == [
            Press(OK),
            Release(OK),
            ButtonsState(stuck=(OK,)),
            ButtonsState(),
            Press(OK),
        ]


def test_a_stuck_peek_hides_the_hand_but_not_from_someone_who_is_choosing():
    assert heard("1" * 100, PEEK, step=1)[1] == (90, Release(PEEK))
    debouncer = Debouncer((), 0)
    debouncer.hear(Edge(PEEK, True, 0))
    for down, time in ((True, 80), (False, 81)):
        debouncer.hear(Edge(Button.RIGHT, down, time))
    assert debouncer.tick(160) == []


def test_a_button_that_is_down_from_the_start_presses_nothing():
    assert Debouncer((PEEK,), 0).tick(10) == [ButtonsState(stuck=(PEEK,))]
