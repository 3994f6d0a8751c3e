"""A felt tray seen from above, and dice tumbling into it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Array
from vision.render.cube import Cube
from vision.render.lens import develop
from vision.render.looks import linear_bgr, plain_look
from vision.render.shading import Light, draw_cube, draw_shadow
from vision.render.surfaces import noise

WIDTH, HEIGHT = 640, 480
_RIM, _EDGE, _PITCH = 26, 42.0, 76


@cache
def _empty_tray() -> Array:
    rng, shape = np.random.default_rng(0), (HEIGHT, WIDTH)
    felt = np.zeros(shape, np.float32)
    felt[_RIM:-_RIM, _RIM:-_RIM] = 1
    cloth = (1 + 0.05 * noise(rng, shape, 1.5)) * (0.35 + 0.65 * cv2.blur(felt, (21, 21)))
    wood = 1 + 0.1 * noise(rng, shape, 3, 30)
    inside, outside = linear_bgr(165, 0.6, 0.42), linear_bgr(28, 0.55, 0.45)
    return np.where(felt[..., None], cloth[..., None] * inside, wood[..., None] * outside)


def scatter(rng: Generator, faces: Sequence[tuple[str, int]]) -> list[Cube]:
    """Where dice of these colours and values come to rest."""
    spots = (np.indices((7, 5)).reshape(2, -1).T - (3, 2)) * _PITCH
    chosen = rng.permutation(spots)[: len(faces)] + rng.uniform(-8, 8, (len(faces), 2))
    return [
        Cube(
            plain_look(colour),
            value,
            x + WIDTH / 2,
            y + HEIGHT / 2,
            _EDGE,
            spin=rng.uniform(0, 2 * np.pi),
            slant=(-x / 800, -y / 800),
            sides=int(rng.integers(4)),
        )
        for (colour, value), (x, y) in zip(faces, chosen.tolist(), strict=True)
    ]


def tumbling(cube: Cube, progress: float) -> Cube:
    """The die on its way in from the left, as `progress` goes from 0 to 1."""
    left = max(1 - progress, 0) ** 2
    x, y = cube.x - left * (cube.x + _EDGE), cube.y + left * 0.6 * (HEIGHT / 2 - cube.y)
    return replace(
        cube, x=x, y=y, spin=cube.spin + 3 * left, tilt=(left * (cube.sides - 1.5), -9 * left)
    )


def picture_of(cubes: Sequence[Cube]) -> Array:
    canvas, light = _empty_tray().astype(np.float32), Light()
    for cube in cubes:
        draw_shadow(canvas, cube, light)
    for cube in cubes:
        draw_cube(canvas, cube, light, np.zeros((HEIGHT, WIDTH), np.int8), 0)
    return develop(canvas)
