"""Looks at what the dice that were read leave unexplained: a missed die, darkness, glare."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.arrays import Array
from vision.pips.classifier import Candidate
from vision.pips.finder import Level
from vision.pyramid import Pyramid

_SMALLEST_LEFTOVER = 0.3  # of a face's area
_DARK = 36


def _explained(shape: tuple[int, ...], cell: float, dice: Sequence[Candidate]) -> Array:
    covered = np.zeros(shape[:2], np.uint8)
    for die in dice:
        top = np.array([die.x, die.y])
        ends = (
            np.rint(((end + 0.5) / cell - 0.5) * 16).astype(int) for end in (top, top + die.lean)
        )
        start, stop = (tuple(end.tolist()) for end in ends)
        cv2.line(covered, start, stop, 1, round(1.42 * die.size / cell) + 1, shift=4)
    return covered


def _blobs(mask: Array, cell: float, smallest: float) -> list[tuple[float, float, float]]:
    """The centre and area of each, in picture pixels."""
    _, _, stats, centres = cv2.connectedComponentsWithStats(mask.astype(np.uint8), connectivity=4)
    return [
        ((x + 0.5) * cell - 0.5, (y + 0.5) * cell - 0.5, area)
        for (x, y), area in zip(centres[1:].tolist(), stats[1:, 4] * cell**2, strict=True)
        if area >= smallest
    ]


def die_like(level: Level, dice: Sequence[Candidate], size: float) -> list[tuple[float, float]]:
    left = (level.body > 0.6) & (_explained(level.body.shape, level.cell, dice) == 0)
    return [(x, y) for x, y, _ in _blobs(left, level.cell, _SMALLEST_LEFTOVER * size**2)]


def _overview(pyramid: Pyramid) -> tuple[Array, int]:
    halvings = max(int(np.log2(max(pyramid.width, pyramid.height) / 100)), 0)
    return pyramid.level(halvings), 2**halvings


def is_dark(pyramid: Pyramid) -> bool:
    return bool(_overview(pyramid)[0].max() < _DARK)


def shows_glare(pyramid: Pyramid, dice: Sequence[Candidate], size: float) -> bool:
    """A burnt-out patch that could hide a die, on a surface that is not itself white."""
    picture, cell = _overview(pyramid)
    burnt = cv2.inRange(picture, np.full(3, 246), np.full(3, 255)) > 0
    if not burnt.any() or np.median(picture.min(2)) > 170:
        return False
    burnt &= _explained(burnt.shape, cell, dice) == 0
    return bool(
        cv2.distanceTransform(burnt.astype(np.uint8), cv2.DIST_L2, 3).max() * cell > size / 2
    )
