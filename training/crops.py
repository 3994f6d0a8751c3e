"""Cuts crops from scenes much as the reader cuts them from photos."""

import cv2
import numpy as np

from training.scenes import Scenes
from vision.arrays import Array
from vision.reader.formats import cut


def crops(scenes: Scenes, indices: Array, centres: Array, frames: Array, side: int) -> Array:
    """A crop that shrinks its scene is cut large and then halved, so that it does not alias."""
    shrinking = np.abs(np.linalg.det(frames)) > 2
    found = np.empty((len(indices), side, side, 3), np.uint8)
    for row, index in enumerate(indices.tolist()):
        if shrinking[row]:
            large = cut(scenes.picture(index), centres[row], frames[row] / 2, 2 * side)
            found[row] = cv2.resize(large, (side, side), interpolation=cv2.INTER_AREA)
        else:
            found[row] = cut(scenes.picture(index), centres[row], frames[row], side)
    return found


def cropped(picture: Array, box: Array) -> Array:
    """As the reader would extend it, if it ended at that box's two corners."""
    (left, top), (right, bottom) = np.clip(box, 0, len(picture) - 1).astype(int).tolist()
    beyond = top, len(picture) - 1 - bottom, left, len(picture) - 1 - right
    inside = picture[top : bottom + 1, left : right + 1]
    return cv2.copyMakeBorder(inside, *beyond, cv2.BORDER_REPLICATE)


def within(frames: Array, offsets: Array) -> Array:
    """Offsets in the picture (N by any number by 2), as offsets in each of N crops."""
    return np.asarray(offsets @ np.linalg.inv(frames).swapaxes(1, 2))
