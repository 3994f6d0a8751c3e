"""Finds where dice may be at one scale, and which pixels look like dice or hands."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision import model_format as fmt
from vision.arrays import Array
from vision.inspector import Inspector
from vision.networks import sigmoid
from vision.pyramid import halvings_to_fit

_FAINTEST = 0.1
_EDGES = (8.0, 56.0)
_MOST_CANDIDATES = 60
_BLOCK = 16  # the network takes sides that are multiples of this
_CLOSE_SIDE, _CLOSE_EDGE = 96, 28  # pixels of a window round one place, and of the die in it


@dataclass(frozen=True)
class Level:
    """The finder's maps of the whole picture, shrunk until its long side is `width` pixels.

    It sees dice that are then 11 to 45 pixels wide.
    """

    width: int
    cell: float  # picture pixels in one cell of the maps
    body: Array
    hand: Array
    candidates: Array  # rows of x, y, size and score

    def misfit(self, size: float) -> float:
        """How far dice of this size are from the size that it sees best."""
        return float(abs(np.log(size / self.cell * fmt.STRIDE / fmt.FINDER_EDGE)))


def candidates_in(maps: Array, cell: float) -> Array:
    score = sigmoid(maps[fmt.CENTRE])
    rows, columns = np.nonzero((score >= cv2.dilate(score, np.ones((3, 3)))) & (score > _FAINTEST))
    edge = fmt.FINDER_EDGE * np.exp(maps[fmt.LOG_SIZE, rows, columns])
    shift_x, shift_y = maps[fmt.SHIFT, rows, columns]
    x, y = (columns + shift_x + 0.5) * cell - 0.5, (rows + shift_y + 0.5) * cell - 0.5
    found = np.column_stack([x, y, edge * cell / fmt.STRIDE, score[rows, columns]])
    return np.asarray(found[(edge > _EDGES[0]) & (edge < _EDGES[1])])


def _maps(inspector: Inspector, model: str, picture: Array) -> Array:
    brightest = float(cv2.blur(picture[::4, ::4], (2, 2)).max())
    if brightest < 160:
        picture = cv2.convertScaleAbs(picture, alpha=160 / max(brightest, 40))
    rows, columns = picture.shape[:2]
    padded = cv2.copyMakeBorder(
        picture, 0, -rows % _BLOCK, 0, -columns % _BLOCK, cv2.BORDER_REPLICATE
    )
    maps = inspector.networks.run(model, fmt.finder_input(padded[None]))[0]
    return np.asarray(maps[:, : -(-rows // fmt.STRIDE), : -(-columns // fmt.STRIDE)])


def search(inspector: Inspector, model: str, width: int) -> Level:
    scale = width / inspector.pyramid.long_side
    maps, cell = _maps(inspector, model, inspector.pyramid.scaled(scale)), fmt.STRIDE / scale
    body, hand = sigmoid(maps[[fmt.BODY, fmt.HAND]])
    return Level(width, cell, body, hand, candidates_in(maps, cell))


def close_score(inspector: Inspector, model: str, x: float, y: float, size: float) -> float:
    """The score of one place, at the scale that suits it. A search is coarser, to save time."""
    zoom, half = size / _CLOSE_EDGE, (_CLOSE_SIDE - 1) / 2
    transform = np.array([[zoom, 0, x - half * zoom], [0, zoom, y - half * zoom]])
    halvings = halvings_to_fit(zoom, 1.5)
    window = fmt.cut_crop(inspector.pyramid.level(halvings), transform, halvings, _CLOSE_SIDE)
    middle = _CLOSE_SIDE // fmt.STRIDE // 2
    around = slice(middle - 1, middle + 1)
    return float(sigmoid(_maps(inspector, model, window)[fmt.CENTRE, around, around].max()))


def distinct(places: Array) -> list[int]:
    """Of rows of x, y, size and score: the best of each group that marks one die, best first."""
    x, y, size = places[:, :3].T[..., None]
    near = np.hypot(x - x.T, y - y.T) < 0.4 * np.minimum(size, size.T)
    same = (near & (np.abs(np.log(size / size.T)) < 0.5)).tolist()
    kept: list[int] = []
    for index in np.argsort(-places[:, 3]).tolist():
        if not any(same[index][other] for other in kept):
            kept.append(index)
    return kept[:_MOST_CANDIDATES]
