"""Asks the pose network about each place: whether a die is there, its shape, and its faces."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product

import numpy as np

from vision.arrays import Array
from vision.kinds import Shape
from vision.reader.formats import CELL, Pose, pose_frames, pose_input, unpacked
from vision.reader.geometry import with_depth
from vision.reader.networks import Networks, sigmoid, softmax
from vision.reader.pyramid import Pyramid

_POINTS = Pose.SIDE // CELL
_GRID = np.indices((_POINTS, _POINTS), np.float32)[::-1].reshape(2, -1)
_MOST_FACES, _MOST_D4_FACES = 7, 3
_FACE_RADIUS = 1.2  # in points of the maps: those that place a face so near belong to it


@dataclass(frozen=True)
class Facets:
    """The places on one die where a face may be. Each array has a row for each."""

    centres: Array  # in the picture
    normals: Array  # as a camera that looked straight at the die would see them
    strengths: Array  # how plainly a face is there
    topness: Array  # how much its light and the die's shadow make it look like the top
    pips: Array  # the chances of 1 to 6 pips, after that of any other mark


@dataclass(frozen=True, eq=False)
class Body:
    """What may be a die. `x` and `y` are its centre."""

    x: float
    y: float
    size: float
    score: float  # the finder's
    shapes: Array  # the chance of each
    colours: Array
    cocked: float  # these two are log odds
    stacked: float
    beneath: float  # how much shows of a die under it, in points of the maps
    tops: Facets  # a d4's are its tips
    d4_faces: Facets

    @property
    def is_die(self) -> float:
        return 1 - float(self.shapes[Shape.NO_DIE])

    @property
    def likeness(self) -> float:
        """To a die, by both networks. The finder's score for a plain one is about two thirds."""
        return self.is_die * min(1.5 * self.score, 1)

    @property
    def shape(self) -> Shape:
        return Shape(int(self.shapes[1:].argmax()) + 1)

    @property
    def place(self) -> tuple[float, float, float, float]:
        return self.x, self.y, self.size, self.score


def places_of(bodies: Iterable[Body]) -> Array:
    """Rows of x, y, size and score."""
    return np.array([body.place for body in bodies]).reshape(-1, 4)


def _averaged(crops: Array, networks: Networks, views: int) -> tuple[Array, Array]:
    """The numbers and the maps, as the mean of the first so many of a crop's mirror images."""
    inputs, flips = pose_input(crops), list(product((1, -1), repeat=2))[:: 3 if views == 2 else 1]
    flips = flips[:views]
    outputs = networks.run("pose", np.concatenate([inputs[..., ::y, ::x] for x, y in flips]))
    all_numbers, all_maps = [], []
    for (x, y), view in zip(flips, np.split(outputs, views), strict=True):
        packed = view[:, Pose.NUMBERS :].reshape(len(crops), -1, _POINTS // 2, _POINTS // 2)
        numbers, maps = view[:, : Pose.NUMBERS], unpacked(packed)[..., ::y, ::x]
        numbers[:, Pose.CENTRE] *= (x, y)
        for vector in (Pose.SHIFT, Pose.NORMAL):
            maps[:, vector] *= np.array([x, y], np.float32)[:, None, None]
        all_numbers.append(numbers)
        all_maps.append(maps)
    return np.mean(all_numbers, 0), np.mean(all_maps, 0).reshape(len(crops), Pose.MAPS, -1)


def _facets(maps: Array, heat: Array, top: Array, most: int, places: Array) -> list[Facets]:
    """Gathers each die's maps round its hottest few points."""
    votes, left, each = _GRID + maps[:, Pose.SHIFT], heat + top, np.arange(len(maps))
    members = np.zeros((len(maps), most, _POINTS**2), np.float32)
    for facet in range(most):
        seeds = votes[each, :, left.argmax(1)]
        near = ((votes - seeds[..., None]) ** 2).sum(1) < _FACE_RADIUS**2
        members[:, facet] = near & (left > 0)
        left = left * ~near
    weights = members * (heat[:, None] ** 2 + 1e-9)
    weights /= weights.sum(2, keepdims=True) + 1e-12
    offsets = (weights @ votes.swapaxes(1, 2) - (_POINTS - 1) / 2) * CELL / Pose.SIZE
    means = weights @ maps.swapaxes(1, 2)
    parts = (
        places[:, None, :2] + offsets * places[:, None, 2:3],
        with_depth(means[..., Pose.NORMAL]),
        (members * heat[:, None]).max(2),
        (members @ top[..., None])[..., 0],
        softmax(means[..., Pose.PIPS]),
    )
    return [Facets(*row) for row in zip(*parts, strict=True)]


def bodies_at(pyramid: Pyramid, networks: Networks, places: Array, views: int = 1) -> list[Body]:
    """`places` has rows of x, y, size and score. More `views`, 2 or 4, give a steadier answer."""
    if not len(places):
        return []
    crops = pyramid.crops(places[:, :2], pose_frames(places, np.zeros(len(places))), Pose.SIDE)
    numbers, maps = _averaged(crops, networks, views)
    heats, top = sigmoid(maps[:, : Pose.TOP]), softmax(maps[:, Pose.TOP])
    centres = places[:, :2] + numbers[:, Pose.CENTRE] * places[:, 2:3]
    sizes = places[:, 2] * np.exp(numbers[:, Pose.LOG_SCALE])
    parts = (
        *np.c_[centres, sizes, places[:, 3]].T.tolist(),
        softmax(numbers[:, Pose.SHAPE]),
        softmax(numbers[:, Pose.COLOUR]),
        *numbers[:, [Pose.COCKED, Pose.STACKED]].T.tolist(),
        sigmoid(maps[:, Pose.BENEATH]).sum(1).tolist(),
        _facets(maps, heats[:, Pose.FACE], top, _MOST_FACES, places),
        _facets(maps, heats[:, Pose.D4_FACE], 0 * top, _MOST_D4_FACES, places),
    )
    return [Body(*row) for row in zip(*parts, strict=True)]
