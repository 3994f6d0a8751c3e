"""Paints the figures that move: a showdown of cards, and dice passing between people."""

import math

from kiosk.ui import dice_art
from kiosk.ui.canvas import GROUND, INK, PANEL, RAISED, SOFT, WARNING, Box, Canvas, seat_colour
from kiosk.ui.figures import Card, Passing, Person, Showdown
from kiosk.ui.view import Screen

_TALLEST_CARD, _PASSING_HEIGHT = 112, 58


def _draw_face_down(canvas: Canvas, card: Card, box: Box) -> None:
    left, top, width, height = box
    canvas.panel(box, RAISED)
    size = height * 0.55
    if width > size:
        canvas.emblem(card.seat, (left + (width - size) / 2, top + height / 2), size)


def _draw_face_up(canvas: Canvas, screen: Screen, card: Card, box: Box, *, lit: bool) -> None:
    left, top, width, height = box
    colour = seat_colour(card.seat, SOFT)
    canvas.panel(box, RAISED if lit else PANEL)
    canvas.panel(box, colour if lit else RAISED, line=3 if lit else 1)
    remarks = " · ".join(card.remarks)
    is_tall = height >= 78
    size, x, right = 17 if is_tall else 14, left + 8, left + width - 8
    name_at = top + size * 0.62 + (6 if is_tall else 3)
    taken = canvas.emblem(card.seat, (x, name_at), size - 1)
    beside = 0.0
    if remarks and not (is_tall and card.dice):
        free = max(right - x - taken - canvas.measure(card.name, size, True) - 8, width * 0.45)
        beside = canvas.text(remarks, (right, name_at), 11, WARNING, align=1, width=free)
    room = right - x - taken - beside
    canvas.text(card.name, (x + taken, name_at), size, colour, bold=True, width=room)
    below, bottom = name_at + size * 0.62, top + height - 4
    has_last_line = is_tall and bool(card.dice)
    if has_last_line:
        kind = canvas.text(card.kind, (x, bottom - 10), 15, SOFT, width=right - x)
        canvas.text(remarks, (right, bottom - 10), 12, WARNING, align=1, width=right - x - kind - 4)
        bottom -= 18
    middle, die = (below + bottom) / 2, min(bottom - below - 3, 36)
    total = canvas.text(card.total, (right, middle), int(die * 0.95), INK, bold=True, align=1)
    fitting = (right - x - total - 4) / dice_art.row_width(max(len(card.dice), 1), 1)
    die = max(min(die, fitting), 3)
    dice_art.draw_row(canvas, card.dice, screen.colours, (x, middle), die)
    x += dice_art.row_width(len(card.dice), die) + (5 if card.dice else 0)
    if not has_last_line and canvas.measure(card.kind, 13) <= right - total - x - 5:
        canvas.text(card.kind, (x, middle), 13, SOFT)


def draw_showdown(canvas: Canvas, showdown: Showdown, screen: Screen, room: Box) -> float:
    left, top, width, height = room
    cards = showdown.cards
    across = 2 if len(cards) in (2, 4) else min(len(cards), 3)
    down = math.ceil(len(cards) / across)
    pitch_x, pitch_y = (width + 4) / across, min(height / down, _TALLEST_CARD)
    turning = [card for card in cards if card.total]
    for index, card in enumerate(cards):
        row, column = divmod(index, across)
        x, y = left + column * pitch_x, top + row * pitch_y
        turned = 1.0
        if card.total:
            turned = min(max(screen.progress * len(turning) - turning.index(card), 0) * 2, 1)
        if turned < 1:
            # A few widths only, since each is drawn once and kept.
            narrowed = max((pitch_x - 4) * math.ceil((1 - turned) * 4) / 4, 16)
            box = x + (pitch_x - 4 - narrowed) / 2, y, narrowed, pitch_y - 4
            _draw_face_down(canvas, card, box)
        else:
            lit = card.wins and screen.progress == 1
            _draw_face_up(canvas, screen, card, (x, y, pitch_x - 4, pitch_y - 4), lit=lit)
    return down * pitch_y


def _draw_person(canvas: Canvas, person: Person, box: Box) -> None:
    left, top, width, height = box
    canvas.panel(box, seat_colour(person.seat, RAISED))
    ink, middle = INK if person.seat is None else GROUND, top + height / 2
    taken = canvas.emblem(person.seat, (left + 8, middle), 18, ink)
    canvas.text(
        person.name, (left + 8 + taken, middle), 16, ink, bold=True, width=width - taken - 14
    )


def draw_passing(canvas: Canvas, passing: Passing, screen: Screen, room: Box) -> float:
    left, top, width, _ = room
    end, middle = width * 0.32, top + 25
    _draw_person(canvas, passing.giver, (left, middle - 18, end, 36))
    _draw_person(canvas, passing.taker, (left + width - end, middle - 18, end, 36))
    start, stop = left + end + 6, left + width - end - 6
    colour = seat_colour(passing.giver.seat, SOFT)
    canvas.line((start, middle), (stop - 6, middle), colour, 2)
    canvas.text("▶", (stop + 2, middle), 16, colour, align=1)
    size = min(44, (stop - start - 40) / dice_art.row_width(max(len(passing.dice), 1), 1))
    way = stop - start - 22 - dice_art.row_width(len(passing.dice), size)
    eased = 1 - (1 - screen.progress) ** 2
    dice_art.draw_row(canvas, passing.dice, screen.colours, (start + way * eased, middle), size)
    return _PASSING_HEIGHT
