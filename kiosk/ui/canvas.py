"""Drawing in units that scale with the display: it is at least 480 by 320 of them."""

from functools import lru_cache
from importlib.resources import files

import pygame

from kiosk.ui import dice_shapes
from kiosk.ui.emblems import EMBLEMS

Colour = dice_shapes.Colour
Box = tuple[float, float, float, float]  # left, top, width and height

GROUND, PANEL, RAISED = (16, 20, 26), (27, 33, 42), (44, 53, 66)
INK, SOFT = (242, 240, 234), (160, 171, 186)
ACCENT, GOLD, WARNING = (88, 214, 178), (244, 200, 96), (255, 170, 92)
PRIVATE, PRIVATE_GROUND = (190, 160, 255), (25, 19, 40)
_SMOOTHING = 3  # shapes are drawn enlarged, then shrunk


@lru_cache(maxsize=48)
def _font(pixels: int, bold: bool) -> pygame.font.Font:
    pygame.font.init()
    name = "Inter-Bold.otf" if bold else "Inter-Medium.otf"
    return pygame.font.Font(str(files("kiosk.ui") / "fonts" / name), pixels)


def _drawable(text: str) -> str:
    """Bookworm's pygame raises on characters past U+FFFF, which the font lacks anyway."""
    return "".join(each if each <= "\uffff" else "?" for each in text[:400])


@lru_cache(maxsize=2048)
def _width(text: str, pixels: int, bold: bool) -> int:
    return _font(pixels, bold).size(_drawable(text))[0]


@lru_cache(maxsize=192)
def _lettered(text: str, pixels: int, bold: bool, colour: Colour) -> pygame.Surface:
    return _font(pixels, bold).render(_drawable(text), True, colour)


@lru_cache(maxsize=256)
def _rounded(size: tuple[int, int], radius: int, colour: Colour, line: int) -> pygame.Surface:
    corner = max(radius, line) + 2
    if size[0] > 2 * corner + 1:  # only the ends are smoothed, and what lies between is stretched
        short, panel = (
            _rounded((2 * corner + 1, size[1]), radius, colour, line),
            pygame.Surface(size, pygame.SRCALPHA),
        )
        between = pygame.transform.scale(
            short.subsurface(corner, 0, 1, size[1]), (size[0] - 2 * corner, size[1])
        )
        ends = (
            short.subsurface(0, 0, corner, size[1]),
            short.subsurface(corner + 1, 0, corner, size[1]),
        )
        for part, left in ((ends[0], 0), (between, corner), (ends[1], size[0] - corner)):
            panel.blit(part, (left, 0))
        return panel
    large = pygame.Surface([side * _SMOOTHING for side in size], pygame.SRCALPHA)
    large.fill((*colour, 0))
    pygame.draw.rect(large, colour, large.get_rect(), line * _SMOOTHING, radius * _SMOOTHING)
    return pygame.transform.smoothscale(large, size)


@lru_cache(maxsize=128)
def _emblem(seat: int, pixels: int, colour: Colour) -> pygame.Surface:
    half = pixels * _SMOOTHING / 2
    large = pygame.Surface((2 * half, 2 * half), pygame.SRCALPHA)
    large.fill((*colour, 0))
    corners = [(half * (1 + 0.95 * x), half * (1 + 0.95 * y)) for x, y in EMBLEMS[seat].outline]
    pygame.draw.polygon(large, colour, corners)
    return pygame.transform.smoothscale(large, (pixels, pixels))


def seat_colour(seat: int | None, otherwise: Colour) -> Colour:
    return otherwise if seat is None else EMBLEMS[seat].colour


class Canvas:
    """Draws text and panels on a surface of any size."""

    def __init__(self, surface: pygame.Surface) -> None:
        self.surface = surface
        self.scale = min(surface.get_width() / 480, surface.get_height() / 320)
        self.width, self.height = (side / self.scale for side in surface.get_size())

    def pixels(self, box: Box) -> pygame.Rect:
        return pygame.Rect([round(length * self.scale) for length in box])

    def fill(self, box: Box, colour: Colour) -> None:
        self.surface.fill(colour, self.pixels(box))

    def panel(self, box: Box, colour: Colour, radius: float = 7, line: float = 0) -> None:
        rect, scale = self.pixels(box), self.scale
        self.surface.blit(
            _rounded(rect.size, round(radius * scale), colour, round(line * scale)), rect
        )

    def line(
        self, start: tuple[float, float], end: tuple[float, float], colour: Colour, width: float
    ) -> None:
        ends = [pygame.Vector2(point) * self.scale for point in (start, end)]
        if along := ends[1] - ends[0]:
            side = along.normalize().rotate(90) * width * self.scale / 2
            corners = [ends[0] + side, ends[1] + side, ends[1] - side, ends[0] - side]
            pygame.draw.aalines(self.surface, colour, True, corners)
            pygame.draw.polygon(self.surface, colour, corners)

    def emblem(
        self, seat: int | None, at: tuple[float, float], size: float, colour: Colour | None = None
    ) -> float:
        """`at` is its left end, at half height. Gives the width that it takes before a name."""
        if seat is None:
            return 0
        rect = self.pixels((at[0], at[1] - size / 2, size, size))
        self.surface.blit(_emblem(seat, rect.width, colour or EMBLEMS[seat].colour), rect)
        return size * 1.3

    def measure(self, text: str, size: float, bold: bool = False) -> float:
        return _width(text, round(size * self.scale), bold) / self.scale

    def shortened(self, text: str, size: float, width: float, bold: bool = False) -> str:
        if self.measure(text, size, bold) <= width:
            return text
        # A closing number or initial is often all that tells two names apart.
        last = text.rpartition(" ")[2]
        end = f"… {last}" if len(last) <= 2 and last == last.upper() else "…"
        text = text[: int(width / size * 4)]
        while text and self.measure(text + end, size, bold) > width:
            text = text[:-1]
        return text.rstrip() + end

    def wrapped(self, text: str, size: float, width: float, most_lines: int) -> list[str]:
        lines: list[str] = []
        for word in text.split():
            if lines and (
                len(lines) == most_lines or self.measure(f"{lines[-1]} {word}", size) <= width
            ):
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        return [self.shortened(line, size, width) for line in lines]

    def text(
        self,
        text: str,
        at: tuple[float, float],
        size: float,
        colour: Colour = INK,
        *,
        bold: bool = False,
        align: float = 0.0,
        width: float = 2000,
    ) -> float:
        """`at` is the line's middle in height; `align` runs from 0, left, to 1. Gives its width."""
        text = self.shortened(text, size, width, bold)
        if not self.measure(text, size, bold):
            return 0.0
        drawn = _lettered(text, round(size * self.scale), bold, colour)
        left, middle = at[0] * self.scale - align * drawn.get_width(), at[1] * self.scale
        self.surface.blit(drawn, (round(left), round(middle - drawn.get_height() / 2)))
        return drawn.get_width() / self.scale
