"""Looks for a missed die in what the dice that were found leave unexplained."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from vision.arrays import Array
from vision.faces import Placed
from vision.finder import Level
from vision.pyramid import Pyramid
from vision.reading import Suspect

_SURELY_BODY = 0.8
# In faces. Anything larger is a wall or a lid, and at the picture's edge a sliver is enough.
_LEAST_AREA, _LEAST_SLIVER, _MOST_AREA = 0.3, 0.08, 4.0
_SUBPIXELS, _MOST_BLOBS = 16, 8
_SMALL_DIE, _SAME_PAINT, _MOST_PAINTS = 8, 42, 3  # pixels, levels of each channel, and colours


def explained(shape: tuple[int, ...], cell: float, dice: Sequence[Placed], breadth: float) -> Array:
    """Which cells of a map the dice take up, each from its top to its foot."""
    covered = np.zeros(shape[:2], np.uint8)
    for die in dice:
        across, down = die.lean.tolist()
        top, foot = (
            tuple(round(((each + 0.5) / cell - 0.5) * _SUBPIXELS) for each in end)
            for end in ((die.x, die.y), (die.x + across, die.y + down))
        )
        cv2.line(covered, top, foot, 1, round(breadth * die.size / cell) + 1, shift=4)
    return covered


def die_like(level: Level, dice: Sequence[Placed], size: float, breadth: float) -> list[Suspect]:
    """Things of about a die's size, with a die's body, that are none of these dice."""
    left = (level.body > 0.5) & (explained(level.body.shape, level.cell, dice, breadth) == 0)
    if not left.any():
        return []
    count, parts, stats, centres = cv2.connectedComponentsWithStats(
        left.astype(np.uint8), connectivity=4
    )
    faces = (level.cell / size) ** 2
    cores = np.bincount(parts[level.body > _SURELY_BODY], minlength=count) * faces
    least = np.full(count, _LEAST_AREA)
    least[np.r_[parts[0], parts[-1], parts[:, 0], parts[:, -1]]] = _LEAST_SLIVER
    sized = (cores > least) & (stats[:, cv2.CC_STAT_AREA] * faces < _MOST_AREA)
    return [(x, y, size) for x, y in ((centres[1:][sized[1:]] + 0.5) * level.cell - 0.5).tolist()]


def _paints(picture: Array, cell: float, dice: Sequence[Placed]) -> list[Array]:
    found: list[Array] = []
    for die in dice[:8]:
        face = cv2.getRectSubPix(picture, (5, 5), (die.x / cell - 0.5, die.y / cell - 0.5))
        paint = np.sort(face.reshape(-1, 3), axis=0)[12].astype(float)
        if all(np.abs(paint - other).max() > _SAME_PAINT / 2 for other in found):
            found.append(paint)
    return found[:_MOST_PAINTS]


def _compact(mask: Array, size: float) -> Iterator[Suspect]:
    for outline in cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        area = cv2.contourArea(outline)
        if _LEAST_AREA < area / size**2 < _MOST_AREA:
            (x, y), sides, _ = cv2.minAreaRect(outline)
            if max(sides) < 1.5 * min(sides) and area > 0.65 * sides[0] * sides[1]:
                yield x, y, area**0.5


def blobs(pyramid: Pyramid, dice: Sequence[Placed], size: float, breadth: float) -> list[Suspect]:
    """Compact things that stand out from the table, or have the colour of a die that was found.

    This owes nothing to the finder, so it catches dice that are unlike any that it was shown.
    """
    cell = max(size / _SMALL_DIE, 1)
    picture = pyramid.scaled(1 / cell)
    free = 1 - explained(picture.shape, cell, dice, breadth)
    contrast = cv2.absdiff(picture, cv2.blur(picture, (4 * _SMALL_DIE + 1,) * 2))
    masks = [cv2.bitwise_not(cv2.inRange(contrast, np.zeros(3), np.full(3, _SAME_PAINT, float)))]
    for paint in _paints(picture, cell, dice):
        masks.append(cv2.inRange(picture, paint - _SAME_PAINT, paint + _SAME_PAINT))
    # A mask that takes in much of the picture shows the table's own colour or pattern.
    sparse = (mask & free for mask in masks if cv2.countNonZero(mask & free) < 0.25 * mask.size)
    found = (place for mask in sparse for place in _compact(mask, size / cell))
    return [((x + 0.5) * cell, (y + 0.5) * cell, edge * cell) for x, y, edge in found][:_MOST_BLOBS]
