"""Each seat's colour and emblem. The shape tells seats apart where colour cannot."""

import math
from typing import NamedTuple

from kiosk.ui.dice_shapes import Colour, Point


class Emblem(NamedTuple):
    """A seat's sign, with its outline in a square from -1 to 1."""

    name: str
    colour: Colour
    outline: list[Point]


def _around(corners: int, *radii: float, turn: float = 0) -> list[Point]:
    """Corners at equal angles from the top, at each of the radii in turn."""
    angles = (2 * math.pi * (corner / corners + turn) for corner in range(corners))
    return [
        (radii[at % len(radii)] * math.sin(angle), -radii[at % len(radii)] * math.cos(angle))
        for at, angle in enumerate(angles)
    ]


def _arc(centre: float, radius: float, start: int, end: int) -> list[Point]:
    angles = map(math.radians, range(start, end, 10 if end > start else -10))
    return [(centre + radius * math.cos(each), radius * math.sin(each)) for each in angles]


def _mirrored(*right: Point) -> list[Point]:
    return [*right, *((-x, y) for x, y in reversed(right))]


_CROWN = _mirrored((0, -0.9), (0.45, -0.05), (1, -0.6), (0.8, 0.8))
_CROSS = _mirrored(
    (0.33, -0.95), (0.33, -0.33), (0.95, -0.33), (0.95, 0.33), (0.33, 0.33), (0.33, 0.95)
)
_SHIELD = _mirrored((0, -1), (0.85, -0.75), (0.85, 0.1), (0.55, 0.65), (0, 1))
_HEART = _mirrored((0, -0.45), (0.25, -0.85), (0.6, -0.9), (0.92, -0.62), (0.95, -0.15), (0, 0.95))
_BOLT = [(0.45, -1), (0.2, -0.25), (0.8, -0.25), (-0.45, 1), (-0.2, 0.25), (-0.8, 0.25)]

# By seat, the Director's first. Every colour is light enough to carry dark text.
EMBLEMS = (
    Emblem("crown", (255, 122, 122), _CROWN),
    Emblem("circle", (104, 184, 255), _around(32, 0.88)),
    Emblem("triangle", (255, 208, 84), [(0, -0.9), (1, 0.85), (-1, 0.85)]),
    Emblem("diamond", (110, 220, 130), _around(4, 1, 0.85)),
    Emblem("heart", (255, 150, 214), _HEART),
    Emblem("moon", (96, 224, 224), _arc(0.1, 0.95, 50, 320) + _arc(0.62, 0.72, 270, 80)),
    Emblem("cross", (255, 168, 96), _CROSS),
    Emblem("shield", (196, 168, 255), _SHIELD),
    Emblem("bolt", (226, 232, 200), _BOLT),
)
