"""Dice from a seat, at the picture's edge, in a mirror and among a table's clutter."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from tests.trays import FACES, cubes, from_a_seat, read_pips, reader, tray_picture, write_frames
from tests.vision.test_numerals import thrown
from training.scenery import props
from vision.kinds import ANY_KIND
from vision.reading import Problem
from vision.render.lens import develop
from vision.render.tray import picture_of
from vision.tray.cup_marks import mark_picture
from vision.watch.files import read_file


@pytest.mark.parametrize("degrees", [30, 40, 50])
def test_each_cube_is_one_die_with_its_top_face(degrees):
    reading = read_pips(from_a_seat(FACES, degrees))
    assert (reading.faces, reading.problems) == (sorted(FACES), [])


@pytest.mark.parametrize("turns", [1, 2])
def test_a_steep_photo_that_is_not_upright_is_right_or_doubted(turns):
    reading = read_pips(np.rot90(from_a_seat(FACES, 50), turns).copy())
    assert reading.faces == sorted(FACES) or not reading.sure


def test_a_sliver_of_a_die_at_the_edge_is_cut_off():
    first, *rest = cubes()
    reading = read_pips(picture_of([replace(first, x=-8, spin=0.3), *rest]))
    assert reading.problems == [Problem.CUT_OFF]


@pytest.mark.parametrize("turns", range(4))
@pytest.mark.parametrize("beyond", [0.05, 0.2])
def test_a_die_whose_centre_is_beyond_any_edge_is_not_left_out(beyond, turns):
    first, *rest = cubes()
    picture = picture_of([replace(first, x=-beyond * first.size, spin=0.3 * turns), *rest])
    assert Problem.CUT_OFF in read_pips(np.rot90(picture, turns).copy()).problems


def test_the_dice_in_a_panorama_are_found():
    strip = picture_of([replace(cubes()[0], x=300, y=80)])[20:140]
    panorama = cv2.copyMakeBorder(strip, 0, 0, 6000, 2000, cv2.BORDER_REPLICATE)
    assert read_pips(panorama).faces == FACES[:1]


def test_a_small_tray_on_a_black_table_is_no_die():
    framed = cv2.copyMakeBorder(tray_picture(), *[350] * 4, cv2.BORDER_CONSTANT)
    assert read_pips(framed).faces == sorted(FACES)


def beside_two_dice(thing, seed):
    rng, canvas = np.random.default_rng(seed), (tray_picture(FACES[:2]) / np.float32(255)) ** 2.2
    props.lay_prop(rng, canvas, thing(rng), (320, 140, 46), np.array([[1, 0, 0.1], [0, 1, 0.1]]))
    return develop(canvas)


@pytest.mark.parametrize("thing", [props.button, props.coin, props.meeple, props.printed_sheet])
def test_clutter_is_no_die(thing):
    assert read_pips(beside_two_dice(thing, seed=0)).faces == sorted(FACES[:2])


@pytest.mark.parametrize("thing", [props.domino, props.card, props.chip, props.marker])
def test_what_looks_much_like_a_die_is_not_vouched_for(thing):
    for seed in range(2):
        reading = read_pips(beside_two_dice(thing, seed))
        assert reading.faces == sorted(FACES[:2]) or not reading.sure


@pytest.mark.parametrize("seat", [0, 3, 8])
def test_a_cups_mark_is_neither_a_die_nor_a_doubt(seat, tmp_path):
    picture = tray_picture(FACES[:2])
    picture[100:164, 300:364] = np.pad(mark_picture(seat, 48), 8, constant_values=235)[..., None]
    cv2.imwrite(str(tmp_path / "cup.png"), picture)
    write_frames(tmp_path / "cup.avi", [picture] * 10)
    for name in ("cup.png", "cup.avi"):
        (roll,) = read_file(tmp_path / name, reader())
        assert (roll.reading.faces, roll.reading.problems) == (sorted(FACES[:2]), [])


def test_a_mirrored_numeral_is_named_and_never_sure():
    faces = [("d6", 2), ("d8", 5), ("d12", 12), ("d20", 15)]
    reading = reader(kinds=ANY_KIND).read(cv2.flip(thrown(faces), 1))
    assert {die.kind: die.doubt for die in reading.dice} == {k: Problem.MIRRORED for k, _ in faces}
