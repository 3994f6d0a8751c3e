"""What the models for numerals take and give, for training and reading alike."""

import numpy as np

from vision.arrays import Array
from vision.kinds import RADIUS, Shape

# The pose model sees a crop as the pip classifier does, but round the body and this much wider.
POSE_VIEW = 1.1
SHAPE, POSTURE, COLOUR = slice(0, 9), slice(9, 12), slice(12, 22)
# Offsets from the crop's middle, in sizes of the die as the crop assumed it.
CENTRE, TOP, LOG_SCALE = slice(22, 24), slice(24, 26), 26
POSE_OUTPUTS = 27

# The numeral model sees one face. It says whether that is upright and, if so, what it bears.
CROP = 32
# The numerals 0 to 20, then 00 and 30 to 90, then a logo.
NUMERAL, OTHER, UPRIGHT = slice(0, 30), 29, 30
TENS = [21, 10, 20, *range(22, 29)]  # where 00 to 90 are among them
TRAITS = slice(31, 31 + 128)  # its last hidden layer, by which a taught face is known again
# A portrait's side, and the size of the die in it. Stored lessons depend on both.
PORTRAIT_SIDE, PORTRAIT_SIZE = 112, 56.0
# Half a crop's width, in radii of the die.
_REACH = np.array([1, 1, 0.62, 0.5, 0.6, 0.5, 0.52, 0.52, 0.4])
_D4_INRADIUS = 0.471  # of its base


def face_transforms(shapes: Array, places: Array, tops: Array, turns: Array) -> Array:
    """For each die's (x, y, size), top and angle, the matrix from crop pixels to picture pixels.

    A d4 has no top face. Its crop runs from the tip down to the base, which undoes the slope.
    """
    radii, middle = places[:, 2:] * RADIUS, (CROP - 1) / 2
    right = np.stack([np.cos(turns), np.sin(turns)], 1) * radii
    down = np.stack([-np.sin(turns), np.cos(turns)], 1) * radii
    reach, pointed = _REACH[shapes][:, None], (shapes == Shape.D4)[:, None]
    base_edge = places[:, :2] + (places[:, :2] - tops) / 3 + down * _D4_INRADIUS
    centres = np.where(pointed, tops + (base_edge - tops) * 0.58, tops)
    down = np.where(pointed, (base_edge - tops) * 0.56, down * reach)
    linear = np.stack([right * reach, down], 2) * 2 / CROP
    return np.concatenate([linear, (centres - linear.sum(2) * middle)[..., None]], 2)


def face_input(crops: Array) -> Array:
    """The body's own colour is taken away, and faint ink is made plain."""
    crops = crops.transpose(0, 3, 1, 2).astype(np.float32, order="C")
    inner = crops[:, :, 6:-6:2, 6:-6:2]
    means = inner.mean((2, 3), keepdims=True)
    spread = np.sqrt(((inner - means) ** 2).mean((1, 2, 3), keepdims=True))
    return np.asarray(np.clip((crops - means) / (spread + 4), -4, 4))
