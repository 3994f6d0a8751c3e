"""Looks for a missed die in what the dice that were found leave unexplained."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.arrays import Array
from vision.faces import Placed
from vision.finder import Level
from vision.reading import Place

_SURELY_BODY = 0.8
# In faces. Anything larger is a wall or a lid, and at the picture's edge a sliver is enough.
_LEAST_AREA, _LEAST_SLIVER, _MOST_AREA = 0.3, 0.08, 4.0
_SUBPIXELS = 16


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


def die_like(level: Level, dice: Sequence[Placed], size: float, breadth: float) -> list[Place]:
    """Things of about a die's size, with a die's body, that are none of these dice."""
    left = (level.body > 0.5) & (explained(level.body.shape, level.cell, dice, breadth) == 0)
    if not left.any():
        return []
    count, blobs, stats, centres = cv2.connectedComponentsWithStats(
        left.astype(np.uint8), connectivity=4
    )
    faces = (level.cell / size) ** 2
    cores = np.bincount(blobs[level.body > _SURELY_BODY], minlength=count) * faces
    least = np.full(count, _LEAST_AREA)
    least[np.r_[blobs[0], blobs[-1], blobs[:, 0], blobs[:, -1]]] = _LEAST_SLIVER
    sized = (cores > least) & (stats[:, cv2.CC_STAT_AREA] * faces < _MOST_AREA)
    return [(x, y, size) for x, y in ((centres[1:][sized[1:]] + 0.5) * level.cell - 0.5).tolist()]
