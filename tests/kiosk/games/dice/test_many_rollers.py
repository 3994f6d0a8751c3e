"""Any number of rolls are open at once, and no throw is lost to another."""

import pytest

from kiosk.web.messages import Answer
from rules.anydice.rolling import CallFor, CorrectThrow, ThrowAgain, ThrowCalled
from rules.anydice.seating import Join, Leave
from rules.notation.real_dice import ThrownDie
from vision.reading import Problem

SEATS = range(1, 9)


@pytest.fixture
def table(playing):
    table = playing("dice")
    while len(table.table.players) < len(SEATS):
        table.viewer.do(Join())
    table.told.clear()
    return table


def totals(table):
    return {each.seat: each.tally.total for each in table.table.settled()}


@pytest.mark.parametrize("bonus", [0, 2])
def test_eight_phones_that_photograph_at_once_all_count(table, bonus):
    for seat in SEATS if bonus else ():
        table.viewer.do(CallFor(seat, f"d20+{bonus}"))
    calls = {seat: table.phone(seat).sent["roll"] for seat in SEATS}
    replies = [table.send_photo(seat, f"d20:{seat + 10}", calls[seat]) for seat in SEATS]
    table.read_photos()
    assert [each.result(0) for each in replies] == [Answer.TAKEN] * 8
    assert totals(table) == {seat: seat + 10 + bonus for seat in SEATS}
    assert all(f"Total {seat + 10 + bonus}" in table.phone(seat).words for seat in SEATS)


def test_one_players_tap_leaves_the_dice_that_others_are_checking(table):
    table.photograph(2, "d20:6", doubt=Problem.VALUE)
    table.see(table.rig.reading("d8:3", Problem.VALUE))
    table.phone(1).choose("Longbow")
    table.phone(2).choose("These are right")
    table.play("choose These are right\nexpect Throw 2d20")
    assert totals(table) == {2: 6, None: 3}


def test_a_misread_is_corrected_after_others_have_thrown_and_after_a_restart(table, kiosk):
    table.play("seat 1\nroll d20:6\nclear\nseat 2\nroll d20:9\nclear\nseat 3\nroll d4:1\nclear")
    table = kiosk(
        "choose Correct an earlier\nchoose Hacker\nchoose d20:9\nchoose d20:2\nchoose Done"
    )
    (fix,) = (pick for pick in table.phone(1).view.picks if pick.choice.dice[0].value == 16)
    fix.choice.act()
    assert (totals(table), table.table.rolls_made) == ({1: 16, 2: 2, 3: 1}, 3)
    assert table.told[-1] == "Ranger really rolled d20: 16 (corrected)."


def test_the_tray_serves_the_first_call_or_whoever_takes_the_dice(table):
    table.phone(1).choose("Longbow")
    table.phone(2).choose("Overload")
    table.play("expect Throw 2d20\nchoose Hacker's roll\nroll g1 g2 g3\nclear")
    table.play("seat 3\nroll d20:4\nclear\nchoose Ranger's roll\nroll d20:1 d20:2")
    assert totals(table) == {2: 6, 3: 4, 1: 7}


def test_a_doubtful_throw_waits_through_other_throws_a_menu_and_a_restart(table, kiosk):
    table.play("seat 1").see(table.rig.reading("d20:6", Problem.VALUE))
    table.play("clear\nroll d8:2\nclear\nseat 2\nroll d4:1\nclear\nmenu")
    table = kiosk("expect not counted yet\nchoose Check the uncounted\nchoose These are right")
    assert table.told == ["Ranger rolls d20: 6."]
    assert "not counted" not in kiosk().words


def test_a_doubtful_throw_can_be_discarded(table):
    table.see(table.rig.reading("d20:6", Problem.VALUE)).play("choose Discard")
    assert (table.page, table.told) == ("dice-ready", []) and "not counted" not in table.words


def test_a_photo_for_a_roll_that_was_undone_is_not_taken_for_the_next(table):
    call = table.phone(1).choose("Longbow").sent["roll"]
    table.play("menu\nchoose Undo\nchoose Undo it").viewer.do(CallFor(1, "2d20"))
    assert table.photograph(1, "d20:3 d20:4", call) is not Answer.TAKEN
    assert totals(table) == {}


def test_a_doubtful_throw_does_not_pass_to_whoever_next_takes_its_seat(table, kiosk):
    table.play("seat 2").see(table.rig.reading("d20:6", Problem.VALUE))
    table = kiosk("expect not counted yet")
    for action in (Leave(2), Join()):
        table.viewer.do(action)
    assert "not counted" not in table.words


@pytest.mark.parametrize("is_called", [False, True])
def test_a_seats_button_takes_the_dice_while_anothers_throw_is_being_checked(table, is_called):
    if is_called:
        table.viewer.do(CallFor(1, "d20"))
    table.play("seat 1").see(table.rig.reading("d20:6", Problem.VALUE))
    table.play("clear\nseat 2\nroll d20:9\nchoose Check the uncounted\nok")
    assert totals(table) == {2: 9, 1: 6}


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda table: table.phone(1).choose("Call it off"),
        lambda table: table.photograph(1, "d20:3"),
        lambda table: table.play("menu\nchoose Undo\nchoose Undo it"),
    ],
)
def test_an_unchecked_throw_whose_roll_has_moved_on_goes_with_a_word(table, meanwhile):
    table.phone(1).choose("Longbow")
    table.see(table.rig.reading("d20:6 d20:9", Problem.VALUE)).play("menu\nback")
    meanwhile(table)
    assert "does not count" in table.words and "does not count" in table.phone(1).words
    assert table.viewer.campaign.uncounted.of(None) == []


def test_a_die_that_exploded_by_a_misread_is_corrected_and_loses_its_extra_die(table):
    table.phone(2).choose("Overload")
    table.play("roll d6:6 d6:2 d6:3\nclear\nroll d6:4\nchoose Correct an earlier throw\nok")
    table.play("choose d6:6\nchoose d6:5\nchoose Done")
    assert totals(table) == {2: 10}


def test_a_misread_explosion_is_corrected_beside_a_true_one(table):
    table.phone(2).choose("Overload")
    table.play("roll d6:6 d6:6 d6:3\nclear\nroll d6:4 d6:1\nchoose Correct an earlier throw\nok")
    table.play("choose d6:6\nchoose d6:5\nchoose Done")
    assert totals(table) == {2: 15}


@pytest.mark.parametrize(
    ("notation", "steps", "right", "total"),
    [
        ("3d6!", ["663", "62", "4"], "563", 16),
        ("3d6!", ["663", "62", "4"], "653", 24),
        ("3d6ro1", ["113", "45"], "213", 10),
        ("3d6!", ["663", "41", (4,), "2"], "563", 16),
        ("3d6!", ["663", "41", (2, 3), "25"], "563", 14),
    ],
)
def test_a_correction_drops_only_the_dice_of_the_misread(table, notation, steps, right, total):
    def d6s(values):
        return tuple(ThrownDie("d6", int(value)) for value in values)

    table.viewer.do(CallFor(1, notation))
    roll = table.table.roll.id
    for step in steps:
        is_pick = isinstance(step, tuple)
        table.viewer.do(ThrowAgain(roll, step) if is_pick else ThrowCalled(d6s(step), "typed"))
    table.viewer.do(CorrectThrow(d6s(right), roll, 0))
    assert totals(table) == {1: total}
