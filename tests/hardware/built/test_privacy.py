"""Who sees what, by straight lines from seated eyes past the real meshes."""

from itertools import product

import numpy as np
import pytest

from tests.hardware.built.model import (
    dice_points,
    kiosk,
    loaded,
    part,
    screen_points,
    share_seen,
    size,
)

ABOVE_THE_TABLE = [370, 445, 520]
# With the turntable and without it.
EYE_HEIGHTS = [table + height for table in (size.table_z, 0) for height in ABOVE_THE_TABLE]
SEAT_PITCH, LEAN, BETWEEN_EYES = 600, 100, 64
NEAREST = SEAT_PITCH - LEAN - BETWEEN_EYES / 2
SCREEN_Y = size.screen_frame[1][3]
DISTANCES = [350, 450, 550]  # in front of the screen


def user_eyes():
    sideways = [-BETWEEN_EYES / 2, BETWEEN_EYES / 2]
    return list(product(sideways, SCREEN_Y - np.array(DISTANCES[1:]), EYE_HEIGHTS))


def beside(sideways):
    return list(product([-sideways, sideways], SCREEN_Y - np.array(DISTANCES), EYE_HEIGHTS))


def neighbours_eyes():
    """Along the user's side of the table, round its ends, and across it."""
    rows = SCREEN_Y + np.arange(-550, 900, 200)
    columns = [side * x for side in (-1, 1) for x in (NEAREST, 800, 1200)]
    across = product([-300, 0, 300], [450, 900], EYE_HEIGHTS)
    return [*product(columns, rows, EYE_HEIGHTS), *across]


def round_table(seats, radius):
    """Everyone but the user, with the kiosk turned up to 10° off the user's line."""
    bearings = np.radians(
        [360 * seat / seats + off for seat in range(1, seats) for off in (-10, 0, 10)]
    )
    x, y = size.pivot
    return [
        (x + radius * np.sin(b), y - radius * np.cos(b), z) for b in bearings for z in EYE_HEIGHTS
    ]


def hand(out):
    layers = [dice_points(size.felt_z + height, count=(7, 5)) for height in (12, 22)]
    return np.vstack(layers) - (0, out, 0)


def test_a_user_of_any_height_sees_the_whole_screen_with_each_eye():
    assert share_seen(kiosk(), user_eyes(), screen_points()) == 1


def test_the_user_sees_the_buttons():
    tops = [button.bounding_box() for button in part("buttons").decompose()]
    points = [((box[0] + box[3]) / 2, box[1] + 8, box[5] + 1) for box in tops]
    assert len(points) == 5
    assert share_seen(kiosk(), user_eyes(), points) == 1


def test_no_neighbour_sees_any_of_the_screen():
    assert share_seen(kiosk(), neighbours_eyes(), screen_points()) == 0


@pytest.mark.parametrize("seats", [3, 4, 5, 6])
def test_from_the_middle_of_a_round_table_only_the_seat_it_faces_sees_anything(seats):
    eyes = round_table(seats, radius=600)
    assert share_seen(kiosk(), eyes, screen_points()) == 0
    assert share_seen(loaded(), eyes, hand(0)) == 0


def test_they_would_without_the_visor():
    assert share_seen(kiosk(without="visor"), beside(NEAREST), screen_points()) > 0.5


def test_how_far_a_neighbour_must_lean_to_see_an_edge_of_the_screen():
    limit = next(x for x in range(700, 0, -5) if share_seen(kiosk(), beside(x), screen_points()))
    print(f"The screen first shows to an eye {limit} mm to the side")
    assert limit < NEAREST


@pytest.mark.parametrize("out", [0, 10, 20, 30, 40, 50, 60, 180])
def test_no_neighbour_sees_a_die_at_any_point_of_the_cups_travel(out):
    assert share_seen(loaded(out), neighbours_eyes(), hand(out)) == 0


def test_they_would_without_the_chute():
    assert share_seen(loaded(without="chute"), neighbours_eyes(), hand(0)) > 0
