"""What the models take and give, for training and reading alike."""

from enum import IntEnum

import cv2
import numpy as np

from vision.arrays import Array

# The finder gives these maps, one cell for every STRIDE pixels.
STRIDE = 4
CENTRE, LOG_SIZE, SHIFT, BODY, HAND = 0, 1, slice(2, 4), 4, 5
FINDER_MAPS = 6
FINDER_EDGE = 22.0  # the die edge, in pixels, that a LOG_SIZE of zero stands for

# The classifier sees a square of CROP pixels in which the die's edge is FACE pixels.
CROP, FACE = 48, 28.0
NO_DIE, EMBLEM = 0, 7  # the classes beside the values 1 to 6
VALUE, POSTURE, COLOUR = slice(0, 8), slice(8, 11), slice(11, 21)
OFFSET, LOG_SCALE, LEAN = slice(21, 23), 23, slice(24, 26)
PIP_MAP_SIDE = 24
PIP_MAP = slice(26, 26 + PIP_MAP_SIDE**2)

# The stack check sees a crop of the same pixels that takes in this much more around the die.
STACK_VIEW = 1.35


class Posture(IntEnum):
    """How a die lies."""

    FLAT = 0
    COCKED = 1
    COVERED = 2


def finder_input(pictures: Array) -> Array:
    planes = np.ascontiguousarray(pictures.transpose(0, 3, 1, 2))  # far quicker while still bytes
    return np.asarray(planes * np.float32(1 / 64) - np.float32(1.8))


def classifier_input(crops: Array) -> Array:
    """One gain for all three channels, so that colour survives."""
    inputs = crops.transpose(0, 3, 1, 2).astype(np.float32, order="C")
    for crop, each in zip(crops, inputs, strict=True):
        mean, spread = (float(stat[0, 0]) for stat in cv2.meanStdDev(crop.reshape(CROP, -1)))
        each *= 3 / (mean + 2 * spread + 12)
    inputs -= 1.4
    return inputs


def crop_transforms(places: Array, turns: Array) -> Array:
    """For each (x, y, size) and angle, the 2 by 3 matrix from crop pixels to picture pixels."""
    cos, sin = np.cos(turns), np.sin(turns)
    linear = np.stack([cos, -sin, sin, cos], 1).reshape(-1, 2, 2) * places[:, 2, None, None] / FACE
    origin = places[:, :2] - linear.sum(2) * (CROP - 1) / 2
    return np.concatenate([linear, origin[..., None]], 2)


def cut_crop(picture: Array, transform: Array, halvings: int, side: int = CROP) -> Array:
    """`transform` leads to the full picture, of which `picture` is a copy halved so many times."""
    shrunk = (transform + np.array([0, 0, 0.5])) / 2**halvings - (0, 0, 0.5)
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(picture, shrunk, (side, side), None, flags, cv2.BORDER_REPLICATE)
