"""Paints a forecast."""

import math
from collections.abc import Sequence

from kiosk.ui.canvas import ACCENT, GOLD, GROUND, INK, PANEL, RAISED, SOFT, WARNING, Box, Canvas
from kiosk.ui.forecast import Forecast, Risk

_WORDS, _AXIS = 20, 25
_DIM_ACCENT = (44, 92, 86)


def _draw_columns(canvas: Canvas, forecast: Forecast, box: Box) -> None:
    left, top, width, height = box
    columns, largest, tall = forecast.columns, forecast.largest_amount, height - _AXIS
    pitch, floor = width / len(columns), top + tall
    marked = [index for index, each in enumerate(columns) if each.mark]
    for index, each in enumerate(columns):
        x, chosen = left + index * pitch, each.value == forecast.chosen
        middle, rise = x + pitch / 2, max(tall * each.chance, 1)
        canvas.fill((x + 1, top, pitch - 2, tall), RAISED if chosen else PANEL)
        canvas.fill((x + 1, floor - rise, pitch - 2, rise), ACCENT if chosen else _DIM_ACCENT)
        if each.amount is not None:
            y = floor - 5 - (tall - 10) * each.amount / largest
            canvas.panel((middle - 5, y - 5, 10, 10), GROUND, 5)
            canvas.panel((middle - 3.5, y - 3.5, 7, 7), WARNING, 3.5)
        colour = INK if chosen else GOLD if each.mark else SOFT
        canvas.text(str(each.value), (middle, floor + 7), 11, colour, bold=chosen, align=0.5)
        if each.mark:
            # In narrow columns the outer words lean outwards, so that neighbours do not collide.
            lean = (index == marked[-1]) - (index == marked[0]) if pitch < 30 else 0
            at = min(middle + lean * (30 - pitch), left + width - 4), floor + 19
            canvas.text(each.mark, at, 11, GOLD, align=0.5)


def _draw_risks(canvas: Canvas, risks: Sequence[Risk], across: int, pitch: float, box: Box) -> None:
    left, top, width, _ = box
    wide, size = (width + 4) / across - 4, min(pitch - 5, 14 if across == 1 else 11)
    for index, risk in enumerate(risks):
        line, column = divmod(index, across)
        x, y = left + column * (wide + 4), top + line * pitch
        middle, right = y + pitch / 2 - 1, x + wide - 4
        canvas.panel((x, y, wide, pitch - 2), PANEL, 3)
        if risk.chance:
            canvas.fill((x, y + pitch - 4, max(wide * risk.chance, 2), 2), WARNING)
        canvas.text(risk.label, (right, middle), size, WARNING if risk.chance else SOFT, align=1)
        right -= size * 7.6
        if across == 1:
            right -= canvas.text(risk.detail, (right, middle), size, SOFT, align=1) + 3
        x += 4 + canvas.emblem(risk.seat, (x + 4, middle), size)
        canvas.text(risk.name, (x, middle), size, width=right - x)


def draw_forecast(canvas: Canvas, forecast: Forecast, room: Box) -> float:
    """It takes all the room that is left."""
    left, top, width, height = room
    across = 1 if len(forecast.risks) <= 4 else 2
    lines = math.ceil(len(forecast.risks) / across)
    pitch = 17 if lines > 2 else 22
    canvas.text(forecast.chance_words, (left, top + 7), 16, ACCENT, bold=True)
    canvas.text(forecast.amount_words, (left + width, top + 7), 16, WARNING, bold=True, align=1)
    charted = height - _WORDS - lines * pitch
    _draw_columns(canvas, forecast, (left, top + _WORDS, width, charted - 2))
    _draw_risks(canvas, forecast.risks, across, pitch, (left, top + _WORDS + charted, width, 0))
    return height
