"""What the three networks take and give, for training and reading alike."""

from typing import TypeVar

import cv2
import numpy as np

from vision.arrays import Array
from vision.kinds import COLOURS, Shape
from vision.reader import marks
from vision.reader.geometry import turned_from_axis

_Maps = TypeVar("_Maps", bound=Array)
CELL = 4  # pixels for each point of a map
_LIFT = 0.6
_LIFTED = (np.arange(256, dtype=np.float32) + 2) ** _LIFT


class Finder:
    """It sees a whole picture, and gives these maps."""

    BLOCK = 32  # it takes sides that are multiples of this
    SIZE = 22.0  # the die's size, in pixels, that a LOG_SIZE of zero stands for
    CENTRE, LOG_SIZE, SHIFT, BODY, HAND, VEIL = 0, 1, slice(2, 4), 4, 5, 6
    MAPS = 7


class Pose:
    """It sees one die with its shadow, and gives these numbers and then these maps."""

    SIDE, SIZE = 56, 26.0  # the pixels of the crop, and of the die's size in it
    SHAPE, COLOUR = slice(0, len(Shape)), slice(9, 9 + len(COLOURS))
    COCKED, STACKED, CENTRE, LOG_SCALE = 19, 20, slice(21, 23), 23
    NUMBERS = 24
    # Where a face, or a d4's tip, is; where a d4's face is; and which of the first is the top.
    FACE, D4_FACE, TOP = 0, 1, 2
    SHIFT, NORMAL, PIPS = slice(3, 5), slice(5, 7), slice(7, 14)  # 0 pips stands for another mark
    OUTLINE, BENEATH = 14, 15  # what shows of this die, and of one on which it rests
    MAPS = 16


class Face:
    """It sees one face as if from straight above it, at any turn, and gives these numbers."""

    SIDE, TURNS = 40, 24
    MARK, TURN, SHAPE = slice(0, marks.COUNT), slice(41, 41 + TURNS), slice(65, 65 + len(Shape))
    CENTRE, LOG_SCALE = slice(74, 76), 76
    NUMBERS = 77
    TRAITS = slice(NUMBERS, None)  # an inner layer, by which a taught face is known again
    # Half the crop's width for each shape, in sizes of the die.
    REACH = np.array([0.6, 0.64, 0.6, 0.46, 0.62, 0.47, 0.47, 0.48, 0.37])
    D4_RISE = (
        0.15  # a d4's crop is centred above its face, by this share of half the way to the tip
    )


def unpacked(maps: _Maps) -> _Maps:
    """Each network works on cells of twice the size, and gives four points in each."""
    count, channels, rows, columns = maps.shape
    points = maps.reshape(count, channels // 4, 2, 2, rows, columns)
    points = points.swapaxes(2, 4).swapaxes(3, 4).swapaxes(4, 5)
    return points.reshape(count, channels // 4, 2 * rows, 2 * columns)  # type: ignore[return-value]


def finder_input(pictures: Array) -> Array:
    """A dim picture is brightened."""
    brightest = pictures[:, ::4, ::4].max((1, 2, 3), keepdims=True)
    gains = (3 / np.clip(brightest, 48, 192)).astype(np.float32)
    planes = np.ascontiguousarray(pictures.transpose(0, 3, 1, 2))  # far quicker while still bytes
    inputs = planes.astype(np.float32)
    inputs *= gains
    inputs -= 1.8
    return inputs


def pose_input(crops: Array) -> Array:
    """Shadows are lifted, to show a dark die's edges. All channels have one gain, for colour."""
    inputs = _LIFTED[np.ascontiguousarray(crops.transpose(0, 3, 1, 2))]
    for crop, each in zip(crops, inputs, strict=True):
        mean, spread = (float(stat[0, 0]) for stat in cv2.meanStdDev(crop.reshape(len(crop), -1)))
        each *= 3.6 / (mean + 2 * spread + 12) ** _LIFT
    inputs -= 2.15
    return np.asarray(inputs)


def face_input(crops: Array) -> Array:
    """The body's own colour is taken away, and faint ink is made plain."""
    inputs = crops.transpose(0, 3, 1, 2).astype(np.float32, order="C")
    inner = inputs[:, :, 7:-7:2, 7:-7:2]
    inputs -= inner.mean((2, 3), keepdims=True)
    inputs /= np.sqrt((inner**2).mean((1, 2, 3), keepdims=True)) + 4
    return np.asarray(np.clip(inputs, -4, 4, out=inputs))


def rotations(turns: Array) -> Array:
    cos, sin = np.cos(turns), np.sin(turns)
    return np.stack([cos, -sin, sin, cos], -1).reshape(-1, 2, 2)


def pose_frames(places: Array, turns: Array) -> Array:
    """For each (x, y, size) and angle, where one pixel's step in the crop goes in the picture."""
    return np.asarray(rotations(turns) * places[:, 2, None, None] / Pose.SIZE)


def face_frames(normals: Array, reaches: Array, turns: Array) -> Array:
    """The same for faces. It undoes their foreshortening."""
    tilts = turned_from_axis(normals)[:, :2, :2]
    return np.asarray(tilts @ rotations(turns) * reaches[:, None, None] * 2 / Face.SIDE)


def turns_of(frames: Array, downs: Array) -> Array:
    """How much further each frame must turn for that direction in the picture to point down."""
    x, y = np.linalg.solve(frames, downs[..., None])[..., 0].T
    return np.asarray(np.arctan2(-x, y))


def cut(picture: Array, centre: Array, frame: Array, side: int) -> Array:
    """The picture's edge is drawn out, since a frame of any colour would make it look a die."""
    transform = np.empty((2, 3))
    transform[:, :2], transform[:, 2] = frame, centre - frame.sum(1) * ((side - 1) / 2)
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(picture, transform, (side, side), None, flags, cv2.BORDER_REPLICATE)
