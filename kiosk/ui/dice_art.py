"""Draws dice. Each role has its own outline, so that colour is never the only clue."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache

import pygame

from kiosk.ui.canvas import SOFT, WARNING, Canvas, Colour
from kiosk.ui.view import Face
from rules.dice import Role

_PAINT: dict[str, Colour] = {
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
_CORNERS = [(-1, 1), (1, -1), (-1, -1), (1, 1), (-1, 0), (1, 0)]
_SIDE, _GAP = 160, 0.14


def _outline(surface: pygame.Surface, role: Role, inset: int, colour: Colour) -> None:
    """Good is round-cornered, bad is square, and trouble has its corners cut."""
    rect = surface.get_rect().inflate(-2 * inset, -2 * inset)
    if role is not Role.TROUBLE:
        pygame.draw.rect(surface, colour, rect, 0, 46 - inset if role is Role.GOOD else 4)
        return
    near, far, cut = inset, _SIDE - 1 - inset, 36 - inset * 0.6
    upper = [(near, near + cut), (near + cut, near), (far - cut, near), (far, near + cut)]
    pygame.draw.polygon(surface, colour, upper + [(x, near + far - y) for x, y in upper[::-1]])


@lru_cache(maxsize=256)
def _sprite(face: Face, word: str, pixels: int) -> pygame.Surface:
    body, large = _PAINT[word], pygame.Surface((_SIDE, _SIDE), pygame.SRCALPHA)
    rim = WARNING if face.doubtful else SOFT if word == "black" else body
    large.fill((*rim, 0))
    _outline(large, face.role, 0, rim)
    _outline(large, face.role, 15 if face.doubtful else 7, body)
    ink = (16, 16, 20) if 2 * body[0] + 5 * body[1] + body[2] > 1200 else (255, 255, 255)
    for x, y in _CORNERS[: face.value // 2 * 2] + [(0, 0)] * (face.value % 2):
        pygame.draw.circle(large, ink, (_SIDE / 2 + x * 35, _SIDE / 2 + y * 38), 15)
    return pygame.transform.smoothscale(large, (pixels, pixels))


def row_width(count: int, size: float) -> float:
    return max(count * (1 + _GAP) - _GAP, 0) * size


def draw_row(
    canvas: Canvas,
    dice: Sequence[Face],
    colours: Mapping[Role, str],
    at: tuple[float, float],
    size: float,
) -> None:
    """`at` is the left end, at half height."""
    for index, face in enumerate(dice):
        rect = canvas.pixels((at[0] + index * size * (1 + _GAP), at[1] - size / 2, size, size))
        canvas.surface.blit(_sprite(face, colours[face.role], rect.width), rect)


def draw_block(
    canvas: Canvas,
    dice: Sequence[Face],
    colours: Mapping[Role, str],
    at: tuple[float, float],
    width: float,
    size: float,
) -> float:
    """Wraps and shrinks to fit the width. Gives the height it took."""
    lines = 1 if row_width(len(dice), 24) <= width else 2
    across = math.ceil(len(dice) / lines)
    size = min(size if lines == 1 else 24, width / row_width(across, 1))
    for line in range(lines):
        middle = at[1] + size / 2 + line * (size + 3)
        draw_row(canvas, dice[line * across : (line + 1) * across], colours, (at[0], middle), size)
    return lines * (size + 3)
