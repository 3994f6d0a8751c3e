"""The bespoke pictures: what the camera saw, a link's code, odds, a scale and a map."""

from collections.abc import Sequence

import pygame

from kiosk.ui.canvas import (
    ACCENT,
    GOLD,
    GROUND,
    INK,
    PANEL,
    PRIVATE,
    RAISED,
    SOFT,
    WARNING,
    Box,
    Canvas,
)
from kiosk.ui.choices import LINE_HEIGHT
from kiosk.ui.figures import (
    Chance,
    Figure,
    Graph,
    Grid,
    Meter,
    Odds,
    Passing,
    Photo,
    Scale,
    Showdown,
    SmallPrint,
)
from kiosk.ui.forecast import Forecast
from kiosk.ui.forecast_art import draw_forecast
from kiosk.ui.grid import draw_grid
from kiosk.ui.ring import lay_out
from kiosk.ui.roll_art import draw_bars, draw_total
from kiosk.ui.roll_figures import Bars, Total
from kiosk.ui.staging import draw_passing, draw_showdown
from kiosk.ui.view import Screen
from rules.campaign import signed
from rules.chance import percent

_BADGE_RADIUS = 8
_SMALL, _SMALL_LINE, _MOST_SMALL_LINES = 11, 12, 3


def draw_photo(canvas: Canvas, photo: Photo, box: Box) -> None:
    picture = photo.picture
    source = pygame.image.frombuffer(picture.bgr, picture.size, "BGR")
    rect = source.get_rect().fit(canvas.pixels(box))
    canvas.surface.blit(pygame.transform.smoothscale(source, rect.size), rect)
    zoom, line = picture.scale * rect.width / picture.size[0], round(2.5 * canvas.scale)
    canvas.surface.set_clip(rect)
    for x, y, size in photo.rings:
        centre = rect.x + (x - picture.origin[0]) * zoom, rect.y + (y - picture.origin[1]) * zoom
        pygame.draw.circle(canvas.surface, WARNING, centre, 0.85 * size * zoom + line, line)
    if photo.box:
        left, top, right, bottom = photo.box
        extent = (right - left) * rect.width, (bottom - top) * rect.height
        corner = rect.x + left * rect.width, rect.y + top * rect.height
        pygame.draw.rect(canvas.surface, ACCENT, (corner, extent), line)
    canvas.surface.set_clip(None)


def draw_qr_code(canvas: Canvas, rows: Sequence[bytes], box: Box) -> None:
    """Every square gets the same whole number of pixels."""
    rect, grey = (
        canvas.pixels(box),
        bytes(0 if dark else 255 for row in rows for dark in row for _ in "RGB"),
    )
    code = pygame.image.frombuffer(grey, (len(rows), len(rows)), "RGB")
    side = min(rect.size) // len(rows) * len(rows)
    canvas.surface.blit(pygame.transform.scale(code, (side, side)), rect)


def draw_odds(canvas: Canvas, odds: Sequence[Chance], box: Box) -> None:
    left, top, width, height = box
    pitch = (width + 4) / len(odds)
    for index, each in enumerate(odds):
        x, colour = left + index * pitch, ACCENT if each.good else WARNING
        middle, lines = x + pitch / 2 - 2, each.label.split()
        canvas.panel((x, top, pitch - 4, height), PANEL, 5)
        canvas.fill((x + 4, top + height - 4, (pitch - 12) * float(each.chance), 3), colour)
        if len(odds) < 4:
            text = f"{each.label} {percent(each.chance)}"
            canvas.text(text, (middle, top + 14), 18, colour, bold=True, align=0.5)
            grades = " · ".join(f"{grade} {percent(chance)}" for grade, chance in each.grades)
            canvas.text(grades, (middle, top + 29), _SMALL, SOFT, align=0.5, width=pitch - 6)
            continue
        canvas.text(percent(each.chance), (middle, top + 11), 16, colour, bold=True, align=0.5)
        for line, text in enumerate(lines):
            canvas.text(text, (middle, top + 26 + 11 * line), 11, SOFT, align=0.5)


def _small_lines(canvas: Canvas, figure: Figure, width: float) -> list[str]:
    text = figure.text if isinstance(figure, SmallPrint) else ""
    return canvas.wrapped(text, _SMALL, width, _MOST_SMALL_LINES)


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


def draw_graph(canvas: Canvas, graph: Graph, selected: int, box: Box) -> None:
    left, top, width, height = box
    middle = pygame.Vector2(left + width / 2, top + height / 2)
    node_width, node_height = width / (4.0 if len(graph.nodes) <= 6 else 4.9), 36
    reach = (width - node_width) / 2, (height - node_height) / 2
    plan = lay_out(graph, selected, reach, (node_width, node_height), _BADGE_RADIUS)
    for line in plan.lines:
        start, end = middle + line.start, middle + line.end
        steps = max(int(start.distance_to(end) / 5), 1) if line.rating is None else 1
        for step in range(0, steps, 2):
            (x0, y0), (x1, y1) = start.lerp(end, step / steps), start.lerp(end, (step + 1) / steps)
            canvas.line((x0, y0), (x1, y1), SOFT, 0.5 + (line.rating or 0))
    for node, place in plan.nodes.items():
        shown, (x, y) = graph.nodes[node], middle + place
        outline = x - node_width / 2, y - node_height / 2, node_width, node_height
        canvas.panel(outline, PRIVATE if node == selected else RAISED, 3 if shown.boxed else 16)
        ink, soft = (GROUND, GROUND) if node == selected else (INK, SOFT)
        canvas.text(shown.label, (x, y - 7), 13, ink, bold=True, align=0.5, width=node_width - 10)
        canvas.text(shown.detail, (x, y + 8), 11, soft, align=0.5, width=node_width - 10)
    if hidden := len(graph.nodes) - len(plan.nodes):
        canvas.text(f"+{hidden}", (left + width, top + height - 6), 12, SOFT, align=1)
    for badge in plan.badges:
        (x, y), across = middle + badge.centre, 2 * _BADGE_RADIUS
        canvas.panel((x - _BADGE_RADIUS, y - _BADGE_RADIUS, across, across), GOLD, _BADGE_RADIUS)
        canvas.text(str(badge.rating), (x, y), 12, GROUND, bold=True, align=0.5)


def draw_meter(canvas: Canvas, meter: Meter, box: Box) -> None:
    left, top, width, _ = box
    canvas.panel((left, top, width, 14), RAISED)
    colour = ACCENT if meter.level > 0.5 else WARNING
    canvas.panel((left, top, max(width * meter.level, 14), 14), colour)


def draw_figure(canvas: Canvas, figure: Figure, screen: Screen, room: Box) -> float:
    """Draws it at the top of the room that is left, and gives the height that it took."""
    left, top, width, height = room
    match figure:
        case Meter():
            draw_meter(canvas, figure, room)
            return 22
        case Scale():
            draw_scale(canvas, figure, room)
            return 47
        case Odds(chances):
            height = 49 if len(chances) > 3 else 41 if chances[0].grades else 32
            draw_odds(canvas, chances, (left, top, width, height))
            return height + 5
        case SmallPrint():
            small = _small_lines(canvas, figure, width)
            for index, line in enumerate(small):
                canvas.text(line, (left, top + 3 + index * _SMALL_LINE), _SMALL, SOFT)
            return len(small) * _SMALL_LINE
        case Grid():
            return draw_grid(canvas, figure, room)
        case Forecast():
            return draw_forecast(canvas, figure, room)
        case Bars():
            return draw_bars(canvas, figure, screen, room)
        case Total():
            return draw_total(canvas, figure, screen, room)
        case Passing():
            return draw_passing(canvas, figure, screen, room)
        case Showdown():
            lines = min(len(screen.view.choices), 3 if len(figure.cards) <= 3 else 1)
            small = [line for f in screen.view.figures for line in _small_lines(canvas, f, width)]
            kept = lines * (LINE_HEIGHT + 2) + len(small) * _SMALL_LINE
            return draw_showdown(canvas, figure, screen, (left, top, width, height - kept))
        case Graph():
            height -= LINE_HEIGHT  # the selected choice stays in view below it
            draw_graph(canvas, figure, screen.selected, (left, top, width, height - 5))
            return height
