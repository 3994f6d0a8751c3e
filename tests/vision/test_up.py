"""Every die's top comes from one "up", which the picture or a calibration gives."""

from dataclasses import replace
from math import radians, sin

import numpy as np
import pytest

from tests.trays import NETWORKS, from_a_seat, reader, tray_picture
from vision.calibration import Calibration, up_from
from vision.kinds import ANY_KIND, Kind
from vision.tray.survey import survey

SET = [("d6", 2), ("d8", 7), ("d10", 4), ("d12", 11), ("d20", 17), ("tens", 70), ("white", 5)]


@pytest.mark.parametrize("degrees", [25, 40, 50])
def test_a_set_of_dice_is_read_by_its_tops_from_a_seat(degrees):
    assert reader(kinds=ANY_KIND).read(from_a_seat(SET, degrees)).faces == sorted(SET)


@pytest.mark.parametrize("turns", [1, 2, 3])
def test_the_photo_may_be_at_any_turn(turns):
    picture = np.rot90(from_a_seat(SET, 45), turns).copy()
    assert reader(kinds=ANY_KIND).read(picture).faces == sorted(SET)


def test_a_d4_is_read_at_its_tip_and_not_at_the_corner_that_faces_the_camera():
    faces = [("d4", 3), ("d4", 1), ("d6", 2), ("d8", 7), ("d12", 11)]
    assert reader(kinds=ANY_KIND).read(from_a_seat(faces, 45)).faces == sorted(faces)


SQUARELY = pytest.mark.xfail(reason="a side that squarely faces the camera passes for the top")


@pytest.mark.parametrize(
    "value", [pytest.param(n, marks=SQUARELY if n in (5, 19) else ()) for n in range(1, 21, 2)]
)
def test_a_lone_d20_from_a_seat_is_right_or_doubted_at_any_turn(value):
    picture = np.rot90(from_a_seat([("d20", value)], 40, seed=value), value // 2).copy()
    reading = reader(kinds=frozenset({Kind.D20})).read(picture)
    assert reading.faces == [("d20", value)] or not reading.sure


def test_a_few_throws_of_one_die_teach_a_tilted_camera_its_up():
    pictures = [from_a_seat([("d20", value)], 40, seed=value) for value in range(11, 21)]
    throws = [survey(picture, networks=NETWORKS).reading for picture in pictures[:5]]
    up = up_from(throws)
    assert up == pytest.approx((0, -sin(radians(40))), abs=0.12)
    empty = survey(tray_picture([]), networks=NETWORKS)
    calibration = replace(Calibration().with_tray(empty), up=up)
    readings = map(reader(calibration=calibration, kinds=ANY_KIND).read, pictures[5:])
    assert [each.faces for each in readings] == [[("d20", value)] for value in range(16, 21)]
