"""Gives each figure its room, and has it painted."""

from kiosk.ui.canvas import (
    Box,
    Canvas,
)
from kiosk.ui.choices import LINE_HEIGHT
from kiosk.ui.figures import (
    Figure,
    Graph,
    Grid,
    Meter,
    Odds,
    Passing,
    Scale,
    Showdown,
)
from kiosk.ui.forecast import Forecast
from kiosk.ui.forecast_art import draw_forecast
from kiosk.ui.gauge_art import draw_meter, draw_odds, draw_scale
from kiosk.ui.graph_art import draw_graph
from kiosk.ui.grid import draw_grid
from kiosk.ui.moving_art import draw_passing, draw_showdown
from kiosk.ui.roll_art import draw_bars, draw_total
from kiosk.ui.roll_figures import Bars, Total
from kiosk.ui.view import Screen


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
            height = 32 if len(chances) < 4 else 49
            draw_odds(canvas, chances, (left, top, width, height))
            return height + 5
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
            kept = lines * (LINE_HEIGHT + 2)
            return draw_showdown(canvas, figure, screen, (left, top, width, height - kept))
        case Graph():
            height -= LINE_HEIGHT  # the selected choice stays in view below it
            draw_graph(canvas, figure, screen.selected, (left, top, width, height - 5))
            return height
