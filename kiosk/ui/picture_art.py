"""Paints the picture beside a view's words: what the camera saw, or a link's code."""

from collections.abc import Sequence

import pygame

from kiosk.ui.canvas import (
    ACCENT,
    WARNING,
    Box,
    Canvas,
)
from kiosk.ui.figures import (
    Photo,
)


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
