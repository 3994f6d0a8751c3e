"""The cup holds a hand, and the hood opens and shuts it."""

from itertools import product

import numpy as np
import pytest
from manifold3d import Manifold

from tests.hardware.built.model import (
    centre_of,
    collide,
    cup,
    kiosk,
    lid,
    lid_angle,
    part,
    size,
    together,
)

DIE, SMALL_DIE = 16, 12
D20_ACROSS_CORNERS = 27.7  # 22 mm between faces
TRAVEL = range(0, 200, 2)


def cube(edge, x, y, z):
    return Manifold.cube((edge,) * 3, center=True).translate((x, y, z + edge / 2))


def ball(diameter, x, y, z):
    return Manifold.sphere(diameter / 2, 32).translate((x, y, z))


@pytest.mark.parametrize("across_corners", [DIE * 3**0.5, D20_ACROSS_CORNERS])
def test_a_dozen_dice_can_all_turn_over_at_once_under_the_lid(across_corners):
    places = product(size.felt_centre[0] + np.arange(-1.5, 2) * 30, np.arange(-1, 2) * 28)
    z = size.felt_z + across_corners / 2
    assert not collide(together(ball(across_corners, x, y, z) for x, y in places), cup() + lid(0))


def test_the_largest_roll_lies_flat_but_two_dice_cannot_stack():
    places = product(
        size.felt_centre[0] + np.arange(-2.5, 3) * (DIE + 1), np.arange(-2, 3) * (DIE + 1)
    )
    assert not collide(together(cube(DIE, x, y, size.felt_z) for x, y in places), cup() + lid(0))
    assert collide(cube(DIE, 0, 0, size.felt_z + DIE), lid(0))


def test_the_lid_opens_fully_and_steadily_as_the_cup_goes_in():
    angles = [lid_angle(out) for out in TRAVEL]
    assert angles[0] == pytest.approx(size.lid_open, abs=2)
    assert angles[-1] == 0
    degrees_a_millimetre = -np.diff(angles) / TRAVEL.step
    assert degrees_a_millimetre.min() >= 0
    assert degrees_a_millimetre.max() < 3  # a steeper cam would jam, or jolt the dice


def test_nothing_collides_along_the_way():
    for out in TRAVEL:
        moving = lid(lid_angle(out), out)
        assert not collide(cup(out) + moving, kiosk()), out
        assert not collide(moving, cup(out)), out


def test_the_lid_never_touches_a_die():
    dice = Manifold.cube((*size.tray, D20_ACROSS_CORNERS - 2), center=True)
    dice = dice.translate((0, 0, size.felt_z + D20_ACROSS_CORNERS / 2 - 1))
    assert not any(collide(lid(angle), dice) for angle in range(0, 90, 5))


@pytest.mark.parametrize("side", [-1, 1])
def test_both_pegs_ride_their_cams_with_the_cup_against_either_wall(side):
    aside = (side * size.slide, 0, 0)
    assert not collide((cup() + lid(lid_angle(0))).translate(aside), kiosk())
    pressed = lid(lid_angle(0) - 5).translate(aside) ^ part("hood")
    widths = [box[3] - box[0] for box in map(Manifold.bounding_box, pressed.decompose())]
    assert len(widths) == 2
    assert min(widths) > 3


def test_the_back_wall_stops_the_cup_under_the_lens():
    assert collide(cup(-0.1), part("hood"))


def test_a_flung_lid_is_stopped_while_its_weight_would_still_shut_it():
    stopped = next(angle for angle in range(75, 120) if collide(lid(angle), kiosk()))
    assert centre_of(lid(stopped))[1] > size.hinge[0]


def test_the_handle_can_be_reached_with_the_cup_home():
    end = cup().bounding_box()[1]
    fingers = Manifold.cube((60, 100, 45)).translate((-30, end + 30 - 100, size.hood_floor))
    assert not collide(fingers, kiosk() + lid(lid_angle(0)))


def test_a_d20_can_tumble_down_the_chute_into_the_cup():
    diameter = D20_ACROSS_CORNERS + 1
    shaft, over_floor = size.half_width + size.chute_depth / 2, diameter / 2 * 2**0.5 + 1
    path = [
        (shaft, 0, size.chute_top + diameter),
        (shaft, 0, size.port_z[0] + shaft - size.bay_x + over_floor),
        (size.bay_x - diameter, 0, size.port_z[0] - diameter + over_floor),
        (0, 0, size.felt_z + diameter / 2),
    ]
    balls = [ball(diameter, -left, y, z) for left, y, z in path]
    swept = together(Manifold.batch_hull(balls[i : i + 2]) for i in range(len(balls) - 1))
    assert not collide(swept, kiosk() + cup() + lid(lid_angle(0)))


@pytest.mark.parametrize("way", [(1, 0), (-1, 0), (0, 1), (0, -1)])
def test_a_poured_die_cannot_perch_on_the_rim(way):
    x, y = np.multiply(way, size.tray) / 2
    assert collide(cube(SMALL_DIE, x, y, size.rim_z), kiosk() + lid(lid_angle(0)))
