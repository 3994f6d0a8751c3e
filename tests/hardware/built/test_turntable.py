"""The kiosk turns to any seat with one hand, while its leads lie still."""

import json
from functools import cache
from itertools import pairwise

import numpy as np
import pytest
from manifold3d import Manifold

from tests.hardware.built.model import (
    FIXED,
    ROOT,
    STILL,
    centre_of,
    collide,
    part,
    size,
    together,
    turned,
    visor,
)

PRINTS = json.loads((ROOT / "hardware/print/parts.json").read_text())
# Allowances, in grams.
BOUGHT_GRAMS = {"display": 200, "pi": 80, "pico": 30, "buttons": 50, "ring": 15, "phone": 200}
PTFE_FRICTION, NEWTONS_A_GRAM = 0.2, 0.0098
# Two wires for each seat, their common and the ring's pair, in silicone; then the Pi's lead.
WIRE_DIAMETERS = [1.5] * 19 + [1.8] * 2 + [4.5]


@cache
def turning():
    return together(part(name) for name in FIXED if name not in STILL)


def load(visor_angle, phone):
    """The weight on the glides in newtons, and how far from the pivot it acts."""
    grams = {name: entry["grams"] for name, entry in PRINTS.items()} | BOUGHT_GRAMS
    names = [name for name in grams if name in FIXED and name not in STILL]
    if not phone:
        names.remove("phone")
    centres = [centre_of(visor(visor_angle) if name == "visor" else part(name)) for name in names]
    weights = [grams[name] * NEWTONS_A_GRAM for name in names]
    return sum(weights), np.linalg.norm(np.average(centres, 0, weights)[:2] - size.pivot)


def test_it_turns_to_within_five_degrees_of_any_bearing_past_every_plug():
    still = together(map(part, STILL))
    low = turning().trim_by_plane((0, 0, -1), -1)
    assert [a for a in range(-175, 176, 5) if collide(turned(low, a), still)] == []


def test_a_stop_keeps_it_from_winding_up_the_wires():
    assert collide(turned(part("platter"), 180), part("base"))


@pytest.mark.parametrize("way", [(1, 0, 0), (0, 1, 0), (0, -1, 0)])
def test_the_hub_keeps_it_centred(way):
    assert collide(part("platter").translate(way), part("base"))


def test_the_wires_have_a_clear_way_from_the_base_to_the_head():
    beside_hub = size.pivot[1] + size.hub_radius + 13
    up_the_back, under_the_hood = size.back_y + size.loom[1] / 2 + 1, -size.loom[1] / 2
    path = [
        (beside_hub, size.socket_z),
        (beside_hub, under_the_hood),
        (up_the_back, under_the_hood),
        (up_the_back, size.head_z + 5),
        (size.back_y - 10, size.head_z + 5),
    ]
    bends = [Manifold.cube((14, 6.5, 6.5), center=True).translate((0, y, z)) for y, z in path]
    wires = together(Manifold.batch_hull(list(pair)) for pair in pairwise(bends))
    assert not collide(wires, turning() + part("base"))
    assert sum(np.pi * diameter**2 / 4 for diameter in WIRE_DIAMETERS) < 0.4 * np.prod(size.loom)


@pytest.mark.parametrize("visor_angle", [0, 152])
@pytest.mark.parametrize("phone", [False, True])
def test_one_finger_turns_it_and_a_touch_does_not_tip_it(visor_angle, phone):
    weight, off_centre = load(visor_angle, phone)
    glides = size.base_radius - size.base_rim / 2
    to_turn = (
        PTFE_FRICTION * weight * glides / np.hypot(size.half_width, size.back_y - size.pivot[1])
    )
    # Eight glides make an octagon, and it would tip over the middle of a side.
    lever = glides * np.cos(np.pi / 8) - off_centre
    to_tip = weight * lever / (centre_of(part("display"))[2] - size.platter_z)
    print(f"{weight:.1f} N on the glides: {to_turn:.1f} N turns it, and {to_tip:.1f} N tips it")
    assert to_turn < 4
    assert to_tip > 2


def test_every_socket_is_labelled():
    for bearing in [*size.seat_bearings, size.light_bearing, size.lead_bearing]:
        x, y = size.pivot
        skin = Manifold.cube((8, 0.3, 8), center=True)
        skin = skin.translate((x, y - size.base_radius + 0.5, size.socket_z))
        engraved = turned(skin, -bearing - 7) - part("base")
        assert engraved.volume() > 0.1 * skin.volume(), bearing
        assert (turned(skin, -bearing + 7) - part("base")).volume() < 0.01, bearing
