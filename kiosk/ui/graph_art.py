"""Paints a map of people and their links."""

import pygame

from kiosk.ui.canvas import (
    GOLD,
    GROUND,
    INK,
    PRIVATE,
    RAISED,
    SOFT,
    Box,
    Canvas,
)
from kiosk.ui.figures import (
    Graph,
)
from kiosk.ui.ring import lay_out

_BADGE_RADIUS = 8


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
