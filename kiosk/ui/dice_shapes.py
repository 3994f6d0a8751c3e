"""How dice look, on the kiosk and on a phone alike, in a square of side `SIDE`."""

import math

from kiosk.ui.faces import Face, Sort
from vision.kinds import Kind

Colour = tuple[int, int, int]
Point = tuple[float, float]
SIDE = 160
PAINT: dict[str, Colour] = {
    "white": (244, 241, 232),
    "black": (8, 8, 10),
    "red": (208, 48, 52),
    "orange": (244, 140, 36),
    "yellow": (244, 214, 64),
    "green": (36, 140, 80),
    "blue": (48, 104, 214),
    "purple": (128, 68, 190),
    "pink": (244, 148, 190),
    "brown": (128, 82, 46),
}
_KITE: list[Point] = [(80, 0), (158, 74), (158, 104), (80, 158), (2, 104), (2, 74)]
_SQUARE: list[Point] = [(14, 14), (146, 14), (146, 146), (14, 146)]
_CORNERS = [(-1, 1), (1, -1), (-1, -1), (1, 1), (-1, 0), (1, 0)]


def _regular(corners: int, radius: float, middle: float) -> list[Point]:
    turns = (2 * math.pi * corner / corners for corner in range(corners))
    return [(80 + radius * math.sin(turn), middle - radius * math.cos(turn)) for turn in turns]


# Each kind's outline, its colour, and the height of its numeral's middle.
POLYHEDRA: dict[Kind, tuple[list[Point], Colour, float]] = {
    Kind.D4: ([(80, 4), (160, 150), (0, 150)], (246, 222, 128), 104),
    Kind.D6: (_SQUARE, (244, 241, 232), 80),
    Kind.D8: ([(80, 0), (160, 80), (80, 160), (0, 80)], (208, 186, 255), 80),
    Kind.D10: (_KITE, (250, 190, 150), 86),
    Kind.TENS: (_KITE, (170, 226, 170), 86),
    Kind.D12: (_regular(5, 84, 88), (150, 200, 255), 88),
    Kind.D20: (_regular(6, 81, 80), (255, 164, 176), 80),
    Kind.FATE: (_SQUARE, (170, 230, 226), 76),
}


def ink_on(body: Colour) -> Colour:
    return (16, 16, 20) if 2 * body[0] + 5 * body[1] + body[2] > 1200 else (255, 255, 255)


def pips(shown: int | None) -> list[Point]:
    value = shown or 0
    places = _CORNERS[: value // 2 * 2]
    if value % 2:
        places.append((0, 0))
    return [(SIDE / 2 + x * 35, SIDE / 2 + y * 38) for x, y in places]


def cut_square(inset: float) -> list[Point]:
    near, far, cut = inset, SIDE - 1 - inset, 36 - inset * 0.6
    upper = [(near, near + cut), (near + cut, near), (far - cut, near), (far, near + cut)]
    return upper + [(x, near + far - y) for x, y in upper[::-1]]


def lettering(face: Face) -> tuple[str, float]:
    """A numeral and its size or, for a die that is only counted, the die's name."""
    if face.value is None:
        names: dict[Sort, str] = {Kind.TENS: "d%", Kind.FATE: "dF"}
        return names.get(face.sort, face.sort.value), 56 if face.sort is Kind.D4 else 62
    if face.sort is Kind.FATE:
        return face.numeral if face.value else "", 140
    return face.numeral, 92 if len(face.numeral) < 2 and face.sort is not Kind.D4 else 80
