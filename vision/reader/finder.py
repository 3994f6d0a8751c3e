"""Finds where dice may be at one scale, and which pixels look like dice, hands or bad light."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array
from vision.reader import settings
from vision.reader.formats import CELL, Finder, finder_input, unpacked
from vision.reader.networks import Networks, sigmoid
from vision.reader.pyramid import Pyramid


@dataclass(frozen=True)
class Level:
    """The finder's maps of the whole picture, shrunk until its span is `width` pixels."""

    width: int
    cell: float  # picture pixels for each point of the maps
    body: Array
    hand: Array
    veil: Array  # glare, dark bands and whatever else could hide a die
    candidates: Array  # rows of x, y, size and score

    def misfit(self, size: float) -> float:
        """How far dice of this size are from the size that it sees best."""
        return float(abs(np.log(size / self.cell * CELL / Finder.SIZE)))


def candidates_in(maps: Array, cell: float) -> Array:
    score = sigmoid(maps[Finder.CENTRE])
    peaks = (score >= cv2.dilate(score, np.ones((3, 3)))) & (score > settings.FAINTEST)
    rows, columns = np.nonzero(peaks)
    size = Finder.SIZE * np.exp(maps[Finder.LOG_SIZE, rows, columns]) * cell / CELL
    shift_x, shift_y = maps[Finder.SHIFT, rows, columns]
    x, y = (columns + shift_x + 0.5) * cell - 0.5, (rows + shift_y + 0.5) * cell - 0.5
    return np.column_stack([x, y, size, score[rows, columns]])


def search(pyramid: Pyramid, networks: Networks, width: int) -> Level:
    scale = width / pyramid.span
    picture = pyramid.scaled(scale)
    rows, columns = picture.shape[:2]
    padding = -rows % Finder.BLOCK, -columns % Finder.BLOCK
    padded = cv2.copyMakeBorder(picture, 0, padding[0], 0, padding[1], cv2.BORDER_REPLICATE)
    maps = unpacked(networks.run("finder", finder_input(padded[None])))[0]
    maps, cell = maps[:, : -(-rows // CELL), : -(-columns // CELL)], CELL / scale
    body, hand, veil = sigmoid(maps[Finder.BODY :])
    return Level(width, cell, body, hand, veil, candidates_in(maps, cell))


def same_die(places: Array, others: Array) -> Array:
    """For rows that begin with x, y and size: which of the first mark which of the second."""
    (x, y, size), (other_x, other_y, other_size) = places[:, :3].T[..., None], others[:, :3].T
    near = np.hypot(x - other_x, y - other_y) < settings.SAME_PLACE * np.sqrt(size * other_size)
    return np.asarray(near & (np.abs(np.log(size / other_size)) < np.log(settings.SAME_SIZE)))


def overlapping(places: Array, others: Array) -> Array:
    """For the same rows: which lie mostly within, or round, which."""
    (x, y, size), (other_x, other_y, other_size) = places[:, :3].T[..., None], others[:, :3].T
    return np.asarray(np.hypot(x - other_x, y - other_y) < 0.7 * np.maximum(size, other_size))


def distinct(places: Array) -> list[int]:
    """Of rows of x, y, size and score: the best of each group that marks one die, best first."""
    same = same_die(places, places).tolist()
    kept: list[int] = []
    for index in np.argsort(-places[:, 3]).tolist():
        if not any(same[index][other] for other in kept):
            kept.append(index)
    return kept[: settings.MOST_CANDIDATES]
