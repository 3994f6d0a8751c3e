"""Paints a grid of short values, with a row for each seat."""

from kiosk.ui.canvas import GOLD, GROUND, INK, PANEL, SOFT, Box, Canvas, seat_colour
from kiosk.ui.figures import Grid

_HEADINGS, _TALLEST_ROW, _NAMES_SHARE = 18, 34, 0.24


def draw_grid(canvas: Canvas, grid: Grid, room: Box) -> float:
    left, top, width, height = room
    names = width * _NAMES_SHARE
    across = (width - names) / len(grid.headings)
    down = min((height - _HEADINGS) / max(len(grid.rows), 1), _TALLEST_ROW)
    size = int(min(17, down * 0.72))
    middles = [left + names + across * (column + 0.5) for column in range(len(grid.headings))]
    for x, heading in zip(middles, grid.headings, strict=True):
        canvas.text(heading, (x, top + 7), 12, SOFT, align=0.5)
    for index, row in enumerate(grid.rows):
        y = top + _HEADINGS + index * down
        middle = y + down / 2 - 1
        canvas.panel((left, y, width, down - 2), PANEL, 4)
        x = left + 5 + canvas.emblem(row.seat, (left + 5, middle), size - 2)
        canvas.text(row.name, (x, middle), size - 1, seat_colour(row.seat, INK), width=names - 24)
        for x, cell in zip(middles, row.cells, strict=True):
            if cell.marked:
                canvas.panel((x - across / 2 + 1, y, across - 2, down - 2), GOLD, 4)
            ink = GROUND if cell.marked else INK
            canvas.text(cell.text, (x, middle), size, ink, bold=True, align=0.5)
    return _HEADINGS + len(grid.rows) * down + 2
