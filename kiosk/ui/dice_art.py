"""Draws dice. Each role has its own outline, so that colour is never the only clue."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache

import pygame

from kiosk.ui.canvas import GROUND, INK, SOFT, WARNING, Canvas, Colour
from kiosk.ui.dice_shapes import PAINT, POLYHEDRA, SIDE, cut_square, ink_on, lettering, pips
from kiosk.ui.faces import Face
from rules.dice import Role
from vision.kinds import Kind

_GAP = 0.14
_DOUBT = (255, 110, 20)  # the usual warning colour is lost on these pale dice


def _outline(surface: pygame.Surface, role: Role, inset: int, colour: Colour) -> None:
    """Good is round-cornered, bad is square, and trouble has its corners cut."""
    rect = surface.get_rect().inflate(-2 * inset, -2 * inset)
    if role is not Role.TROUBLE:
        pygame.draw.rect(surface, colour, rect, 0, 46 - inset if role is Role.GOOD else 4)
        return
    pygame.draw.polygon(surface, colour, cut_square(inset))


def _draw_pips(large: pygame.Surface, face: Face, role: Role, word: str) -> None:
    body = PAINT[word]
    rim = WARNING if face.doubtful else SOFT if word == "black" else body
    large.fill((*rim, 0))
    _outline(large, role, 0, rim)
    _outline(large, role, 15 if face.doubtful else 7, body)
    for place in pips(face.value):
        pygame.draw.circle(large, ink_on(body), place, 15)


def _draw_polyhedron(large: pygame.Surface, face: Face, kind: Kind) -> None:
    outline, usual, middle = POLYHEDRA[kind]
    body = PAINT.get(face.colour, usual)
    rim = _DOUBT if face.doubtful else SOFT if face.colour == "black" else body
    large.fill((*rim, 0))
    pygame.draw.polygon(large, rim, outline)
    centre, inner = pygame.Vector2(SIDE / 2, middle), 0.76 if face.doubtful else 0.92
    pygame.draw.polygon(large, body, [centre.lerp(corner, inner) for corner in outline])
    text, size = lettering(face)
    canvas = Canvas(large)
    at = centre.x / canvas.scale, centre.y / canvas.scale
    canvas.text(text, at, size / canvas.scale, ink_on(body), bold=True, align=0.5)
    if face.subtracted:
        pygame.draw.circle(large, INK, (30, 30), 30)
        pygame.draw.rect(large, GROUND, (11, 24, 38, 12))


@lru_cache(maxsize=256)
def _sprite(face: Face, word: str, pixels: int) -> pygame.Surface:
    large = pygame.Surface((SIDE, SIDE), pygame.SRCALPHA)
    if isinstance(face.sort, Role):
        _draw_pips(large, face, face.sort, word)
    else:
        _draw_polyhedron(large, face, face.sort)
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
        word = colours[face.sort] if isinstance(face.sort, Role) else ""
        canvas.surface.blit(_sprite(face, word, rect.width), rect)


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
