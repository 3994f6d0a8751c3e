"""The camera sees the whole tray, in focus and large enough to read."""

import numpy as np
import pytest
from manifold3d import Manifold

from kiosk.devices.picamera import FRAME_WIDTH
from tests.hardware.built.model import (
    collide,
    cup,
    dice_points,
    loaded,
    part,
    share_seen,
    size,
    tray_points,
)

# Camera Module 3, from Raspberry Pi's camera documentation.
FIELD_OF_VIEW, NEAREST_FOCUS = np.radians([66, 41]), 100
FOCAL_LENGTH, SENSOR_WIDTH = 4.74, 6.45
DIE_HEIGHTS = [0.1, 12, 16, 22, 29]


def lens():
    return np.array([0, 0, part("camera").bounding_box()[2] - 0.01])


def pixels_across(die):
    # The focal length gives fewer pixels than the published angle does, so it is the one to pass.
    return die * FRAME_WIDTH * FOCAL_LENGTH / SENSOR_WIDTH / (lens()[2] - size.felt_z - die)


def test_the_whole_tray_is_in_the_frame_up_to_its_rim():
    rays = tray_points(cup().bounding_box()[5], inset=-2) - lens()
    assert (np.arctan(np.abs(rays[:, :2] / rays[:, 2:])) < FIELD_OF_VIEW / 2).all()


def test_the_tallest_die_is_in_focus():
    assert lens()[2] - size.rim_z >= NEAREST_FOCUS


def test_a_small_die_spans_fifty_pixels():
    print(f"A 12 mm die spans {pixels_across(12):.0f} pixels, and a 16 mm {pixels_across(16):.0f}")
    assert pixels_across(12) >= 50


@pytest.mark.parametrize("height", DIE_HEIGHTS)
def test_nothing_comes_between_the_lens_and_a_die(height):
    points = dice_points(size.felt_z + height, count=(23, 17))
    assert share_seen(loaded(), [lens()], points) == 1


def test_a_cup_that_is_not_home_hides_dice():
    assert (
        share_seen(loaded(out=20), [lens()], dice_points(size.felt_z + 16, (9, 7)) - (0, 20, 0)) < 1
    )


def test_the_mount_does_not_clip_the_frame():
    # The lens's pupil lies somewhere inside its block: this is the worst place for it.
    pupil, drop = lens() + np.array([0, 0, 5]), 30
    corners = np.tan(FIELD_OF_VIEW / 2) * drop * [(1, 1), (1, -1), (-1, 1), (-1, -1)]
    view = Manifold.hull_points([pupil, *(pupil + np.c_[corners, [-drop] * 4])])
    assert not collide(view, part("camera_mount") + part("diffuser"))
