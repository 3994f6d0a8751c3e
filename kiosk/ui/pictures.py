"""The bespoke pictures: what the camera saw, and a map of links."""

import math

import pygame

from kiosk.ui.canvas import ACCENT, GOLD, GROUND, INK, PRIVATE, RAISED, SOFT, WARNING, Box, Canvas
from kiosk.ui.view import Graph, Photo

_MOST_NODES = 8  # of a larger map, the selected node and its nearest are drawn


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


def _ring_order(graph: Graph, selected: int) -> list[int]:
    """Linked nodes go side by side where they can, so that few lines cross."""
    pairs = [(a, b) for a, b, _ in graph.edges] + [(b, a) for a, b, _ in graph.edges]
    near = [selected] if selected < len(graph.nodes) else []
    for node in near:  # grows as it goes
        near += [there for here, there in pairs if here == node and there not in near]
    unplaced = sorted(list(dict.fromkeys([*near, *range(len(graph.nodes))]))[:_MOST_NODES])
    order: list[int] = []
    while unplaced:
        following = (node for here in order[::-1] for node in unplaced if (here, node) in pairs)
        order.append(next(following, unplaced[0]))
        unplaced.remove(order[-1])
    return order


def draw_graph(canvas: Canvas, graph: Graph, selected: int, box: Box) -> None:
    left, top, width, height = box
    order, places = _ring_order(graph, selected), {}
    node_width, node_height = width / (4.0 if len(order) <= 6 else 4.9), 36
    for position, node in enumerate(order):
        angle = 2 * math.pi * position / len(order) + math.pi
        # A squarer ring than an ellipse leaves more room between nodes.
        x, y = (math.copysign(abs(v) ** 0.85, v) for v in (math.cos(angle), math.sin(angle)))
        places[node] = (
            left + (width + x * (width - node_width)) / 2,
            top + (height + y * (height - node_height)) / 2,
        )
    drawn = [
        (pygame.Vector2(places[a]), pygame.Vector2(places[b]), rating)
        for a, b, rating in graph.edges
        if {a, b} <= {*places}
    ]
    for start, end, rating in drawn:
        steps = max(int(start.distance_to(end) / 5), 1) if rating is None else 1
        for step in range(0, steps, 2):
            dash = start.lerp(end, step / steps), start.lerp(end, (step + 1) / steps)
            canvas.line((dash[0].x, dash[0].y), (dash[1].x, dash[1].y), SOFT, 0.5 + (rating or 0))
    for node, (x, y) in places.items():
        shown, outline = (
            graph.nodes[node],
            (x - node_width / 2, y - node_height / 2, node_width, node_height),
        )
        radius = 3 if shown.boxed else 16
        canvas.panel(outline, PRIVATE if node == selected else RAISED, radius)
        ink, soft = (GROUND, GROUND) if node == selected else (INK, SOFT)
        canvas.text(shown.label, (x, y - 7), 13, ink, bold=True, align=0.5, width=node_width - 10)
        canvas.text(shown.detail, (x, y + 8), 11, soft, align=0.5, width=node_width - 10)
    if hidden := len(graph.nodes) - len(order):
        canvas.text(f"+{hidden}", (left + width, top + height - 6), 12, SOFT, align=1)
    for start, end, rating in drawn:
        if rating is not None:
            x, y = (start + end) / 2
            canvas.panel((x - 8, y - 8, 16, 16), GOLD, 8)
            canvas.text(str(rating), (x, y), 12, GROUND, bold=True, align=0.5)
