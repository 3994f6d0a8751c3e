"""A picture at every halving, so that any scale can be sampled quickly and without aliasing."""

import math

import cv2
import numpy as np

from vision.arrays import Array
from vision.reader.formats import cut


def halvings_to_fit(length: float, most: float) -> int:
    """How often a picture must be halved for that length in it to be at most so many pixels."""
    return max(math.ceil(math.log2(length / most)), 0)


class Pyramid:
    """Halves a picture as often as it is asked to, and keeps each result."""

    def __init__(self, picture: Array) -> None:
        self._levels = [picture]
        self.height, self.width = picture.shape[:2]
        self.long_side = max(self.height, self.width)
        # A panorama is searched as finely as an ordinary picture with as many pixels.
        self.span = min(self.long_side, math.sqrt(2 * self.height * self.width))

    def margin(self, x: float, y: float) -> float:
        """From that point to the picture's nearest edge."""
        return min(x, y, self.width - x, self.height - y)

    def level(self, halvings: int) -> Array:
        while len(self._levels) <= halvings:
            last = self._levels[-1]
            height, width = (max(side // 2, 1) for side in last.shape[:2])
            even = last[: height * 2, : width * 2]
            self._levels.append(cv2.resize(even, (width, height), interpolation=cv2.INTER_AREA))
        return self._levels[halvings]

    def scaled(self, scale: float) -> Array:
        source = self.level(max(math.floor(-math.log2(scale) + 0.15), 0))
        size = max(round(self.width * scale), 1), max(round(self.height * scale), 1)
        return cv2.resize(source, size, interpolation=cv2.INTER_LINEAR)

    def crops(self, centres: Array, frames: Array, side: int) -> Array:
        """Each is cut from the level at which one of its pixels spans about one."""
        found = np.empty((len(frames), side, side, 3), np.uint8)
        for row, step in enumerate(np.linalg.norm(frames, axis=(1, 2)).tolist()):
            halvings = halvings_to_fit(step, 2.1)
            centre, frame = (centres[row] + 0.5) / 2**halvings - 0.5, frames[row] / 2**halvings
            found[row] = cut(self.level(halvings), centre, frame, side)
        return found
