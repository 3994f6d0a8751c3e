"""A die that no game of this kind uses is named, and never counted."""

from dataclasses import replace

import pytest

from kiosk.sim.notation import parse_throw
from kiosk.ui.dice_shapes import lettering
from kiosk.ui.faces import Face
from rules.dice import parse_dice
from tests.kit import TWO_PLAYERS, pixels
from vision.kinds import Kind
from vision.reading import Problem, Reading

STRAYS = [("d20:17", "d20"), ("fate:-1", "Fate die"), ("fate:0", "Fate die"), ("d6:3", "d6")]


def with_stray(table, dice, stray):
    (die,) = table.rig.reading(stray, Problem.WRONG_KIND).dice
    return Reading((*table.rig.reading(dice).dice, replace(die, colour="good")))


@pytest.mark.parametrize(("stray", "name"), STRAYS)
def test_a_hand_never_holds_a_stray_die(kiosk, stray, name):
    table = kiosk(TWO_PLAYERS)
    table.see(with_stray(table, "", stray))
    assert not table.table.hand_of(1)
    table.play("clear").see(with_stray(table, "g6 g3 g1 b4 b2", stray))
    assert f"Take out the {name}." in table.words and "17" not in table.words
    table.play("peek\nchoose These are right")
    assert set(table.table.hand_of(1).dice) == set(parse_dice("g6 g3 g1 b4 b2"))


@pytest.mark.parametrize(("stray", "name"), STRAYS)
@pytest.mark.parametrize("remedy", ["Remove", "b"])
def test_a_places_roll_with_a_stray_die_is_corrected_by_hand(playing, stray, name, remedy):
    table = playing("samsara", "menu\nchoose Places\nchoose Quick roll")
    table.see(with_stray(table, "g6 b1", stray)).play(f"expect Take out the {name}.")
    assert pixels(table.viewer.screen()) and "These are right" not in table.words
    table.play(f"choose Correct it\nchoose Done\nexpect Take out the {name}.\nchoose {stray}")
    table.play(f"choose {remedy}\nchoose Done")
    assert "corrected" in table.told[-1] and "g6" in table.told[-1]


def test_a_fate_die_is_no_d6_in_a_pile(playing):
    table = playing("unistat", "choose Add a player")
    table.see(table.rig.reading("d8:2 fate:1 fate:0"))
    assert "Take out the Fate dice." in table.words and "Adding d8 makes 8" in table.words
    assert "Add these" not in table.words


def test_a_blank_fate_die_is_not_one_that_is_only_counted():
    drawn = [lettering(Face(Kind.FATE, value))[0] for value in (None, -1, 0, 1)]
    assert len(set(drawn)) == 4
    assert parse_throw("fate:-1 FATE: 0, fate:+1", {}).faces == tuple(
        (Kind.FATE, value) for value in (-1, 0, 1)
    )
