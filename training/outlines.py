"""Which pixels of a crop show its die, and which show a die beneath that one."""

import numpy as np

from training.crops import within
from vision.arrays import Array
from vision.kinds import Shape
from vision.reader.formats import CELL, Pose

_SAMPLES = 2  # along each side of a map's cell
_STEPS = (np.arange(Pose.SIDE // CELL * _SAMPLES) + 0.5) * CELL / _SAMPLES - Pose.SIDE / 2
_PIXELS = np.stack(np.meshgrid(_STEPS, _STEPS)).reshape(2, -1).astype(np.float32)
_ROUNDING = 0.75  # in sizes: how far a usual die's corners reach


def _half_edges(dice: Array) -> Array:
    """For each cube, half of each of its three edges as the picture shows it. The first is up."""
    top = dice["faces"][np.arange(len(dice)), dice["faces"]["top"].argmax(1)]
    depth = -(top["down"] * top["normal"][:, :2]).sum(1) / np.maximum(top["normal"][:, 2], 0.1)
    right = np.cross(top["normal"], np.c_[top["down"], depth])[:, :2]
    return np.stack([top["centre"] - dice["place"][:, :2], top["down"], right], 1)


def _covered(dice: Array, places: Array, frames: Array) -> Array:
    """A cube's outline lies between three pairs of lines. Any other die is taken for a disc."""
    offsets = _PIXELS - within(frames, (dice["place"] - places)[:, None, :2]).swapaxes(1, 2)
    edges = within(frames, _half_edges(dice))
    across = edges[..., ::-1] * (1, -1)
    reaches = np.abs(across @ edges.swapaxes(1, 2)).sum(2, keepdims=True)
    between = (np.abs(across @ offsets) <= reaches).all(1) | (dice["shape"] != Shape.PIPS)[:, None]
    radii = _ROUNDING * dice["place"][:, 2:] / places[:, 2:] * Pose.SIZE
    return np.asarray(between & ((offsets**2).sum(1) < radii**2))


def outlines(dice: Array, company: Array, places: Array, frames: Array) -> Array:
    """Two maps for each die. `company` has all the dice of its scene."""
    below = dice["place"][:, :2] - 2 * _half_edges(dice)[:, 0]
    gaps = np.linalg.norm(company["place"][..., :2] - below[:, None], axis=2)
    gaps[company["stacked"] | (company["shape"] != Shape.PIPS)] = np.inf
    own = _covered(dice, places, frames)
    beneath = _covered(company[np.arange(len(dice)), gaps.argmin(1)], places, frames)
    both = np.stack([own, beneath & ~own & dice["stacked"][:, None]], 1)
    points = Pose.SIDE // CELL
    return np.asarray(both.reshape(-1, 2, points, _SAMPLES, points, _SAMPLES).mean((3, 5)))
