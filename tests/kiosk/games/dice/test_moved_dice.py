"""Dice that are thrown beside, or picked from among, those that lie in the tray."""

from dataclasses import replace

import numpy as np
import pytest

from kiosk.signals import Sighted
from rules.anydice.rolling import CallFor
from tests.kit import example_kiosk
from vision.reading import Problem, Reading, SeenDie, Sighting, Tray
from vision.render.tray import picture_of, scatter


def lying(values, doubt=None):
    """Each d6 has a place of its own, and a dot is an empty place. The last has any doubt."""
    dice = [SeenDie(int(v), "red", 60 * at, 50, 40) for at, v in enumerate(values) if v != "."]
    return Reading((*dice[:-1], replace(dice[-1], doubt=doubt)))


def moved(table, values, tray=Tray.LINGERING, doubt=None):
    table.host.handle(Sighted(Sighting(tray, lying(values, doubt)), kinds=table.host.game.kinds))
    return table


def called(playing, notation, values):
    table = playing("dice")
    table.viewer.do(CallFor(1, notation))
    table.play("wait 0.1").told.clear()
    return moved(table, values, Tray.ROLLED)


def logged(table):
    return "".join(str(die[2]) for throw in table.folder.dice_log.throws for die in throw.dice)


@pytest.mark.parametrize("tray", [Tray.LINGERING, Tray.ROLLED])
def test_a_die_that_is_thrown_again_stays_in_its_roll_and_counts_once(playing, tray):
    table = moved(called(playing, "8d6+3", "12345123"), ".23451236", tray)
    assert (table.table.roll.seat, table.table.roll.tally.total) == (1, 29)
    assert (logged(table), table.table.rolls_made, len(table.told)) == ("123451236", 1, 3)


@pytest.mark.parametrize("values", [".231", "1", "1236", "163"])
def test_pushing_taking_adding_or_misreading_a_die_changes_no_roll(playing, values):
    table = moved(called(playing, "3d6", "123"), values)
    assert (len(table.told), logged(table)) == (1, "123")


def test_dice_are_thrown_beside_the_first_ones(playing):
    table = moved(called(playing, "4d6ro1", "12"), "12.3").play("expect Now throw 2d6")
    moved(table, ".2.345")
    assert (table.table.roll.tally.total, logged(table)) == (14, "12345")


def test_a_reroll_may_show_the_same_face(playing):
    table = moved(called(playing, "2d6ro1", "15"), ".51")
    assert table.told == ["Ranger rolls 2d6ro1: 6, from 5, 1, (1)."]


def test_a_die_that_may_have_been_knocked_is_asked_about(playing):
    table = moved(called(playing, "4d6", "12"), ".2.15")
    assert table.page == "check-roll" and logged(table) == "12"


def test_a_doubtful_die_that_was_thrown_again_is_checked_first(playing, kiosk):
    table = moved(called(playing, "3d6+1", "123"), ".236", doubt=Problem.VALUE)
    assert table.page == "check-roll"
    kiosk("choose Check the uncounted\nok\nexpect Total 12")


def test_a_secret_rolls_dice_are_no_part_of_a_public_one(playing):
    table = moved(playing("dice", "choose Secret rolls"), "123", Tray.ROLLED).play("back")
    assert not moved(table, ".236").told


def test_any_dice_are_picked_to_throw_again_and_that_outlasts_a_restart(playing, kiosk):
    table = playing("dice", "seat 1\nroll d20:3 d8:1 d8:7\nclear\nseat 2")
    table.play("choose Throw some again\nchoose d20:3\nchoose Throw them\nchoose Let the roll")
    table.play("choose Throw some again\nchoose d8:1\nchoose Throw them")
    assert kiosk("expect Now throw d8\nroll d8:4").told == [
        "Ranger rerolls d20 + 2d8: 14, from 3, 7, 4."
    ]


def test_the_real_reader_names_each_colour_and_notices_the_die_that_moved(tmp_path):
    table = example_kiosk("dice", tmp_path, real=True)
    table.viewer.do(CallFor(1, "3d6+3"))
    faces = [("blue", 1), ("red", 4), ("white", 5), ("blue", 6)]
    dice = scatter(np.random.default_rng(1), faces)
    for shown in ([], dice[:3], dice[1:]):
        table.rig.tray.show(picture_of(shown))
        table.play("wait 0.7")
    table.host.close()
    assert table.table.roll.tally.total == 18 and "rerolls" in table.told[-1]
    assert {(die.colour, die.value) for die in table.table.roll.tally.dice} == set(faces[1:])


@pytest.mark.parametrize(
    ("notation", "first", "then", "total"), [("4d6", "12", "1256", 14), ("2d6kh1", "2", ".5", 5)]
)
def test_dice_that_lie_through_a_restart_count_once(playing, kiosk, notation, first, then, total):
    called(playing, notation, first)
    table = moved(kiosk("wait 0.1"), first, Tray.ROLLED)
    assert table.table.waiting() and "counted already" in table.words
    assert moved(table, then).table.roll.tally.total == total


def test_secret_dice_that_lie_through_a_restart_are_not_made_public(playing, kiosk):
    moved(playing("dice", "choose Secret rolls"), "123", Tray.ROLLED).play("back")
    assert not moved(kiosk("wait 0.1"), "123", Tray.ROLLED).told


def test_a_push_that_is_given_up_halfway_leaves_the_roll_as_it_was(playing, kiosk):
    table = called(playing, "3d6+1", "123").play("clear")
    before = table.table.roll
    table.play("choose Throw some again\nchoose d6:1\nchoose d6:2\nchoose Throw them")
    table.photograph(1, "d6:6")
    table = kiosk("expect Now throw d6\nchoose Let the roll stand\nexpect Total 7")
    assert (table.table.roll, table.told) == (before, ["Ranger's roll stands."])
