"""Paints a roll's total, and bar charts."""

import math

import pygame

from kiosk.ui import dice_art
from kiosk.ui.canvas import ACCENT, GOLD, INK, PANEL, SOFT, Box, Canvas, seat_colour
from kiosk.ui.choices import LINE_HEIGHT
from kiosk.ui.roll_figures import Bars, Total
from kiosk.ui.view import Screen

_LARGEST_DIE, _PADDING, _TOTAL_SHARE = 104, 8, 0.36
_PITCH = 1.1  # from one die to the next, in dice
_FADING = 175  # of 255, for a die that is left out


def _above_the_choices(screen: Screen, room: Box) -> Box:
    left, top, width, height = room
    lines = min(len(screen.view.choices), 2 if height > 160 else 1)
    return left, top, width, height - lines * (LINE_HEIGHT - 1) - 4


def _draw_dice(canvas: Canvas, figure: Total, screen: Screen, box: Box) -> None:
    left, top, width, height = box
    dice = (*figure.dice, *figure.left_out)

    def pitch_with(columns: int) -> float:
        return min(width / columns, height / math.ceil(len(dice) / columns), _LARGEST_DIE * _PITCH)

    columns = max(range(len(dice), 0, -1), key=pitch_with)
    pitch, lines = pitch_with(columns), math.ceil(len(dice) / columns)
    columns, size = math.ceil(len(dice) / lines), pitch / _PITCH
    for index, face in enumerate(dice):
        line, column = divmod(index, columns)
        x = left + (width - columns * pitch + pitch - size) / 2 + column * pitch
        y = top + (height - lines * pitch) / 2 + (line + 0.5) * pitch
        dice_art.draw_row(canvas, [face], screen.colours, (x, y), size)
        if index >= len(figure.dice):
            rect = canvas.pixels((x, y - size / 2, size, size))
            veil = pygame.Surface(rect.size, pygame.SRCALPHA)
            veil.fill((*PANEL, _FADING))
            canvas.surface.blit(veil, rect)


def draw_total(canvas: Canvas, figure: Total, screen: Screen, room: Box) -> float:
    left, top, width, height = box = _above_the_choices(screen, room)
    canvas.panel(box, PANEL, 10)
    across = width * _TOTAL_SHARE
    dice_box = left + _PADDING, top + _PADDING, width - across - _PADDING, height - 2 * _PADDING
    _draw_dice(canvas, figure, screen, dice_box)
    text, middle = str(figure.total), left + width - across / 2
    size = int(min(100, height * 0.62, 100 * (across - 16) / canvas.measure(text, 100, True)))
    y = top + height / 2 - (10 if figure.caption else 0)
    canvas.text(text, (middle, y), size, seat_colour(screen.view.seat, INK), bold=True, align=0.5)
    at = middle, y + size * 0.5 + 10
    canvas.text(figure.caption, at, 16, SOFT, align=0.5, width=across - 8)
    return height + 4


def draw_bars(canvas: Canvas, chart: Bars, screen: Screen, room: Box) -> float:
    left, top, width, height = _above_the_choices(screen, room)
    pitch, every = min(width / len(chart.bars), 72), chart.label_every
    left += (width - pitch * len(chart.bars)) / 2
    floor, reach = top + height - 15, max(height - 28, 4) / chart.tallest
    if chart.expected:
        canvas.fill((left, floor - chart.expected * reach, pitch * len(chart.bars), 1.5), GOLD)
    for index, bar in enumerate(chart.bars):
        middle, rise = left + (index + 0.5) * pitch, max(bar.height * reach, 1)
        canvas.fill((middle - pitch * 0.36, floor - rise, pitch * 0.72, rise), ACCENT)
        if index % every == 0:
            canvas.text(bar.label, (middle, floor + 8), 12, INK, align=0.5)
        if every == 1:
            size = 12 if pitch > 34 else 9
            canvas.text(bar.caption, (middle, floor - rise - 7), size, SOFT, align=0.5)
    return height + 4
