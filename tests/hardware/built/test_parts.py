"""Each part can be printed, and they all fit together."""

from itertools import combinations

import numpy as np
import pytest
from manifold3d import CrossSection, JoinType, Manifold

from tests.hardware.built.model import FIXED, PRINTED, SEAT, collide, mesh, part, size

BED = 220
LAYER = 0.4
LONGEST_BRIDGE, WIDEST_POCKET = 60, 25


@pytest.mark.parametrize("name", PRINTED)
def test_a_part_is_manifold_and_in_one_piece(name):
    assert mesh(name).is_volume
    assert len(part(name).decompose()) == (2 if name == "display_clamps" else 1)


@pytest.mark.parametrize("name", PRINTED)
def test_a_part_lies_flat_on_the_bed_and_fits_it(name):
    shape = mesh(name)
    on_bed = np.abs(shape.triangles[:, :, 2]).max(1) < 0.01
    assert shape.bounds[0, 2] == pytest.approx(0, abs=0.01)
    assert shape.area_faces[on_bed].sum() > 400
    assert shape.extents.max() <= BED


def is_roof(loose, anchors):
    """Over a narrow pocket, whose walls on three sides make one anchor."""
    between_walls = anchors and (loose - CrossSection.batch_hull(anchors)).area() < 0.1
    return between_walls and loose.offset(-WIDEST_POCKET / 2).is_empty()


def unsupported(solid):
    """The heights of layers that lean out past 50°, other than as a short bridge or a 3 mm lip."""
    heights = np.arange(LAYER / 2 + 0.013, solid.bounding_box()[5], LAYER)
    layers = [solid.slice(z) for z in heights]
    for z, below, layer in zip(heights[1:], layers, layers[1:], strict=False):
        held = below.offset(LAYER * np.tan(np.radians(50)), JoinType.Miter)
        for loose in (layer - held).decompose():
            anchors = (loose.offset(0.1) ^ held ^ layer).decompose()
            span = np.ptp(np.reshape(loose.bounds(), (2, 2)), axis=0).max()
            is_lip = anchors and (loose - below.offset(3.2, JoinType.Miter)).area() < 0.1
            is_bridge = len(anchors) > 1 and span < LONGEST_BRIDGE
            if loose.area() > 0.1 and not (is_lip or is_bridge or is_roof(loose, anchors)):
                yield round(z, 1)


@pytest.mark.parametrize("name", PRINTED)
def test_a_part_needs_no_supports(name):
    on_bed = part(name).transform(np.linalg.inv(dict(size.placements)[name])[:3])
    assert list(unsupported(on_bed)) == []


def test_a_shelf_would_need_supports():
    post, shelf = Manifold.cube((5, 5, 10)), Manifold.cube((15, 5, 2)).translate((0, 0, 8))
    assert list(unsupported(post + shelf))


@pytest.mark.parametrize("names", [[*FIXED, "cup"], SEAT], ids=["kiosk", "seat"])
def test_no_two_parts_collide(names):
    assert [pair for pair in combinations(names, 2) if collide(*map(part, pair))] == []


@pytest.mark.parametrize(
    ("name", "holder"),
    [
        ("deck", "hood"),
        ("chute", "hood"),
        ("button_panel", "hood"),
        ("buttons", "button_panel"),
        ("camera_mount", "deck"),
        ("camera", "camera_mount"),
        ("diffuser", "deck"),
        ("ring", "diffuser"),
        ("pi", "deck"),
        ("pico", "deck"),
        ("head", "deck"),
        ("bezel", "head"),
        ("display", "bezel"),
        ("display_clamps", "bezel"),
        ("visor", "bezel"),
        ("visor_hinge", "bezel"),
        ("phone_rest", "head"),
        ("phone", "phone_rest"),
        ("spine", "hood"),
        ("platter", "hood"),
        ("base_sockets", "base"),
        ("seat_base", "seat_box"),
    ],
)
def test_a_part_meets_what_holds_it(name, holder):
    assert part(name).min_gap(part(holder), 1) < size.fit


def test_the_head_lifts_off_with_everything_plugged_in():
    head = part("head") + part("bezel") + part("display") + part("display_clamps") + part("sockets")
    below = part("deck") + part("pi") + part("pico") + part("spine")
    assert not any(collide(head.translate((0, 0, lift)), below) for lift in range(0, 60, 3))
