"""Paints bids as cards, side by side, and a page's other choices as small buttons below them."""

from collections.abc import Sequence

from kiosk.ui import dice_art
from kiosk.ui.canvas import GOLD, GROUND, INK, PANEL, RAISED, SOFT, Box, Canvas, Colour
from kiosk.ui.choices import Targets
from kiosk.ui.view import Choice, Screen
from rules.chance import percent

_GAP, _CARD_HEIGHT = 5, 126
_TRACK = (62, 72, 88)


def _card(canvas: Canvas, screen: Screen, choice: Choice, box: Box) -> None:
    left, top, width = box[0] + 8, box[1], box[2] - 16
    chance, colour, step = choice.chance or 0, GOLD if choice.starred else INK, box[3] / 126
    is_narrow = width < 115
    label = f"★ {choice.label}" if choice.starred else choice.label
    size = 16 if is_narrow else 18
    canvas.text(label, (left, top + 15 * step), size, colour, bold=True, width=width + 4)
    middle, right = top + 44 * step, left + width
    dice_art.draw_row(canvas, choice.dice, screen.colours, (left, middle), 22 if is_narrow else 31)
    canvas.text(percent(chance), (right, middle - 6), size, colour, bold=True, align=1)
    canvas.text("to narrate", (right, middle + 10), 9 if is_narrow else 11, SOFT, align=1)
    canvas.panel((left, top + 64 * step, width, 7), _TRACK, 3)
    if chance:
        canvas.panel((left, top + 64 * step, max(width * chance, 7), 7), colour, 3)
    size = 11 if is_narrow else 13
    for index, line in enumerate(canvas.wrapped(choice.detail, size, width, 2)):
        canvas.text(line, (left, top + 82 * step + 13 * index), size, INK)
    middle = top + 113 * step
    taken = canvas.text("Keeps" if choice.spare else "Keeps nothing", (left, middle), 12, SOFT)
    shown = choice.spare[: int((width - taken - 5) / dice_art.row_width(1, 19))]
    dice_art.draw_row(canvas, shown, screen.colours, (left + taken + 5, middle), 18)


def _lines(widths: Sequence[float], width: float) -> list[list[int]]:
    lines: list[list[int]] = []
    for index, each in enumerate(widths):
        if lines and sum(widths[at] + _GAP for at in lines[-1]) + each <= width:
            lines[-1].append(index)
        else:
            lines.append([index])
    return lines


def _button_boxes(canvas: Canvas, labels: Sequence[str], size: float, box: Box) -> list[Box]:
    """Each line is stretched to the whole width."""
    left, top, width, height = box
    widths = [min(canvas.measure(label, size) + 12, width) for label in labels]
    lines, boxes = _lines(widths, width), []
    pitch = min((height + _GAP) / max(len(lines), 1), 46)
    for row, line in enumerate(lines):
        x, extra = left, (width + _GAP - sum(widths[at] + _GAP for at in line)) / len(line)
        for at in line:
            boxes.append((x, top + row * pitch, widths[at] + extra, pitch - _GAP))
            x += widths[at] + extra + _GAP
    return boxes


def draw_cards(canvas: Canvas, screen: Screen, box: Box, accent: Colour) -> Targets:
    """The cards come first among the choices."""
    left, top, width, height = box
    choices = screen.view.choices
    count = sum(choice.chance is not None for choice in choices)
    size, boxes = 13 if count else 16, []
    if count:
        tall, pitch = min(height - 32, 1.15 * _CARD_HEIGHT), (width + _GAP) / max(count, 3)
        boxes = [(left + at * pitch, top, pitch - _GAP, tall) for at in range(count)]
        box = left, top + tall + _GAP, width, 25
    boxes += _button_boxes(canvas, [choice.label for choice in choices[count:]], size, box)
    for index, (choice, outline) in enumerate(zip(choices, boxes, strict=True)):
        selected = index == screen.selected
        if index < count:
            canvas.panel(outline, RAISED if selected else PANEL)
            if selected:
                canvas.panel(outline, accent, line=2)
            _card(canvas, screen, choice, outline)
            continue
        x, y, across, down = outline
        canvas.panel(outline, accent if selected else PANEL)
        ink, middle = GROUND if selected else INK, (x + across / 2, y + down / 2)
        canvas.text(choice.label, middle, size, ink, align=0.5, width=across - 6)
    return [(outline, index) for index, outline in enumerate(boxes)]
