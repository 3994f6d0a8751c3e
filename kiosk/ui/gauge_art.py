"""Paints the figures that measure something: odds, a scale and a meter."""

from collections.abc import Sequence

from kiosk.ui.canvas import (
    ACCENT,
    INK,
    PANEL,
    RAISED,
    SOFT,
    WARNING,
    Box,
    Canvas,
)
from kiosk.ui.figures import (
    Chance,
    Meter,
    Scale,
)
from rules.campaign import signed
from rules.chance import percent


def draw_odds(canvas: Canvas, odds: Sequence[Chance], box: Box) -> None:
    left, top, width, height = box
    pitch = (width + 4) / len(odds)
    for index, each in enumerate(odds):
        x, colour = left + index * pitch, ACCENT if each.good else WARNING
        middle, words = x + pitch / 2 - 2, each.label.split()
        canvas.panel((x, top, pitch - 4, height), PANEL, 5)
        canvas.fill((x + 4, top + height - 4, (pitch - 12) * float(each.chance), 3), colour)
        if len(odds) < 4:
            text = f"{each.label} {percent(each.chance)}"
            canvas.text(text, (middle, top + height / 2 - 2), 18, colour, bold=True, align=0.5)
            continue
        canvas.text(percent(each.chance), (middle, top + 11), 16, colour, bold=True, align=0.5)
        half = (len(words) + 1) // 2  # the panel has room for two lines
        for line, part in enumerate((words[:half], words[half:])):
            at = middle, top + 26 + 11 * line
            canvas.text(" ".join(part), at, 11, SOFT, align=0.5, width=pitch)


def draw_scale(canvas: Canvas, scale: Scale, box: Box) -> None:
    left, top, width, _ = box
    middle, half = left + width / 2, width / 2 - 16
    canvas.panel((middle - half, top + 19, half, 6), WARNING, 3)
    canvas.panel((middle, top + 19, half, 6), ACCENT, 3)
    for step in range(-2, 3):
        at = middle + half * step / 2, top + 36
        canvas.text(signed(scale.reach * step // 2), at, 11, SOFT, align=0.5)
    x = middle + half * scale.value / scale.reach
    canvas.panel((x - 7, top + 15, 14, 14), INK)
    at = min(max(x, left + 30), left + width - 30), top + 6
    canvas.text(f"{scale.label} {signed(scale.value)}", at, 14, bold=True, align=0.5)


def draw_meter(canvas: Canvas, meter: Meter, box: Box) -> None:
    left, top, width, _ = box
    canvas.panel((left, top, width, 14), RAISED)
    colour = ACCENT if meter.level > 0.5 else WARNING
    canvas.panel((left, top, max(width * meter.level, 14), 14), colour)
