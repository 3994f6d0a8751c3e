"""Any dice, played on the kiosk and on phones."""

import re

import pytest

from kiosk.games.registry import GAMES
from kiosk.signals import Claim
from kiosk.sim.throws import SelfRoller
from kiosk.ui.canvas import Canvas
from rules.anydice.rolling import CallFor
from tests.kit import example_kiosk, pixels


@pytest.fixture
def table(tmp_path):
    table = example_kiosk("dice", tmp_path / "data")
    yield table
    table.host.close()


def call(who, roll):
    return f"choose Choose a roll\nchoose {who}\nchoose {roll}\n"


def test_the_demo_plays_through_the_real_reader(dicecup):
    demo = GAMES.example("dice").with_name("demo.txt")
    status, told, _ = dicecup("run", "--sim", "--script", demo)
    assert status == 0
    assert "Ranger rolls Longbow (2d20kh1+5): 21, from 16, (7).\n" in told
    assert "Hacker rolls Overload (3d6!): 15, from 6, 4, 2, 3.\n" in told
    assert "12" not in told


def test_any_throw_is_totalled_with_no_press_for_whoever_has_the_dice(table):
    table.play("roll d20:17 g3\nexpect Total 20\nclear")
    table.host.handle(Claim(2))
    table.play("roll tens:0 d10:10\nexpect Total 100")
    assert table.told[0] == "The table rolls d20 + d6: 20, from 17, 3."
    assert table.told[-1] == "Hacker rolls d100: 100."


def test_a_roll_is_built_with_the_buttons_or_typed_and_then_saved(table):
    table.play(call("Ranger", "Write a roll") + "choose d6\nok 3\nchoose dl\nchoose Done")
    table.play("expect Throw 4d6\nexpect Average 12.2\nchoose Save this roll\ntype Stat\nok")
    table.play("roll g1 g4 g4 g6\nexpect Total 14\nclear\n" + call("Ranger", "Write a roll"))
    table.play("type 99 D 6\nok\nexpect too many dice")
    assert table.page == "dice-keypad"
    assert table.table.saved_as(1, "Stat").notation == "4d6dl1"


def test_the_wrong_dice_are_not_taken_for_a_chosen_roll(table):
    table.play(call("Ranger", "Longbow") + "roll d20:3 d12:9\nexpect Expected 2d20; saw d20 + d12")
    table.play("clear\nroll d20:3 d20:9\nexpect Total 14\nexpect Not counted d20:3")


def test_an_exploding_roll_goes_on_after_a_restart(table, kiosk):
    table.play(call("Hacker", "Overload") + "roll g6 g6 g1\nexpect Now throw 2d6")
    again = kiosk("expect Total 13 so far\nroll g6 g2\nclear\nchoose Enter by hand\nchoose d6:4")
    assert again.told == ["Hacker rolls Overload (3d6!): 25, from 6, 6, 1, 6, 2, 4 (typed)."]


def test_a_correction_replaces_the_total_and_may_make_a_die_explode(table):
    table.play(call("Hacker", "Overload") + "roll g5 g2 g1\nexpect Total 8\nclear")
    table.play("choose Correct the dice\nchoose d6:5\nchoose d6:6\nchoose Done\nroll g3")
    assert (
        table.told[-1] == "Hacker really rolled Overload (3d6!): 12, from 6, 2, 1, 3 (corrected)."
    )
    assert table.table.rolls_made == 1


def test_a_correction_that_changes_nothing_is_no_new_roll(table):
    table.play("roll d20:6 d8:2\nchoose Correct the dice\nchoose Done\nexpect Total 8")
    assert len(table.told) == 1 and "corrected" not in table.words


def test_a_phone_calls_its_own_roll_and_nobody_else_can_end_it(table):
    table.phone(1).choose("Longbow")
    assert "Throw 2d20" in table.words and "Call it off" not in table.phone(2).words
    table.play("roll d20:20 d20:2")
    assert "Total 25" in table.phone(1).words
    assert "Correct" not in table.phone(2).words and "Correct" in table.phone(1).words


def test_a_tap_fixes_ones_own_roll_of_any_dice(serve):
    table = serve("dice").join(1, 2).tap(1, "Damage").play("roll d8:5 d6:2")
    assert "Total 10 with +3" in table.sent(1)
    assert not table.phone(2).view.picks
    table.tap(1, "It is really.*d8 showing 7")
    assert (table.table.roll.tally.total, table.table.roll.source) == (12, "corrected")


def test_a_phones_next_photo_repeats_its_roll_if_the_dice_are_that_rolls(table):
    table.phone(1).choose("Longbow")
    for dice, total in (("d20:3 d20:4", 9), ("d20:9 d20:2", 14), ("d8:2", 2)):
        table.photograph(1, dice)
        assert table.table.roll.tally.total == total
    assert "Longbow" not in table.phone(1).view.title


def test_an_earlier_throw_of_a_roll_can_be_corrected(table):
    table.play(call("Ranger", "Longbow") + "roll d20:6\nclear\nroll d20:7\nclear")
    table.play("choose Correct an earlier throw\nok\nchoose d20:6\nchoose d20:9\nchoose Done")
    assert (table.page, table.table.roll.tally.total) == ("dice-total", 14)


def test_two_dice_of_tens_are_a_bonus_or_a_penalty_and_never_a_sum(table):
    table.play("roll tens:30 tens:70 d10:4\nexpect 34 with a bonus die, 74 with a penalty")


def test_a_demo_leaves_a_total_on_the_screen_long_enough_to_read(table):
    roller = SelfRoller()
    table.play("roll d20:3")
    assert [bool(roller.inputs(table.viewer, now, ())) for now in (0, 10, 13)] == [0, 0, 1]


@pytest.mark.parametrize(("more", "is_whole"), [("", True), ("+2d10ro1min3+2d12ro1kl1" * 2, False)])
def test_a_long_rolls_average_is_on_the_smallest_screen(table, monkeypatch, more, is_whole):
    drawn, text = [], Canvas.text

    def noting(canvas, words, *others, **options):
        drawn.append(words)
        return text(canvas, words, *others, **options)

    monkeypatch.setattr(Canvas, "text", noting)
    table.viewer.do(CallFor(1, f"4d6ro1kh3[slashing]+2d8ro1min2[radiant]+1d4[blessing]{more}+5"))
    screen = table.viewer.screen()
    pixels(screen)
    assert re.search(r"Average [\d.]+, from \d+ to \d+\.", " ".join(drawn))
    assert (screen.view.prompt in " ".join(drawn)) == is_whole


@pytest.mark.parametrize(
    "give",
    [
        lambda table: table.play("choose Enter by hand\nok 2\nchoose fate:0\nchoose fate:1\nok"),
        lambda table: table.play("choose Enter by hand\ntype -1 - 0 +1\nok"),
        lambda table: (
            [table.phone(1).choose("Enter by hand")]
            + [table.phone(1).tap(tile) for tile in (0, 0, 1, 2, 5)]
        ),
        lambda table: table.play("roll g1 g2 b4 t5"),
        lambda table: table.photograph(1, "g1 g2 b4 t5"),
    ],
    ids=["buttons", "keyboard", "phone", "pips", "photo of pips"],
)
def test_a_fate_roll_is_entered_by_hand_or_thrown_with_d6s(table, give):
    table.viewer.do(CallFor(1, "4dF"))
    give(table.play("wait 0.1"))
    assert table.told[-1].startswith("Ranger rolls 4dF: -1, from")
