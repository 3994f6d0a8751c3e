"""What dice land on: felt, wood, paper, stone and cloth."""

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Array
from vision.render.looks import linear_bgr


def noise(rng: Generator, shape: tuple[int, int], grain: float, stretch: float = 1.0) -> Array:
    """Smooth noise of about unit spread, with blobs `grain` pixels high."""
    height, width = shape
    cells = (int(height / grain) + 2, int(width / grain / stretch) + 2)
    coarse = rng.standard_normal(cells, np.float32)
    return cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC)


def any_colour(rng: Generator) -> Array:
    saturation = rng.uniform(0, 0.15) if rng.random() < 0.45 else rng.uniform(0.15, 0.95)
    return linear_bgr(rng.uniform(0, 360), saturation, rng.uniform(0.08, 0.97))


def _turned(rng: Generator, texture: Array) -> Array:
    height, width = texture.shape
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), rng.uniform(0, 180), 1)
    return cv2.warpAffine(texture, turn, (width, height), borderMode=cv2.BORDER_REFLECT)


def _wood(rng: Generator, shape: tuple[int, int]) -> Array:
    rings = np.sin(noise(rng, shape, rng.uniform(25, 90), 5) * rng.uniform(3, 14))
    grain = rings * rng.uniform(0, 0.25) + noise(rng, shape, 2, 12) * rng.uniform(0.02, 0.16)
    knots = np.clip(noise(rng, shape, rng.uniform(8, 25), 1.6) - 2.0, 0, 0.7)
    return _turned(rng, grain - knots)


def _cloth(rng: Generator, shape: tuple[int, int]) -> Array:
    """Woven, checked or dotted: the last looks like pips."""
    period = np.exp(rng.uniform(np.log(3), np.log(45)))
    rows, columns = (np.sin(np.arange(n, dtype=np.float32) * (6.283 / period)) for n in shape)
    weave = rows[:, None] * columns if rng.random() < 0.5 else (rows[:, None] + columns) / 2
    motif = np.clip((weave - rng.uniform(0, 0.7)) * 8, 0, 1)
    return _turned(rng, motif * rng.choice([-0.85, -0.4, 0.5, 3.0]) * rng.uniform(0.2, 1))


def random_surface(rng: Generator, shape: tuple[int, int]) -> Array:
    kind, colour = rng.random(), any_colour(rng)
    texture = noise(rng, shape, rng.uniform(1, 3)) * rng.uniform(0, 0.4) ** 2
    if kind < 0.22:
        colour = linear_bgr(rng.uniform(15, 45), rng.uniform(0.15, 0.85), rng.uniform(0.25, 0.9))
        texture += _wood(rng, shape)
    elif kind < 0.42:
        colour = linear_bgr(rng.uniform(0, 360), rng.uniform(0, 0.08), rng.uniform(0.65, 0.98))
        texture *= 0.3
    elif kind < 0.52:
        texture += _cloth(rng, shape)
    elif kind < 0.66:
        for grain in (4, 12, 40):
            texture += noise(rng, shape, grain * rng.uniform(0.7, 1.4)) * rng.uniform(0, 0.22)
    return np.asarray(np.maximum(1 + texture, 0.05)[..., None] * colour, np.float32)
