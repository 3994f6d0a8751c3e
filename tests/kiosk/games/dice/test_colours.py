"""A colour that decides a result is sure, or is asked about."""

import pytest

from rules.anydice.rolling import CallFor


@pytest.fixture
def table(playing):
    table = playing("dice")
    table.viewer.do(CallFor(1, "d12[yellow hope]-d12[purple fear]+d6"))
    return table


def test_each_colour_takes_its_part_and_any_other_may_be_unclear(table):
    table.see(table.rig.reading("purple:d12:9 red?:d6:1 yellow:d12:2"))
    assert table.told[-1].endswith("-6, from 2, less 9, 1. Yellow hope 2, purple fear -9.")
    (total,) = table.viewer.screen().view.figures
    assert [(die.colour, die.subtracted) for die in total.dice] == [
        ("yellow", False),
        ("purple", True),
        ("", False),
    ]


def test_an_unclear_colour_is_asked_about_even_after_a_restart(table, kiosk):
    table.see(table.rig.reading("purple?:d12:9 d6:1"))
    table = kiosk("choose Check the uncounted\nexpect colour is unclear\nchoose The 9 is yellow")
    table.play("expect Now throw a purple d12\nexpect Total 10 so far")


def test_a_misread_colour_is_put_right_by_hand(table):
    table.see(table.rig.reading("yellow:d12:9 orange:d12:2 d6:1"))
    table.play("choose Correct it\nchoose d12:2\nchoose purple\nchoose Done\nexpect Total 8")


def test_typed_dice_are_asked_for_by_colour(table):
    table.play("choose Enter by hand\nexpect yellow d12\nchoose d12:3\nchoose d12:5\nchoose d6:1")
    table.play("choose Done\nexpect Total -1")
