"""Tells a hand from a wooden table or rim, which has the same colour and shading."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from vision.arrays import Array
from vision.reader import settings
from vision.reader.finder import Level
from vision.reader.pyramid import Pyramid


def _skin(picture: Array) -> Array:
    hue, saturation, value = cv2.split(cv2.cvtColor(picture, cv2.COLOR_BGR2HSV))
    return np.asarray(
        ((hue < 17) | (hue > 170)) & (saturation > 30) & (saturation < 175) & (value > 25)
    )


def _reaching_in(mask: Array) -> Iterator[Array]:
    """Each region that comes in over one stretch of the border, as an arm does."""
    cleaned = cv2.morphologyEx(mask.astype(np.uint8), cv2.MORPH_OPEN, np.ones((3, 3)))
    height, width = mask.shape
    for outline in cv2.findContours(cleaned, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]:
        x, y = outline.reshape(-1, 2).T
        on_border = (x == 0) | (y == 0) | (x == width - 1) | (y == height - 1)
        stretches = np.count_nonzero(on_border & ~np.roll(on_border, 1))
        sized = (
            settings.HAND_AREAS[0] < cv2.contourArea(outline) / mask.size < settings.HAND_AREAS[1]
        )
        if sized and 1 <= stretches <= 2 and on_border.mean() < settings.HAND_CONTACT:
            yield cv2.drawContours(np.zeros_like(cleaned), [outline], 0, 1, cv2.FILLED) > 0


def find_hand(pyramid: Pyramid, levels: Sequence[Level]) -> Array | None:
    """Where it is, in the cells of the finest level. Colour, shape and the finder must agree."""
    size = levels[0].hand.shape[::-1]
    likely = np.maximum.reduce([cv2.resize(level.hand, size) for level in levels[:2]])
    if (likely > 0.5).mean() < settings.HAND_AREAS[0] / 4:
        return None
    skin = _skin(cv2.resize(pyramid.scaled(max(size) / pyramid.long_side), size))
    for mask, agreement in ((skin, 0.12), (skin & (likely > 0.5), 0.9)):  # the second: over wood
        for region in _reaching_in(mask):
            if likely[region].mean() > agreement:
                return region
    return None
