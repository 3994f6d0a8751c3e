"""The table sees a reveal with the visor swung up, and nothing taken off."""

from functools import cache
from itertools import product

import numpy as np

from tests.hardware.built.model import (
    centre_of,
    collide,
    kiosk,
    part,
    screen_points,
    share_seen,
    size,
    visor,
)
from tests.hardware.built.test_privacy import EYE_HEIGHTS


@cache
def resting_angle():
    return next(angle for angle in range(2, 270, 2) if collide(visor(angle), kiosk("visor")))


def swung_up():
    return kiosk("visor") + visor(resting_angle() - 2)


def arc(bearings):
    x, y = size.pivot
    places = product(np.radians(bearings), [600, 1200], EYE_HEIGHTS)
    return [(x + far * np.sin(b), y - far * np.cos(b), z) for b, far, z in places]


def test_its_own_weight_holds_the_visor_down_or_up():
    hinge_y = (np.array(size.screen_frame) @ (0, *size.visor_axis, 1))[1]
    print(f"It rests at {resting_angle()}°, {visor(resting_angle()).bounding_box()[5]:.0f} mm up")
    assert centre_of(visor(0))[1] < hinge_y - 30
    assert collide(visor(-2), part("bezel"))
    assert centre_of(visor(resting_angle()))[1] > hinge_y + 30


def test_everyone_within_fifty_degrees_of_the_front_sees_the_whole_screen():
    eyes = arc(range(-50, 51, 10))
    assert share_seen(swung_up(), eyes, screen_points()) == 1
    assert share_seen(kiosk(), eyes, screen_points()) < 0.5


def test_at_seventy_degrees_only_an_edge_is_lost():
    assert share_seen(swung_up(), arc([-70, 70]), screen_points((21, 5))) > 0.9


def test_from_the_end_of_a_table_every_seat_sees_it():
    seats = product([-450, 0, 450], [-450, -1050, -1650], EYE_HEIGHTS)
    assert share_seen(swung_up(), list(seats), screen_points()) == 1


def test_everyone_within_seventy_degrees_of_the_back_sees_a_phone_on_the_rest():
    left, _, bottom, right, face, top = part("phone").bounding_box()
    across, up = np.linspace(left + 6, right - 6, 7), np.linspace(bottom + 6, top - 6, 4)
    points = list(product(across, [face + 0.1], up))
    assert share_seen(swung_up(), arc(range(110, 251, 10)), points) == 1
