"""Paints a view's rows and choices, as a list or as tiles."""

import math
from collections.abc import Sequence

from kiosk.ui import dice_art
from kiosk.ui.canvas import GOLD, GROUND, INK, PANEL, RAISED, SOFT, Box, Canvas, Colour, seat_colour
from kiosk.ui.view import Choice, Screen

Targets = list[tuple[Box, int]]
LINE_HEIGHT = 36
_MOST_SPARE = 6


def _label(choice: Choice) -> str:
    return f"★ {choice.label}" if choice.starred else choice.label


def _line(canvas: Canvas, screen: Screen, choice: Choice, box: Box, label_width: float) -> None:
    left, top, width, height = box
    x, right, middle = left + 9, left + width - 9, top + height / 2
    size, die = min(18, height * 0.62), min(height - 7, 28)
    x += canvas.emblem(choice.seat, (x, middle), size)
    if choice.spare:
        shown = choice.spare[:_MOST_SPARE]
        right -= dice_art.row_width(max(len(shown), 4), 18) + 10
        dice_art.draw_row(canvas, shown, screen.colours, (right + 10, middle), 18)
    if choice.detail:
        colour = GOLD if choice.starred else SOFT
        right -= (
            canvas.text(
                choice.detail, (right, middle), size - 2, colour, align=1, width=width * 0.52
            )
            + 8
        )
    if choice.dice:
        label_width = min(label_width, (right - x) * 0.62)
        die = min(die, (right - x - label_width - 10) / dice_art.row_width(len(choice.dice), 1))
        dice_art.draw_row(
            canvas, choice.dice, screen.colours, (x + label_width + 10, middle), max(die, 3)
        )
        right = x + label_width
    label, colour = _label(choice), GOLD if choice.starred else INK
    if canvas.measure(label, size) <= right - x + 1 or height < 30:
        canvas.text(label, (x, middle), size, colour, width=right - x + 1)
        return
    lines = canvas.wrapped(label, 14, right - x, 2)
    for index, line in enumerate(lines):
        canvas.text(line, (x, middle + (index - (len(lines) - 1) / 2) * 15), 14, colour)


def _label_width(canvas: Canvas, choices: Sequence[Choice], size: float) -> float:
    """One for all, so that their dice line up."""
    labels = (_label(choice) for choice in choices if choice.dice)
    return max((canvas.measure(label, size) for label in labels), default=0)


def draw_rows(canvas: Canvas, screen: Screen, box: Box) -> float:
    """All of them, as small as it takes. Gives the height they took."""
    left, top, width, height = box
    rows = screen.view.rows
    columns = 2 if len(rows) * 23 > height else 1
    down = math.ceil(len(rows) / columns)
    pitch = min(height / down, LINE_HEIGHT)
    label_width = _label_width(canvas, rows, min(18, (pitch - 2) * 0.62))
    for index, row in enumerate(rows):
        column, line = divmod(index, down)
        outline = (
            left + column * (width + 4) / columns,
            top + line * pitch,
            (width + 4) / columns - 4,
            pitch - 2,
        )
        canvas.panel(outline, RAISED if row.starred else PANEL, 5)
        _line(canvas, screen, row, outline, label_width)
    return down * pitch


def _first_shown(selected: int, total: int, fitting: int) -> int:
    return min(max(selected - fitting + 1 + (fitting > 2), 0), max(total - fitting, 0))


def _scroll_bar(canvas: Canvas, box: Box, first: int, fitting: int, total: int) -> None:
    left, top, width, height = box
    if total > fitting:
        length = max(height * fitting / total, 12)
        start = top + (height - length) * first / (total - fitting)
        canvas.panel((left + width + 4, top, 4, height), PANEL, 2)
        canvas.panel((left + width + 4, start, 4, length), SOFT, 2)


def draw_list(canvas: Canvas, screen: Screen, box: Box, accent: Colour) -> Targets:
    left, top, width, height = box
    choices, targets = screen.view.choices, []
    fitting = max(int(height / (LINE_HEIGHT - 3)), 1)
    pitch = min(height / fitting, LINE_HEIGHT + 2)
    first = _first_shown(screen.selected, len(choices), fitting)
    label_width = _label_width(canvas, choices, 18)
    for line, choice in enumerate(choices[first : first + fitting]):
        outline, selected = (
            (left, top + line * pitch, width, pitch - 3),
            first + line == screen.selected,
        )
        canvas.panel(outline, RAISED if selected else PANEL)
        if selected:
            canvas.panel(outline, seat_colour(choice.seat, accent), line=2)
        _line(canvas, screen, choice, outline, label_width)
        targets.append((outline, first + line))
    _scroll_bar(canvas, (left, top, width, pitch * fitting - 3), first, fitting, len(choices))
    return targets


def draw_tiles(canvas: Canvas, screen: Screen, box: Box, accent: Colour) -> Targets:
    left, top, width, height = box
    choices, x, line = screen.view.choices, 0.0, 0
    side = 56 if height >= 60 * math.ceil(len(choices) / 7) else 36
    places = []
    for choice in choices:
        across = max(
            side, canvas.measure(choice.label, 17) + 18 + (0 if choice.seat is None else 22)
        )
        if x + across > width:
            x, line = 0, line + 1
        places.append((x, line, across))
        x += across + 4
    fitting = max(int((height + 4) / (side + 4)), 1)
    targets: Targets = []
    first = _first_shown(places[screen.selected][1], line + 1, fitting)
    for index, (choice, (x, row, across)) in enumerate(zip(choices, places, strict=True)):
        if not first <= row < first + fitting:
            continue
        outline, selected = (
            (left + x, top + (row - first) * (side + 4), across, side),
            index == screen.selected,
        )
        middle = outline[1] + side / 2
        canvas.panel(outline, accent if selected else PANEL)
        dice_art.draw_row(
            canvas, choice.dice, screen.colours, (outline[0] + side * 0.11, middle), side * 0.78
        )
        sign = canvas.emblem(
            choice.seat, (outline[0] + 8, middle), 17, GROUND if selected else None
        )
        if choice.starred:
            canvas.panel(outline, GOLD, line=3)
        canvas.text(
            choice.label,
            (outline[0] + (across + sign) / 2, middle),
            17,
            GROUND if selected else INK,
            align=0.5,
        )
        targets.append((outline, index))
    _scroll_bar(canvas, box, first, fitting, line + 1)
    return targets
