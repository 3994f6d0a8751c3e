"""Lands dice on the table: apart or touching, and now and then cocked or on top of another."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from training.scenery.camera import Camera, random_heading
from vision.arrays import Array
from vision.kinds import RADIUS, Shape
from vision.render.cube import Cube
from vision.render.dice import Die

_HALF_TURN_TO_NEXT_FACE = {Shape.D20: 0.365, Shape.D12: 0.55, Shape.D8: 0.615, Shape.D6: 0.785}
_STEEPEST_COSINE = 0.42  # of 65 degrees, which the far dice of a slanted photo may reach
_TRIES = 8


@dataclass(frozen=True)
class Landed:
    """A die at rest, in the table's lengths."""

    die: Die
    centre: Array
    footprint: Array


def _landed(die: Die, place: Array, floor: float = 0.0) -> Landed:
    points = die.hull @ die.rotation.T * die.size * (1 if isinstance(die, Cube) else RADIUS)
    footprint = cv2.convexHull((points[:, :2] + place[:2]).astype(np.float32))
    return Landed(die, np.r_[place[:2], floor - points[:, 2].min()], footprint)


def _cocked(rng: Generator, die: Die) -> Die:
    if isinstance(die, Cube):
        tilt = random_heading(rng) * rng.uniform(0.35, 0.78)
    else:  # it stands on an edge
        axis = np.array([np.cos(die.spin), np.sin(die.spin)])
        tilt = axis * _HALF_TURN_TO_NEXT_FACE.get(die.shape, 0) * rng.uniform(0.85, 1)
    return replace(die, tilt=(float(tilt[0]), float(tilt[1])))


def _beside(rng: Generator, die: Die, other: Landed) -> Landed:
    way, reach = random_heading(rng), rng.uniform(1, 1.5)
    if isinstance(die, Cube) and isinstance(other.die, Cube) and rng.random() < 0.4:  # face to face
        die, reach = replace(die, spin=other.die.spin + rng.integers(4) * np.pi / 2), 1.02
        way = other.die.rotation[:2, :2] @ [rng.choice([-1, 1]), rng.normal(0, 0.25)]
    return _landed(die, other.centre[:2] + way * reach * (die.size + other.die.size) / 2)


def _overlap(one: Landed, other: Landed) -> bool:
    near = np.hypot(*(one.centre - other.centre)[:2]) < 0.9 * (one.die.size + other.die.size)
    return bool(near and cv2.intersectConvexConvex(one.footprint, other.footprint)[0] > 0.015)


def _on_top_of(rng: Generator, die: Die, under: Landed) -> Landed:
    if isinstance(die, Cube) and isinstance(under.die, Cube) and rng.random() < 0.45:
        die = replace(die, look=under.die.look)
    die = replace(die, size=under.die.size * rng.uniform(0.92, 1.05), stacked=True, tilt=(0, 0))
    return _landed(die, under.centre[:2] + rng.uniform(-0.42, 0.42, 2), 2 * under.centre[2])


def throw(
    rng: Generator, dice: Sequence[Die], camera: Camera, margin: float, upsets: float
) -> list[Landed]:
    """From the farthest to the nearest. `margin` is the share of each edge that is not aimed at.

    `upsets` is the chance of each die being cocked, and of its landing on another.
    """
    huddle = rng.choice([0, 0.15, 0.4, 0.9])
    least_cosine = min(_STEEPEST_COSINE, camera.axes[2, 2] - 0.1)
    flat: list[Landed] = []
    piled: dict[int, Landed] = {}
    for upright in dice:
        die = replace(upright, spin=rng.uniform(0, 2 * np.pi))
        if rng.random() < upsets * 0.6:
            die = _cocked(rng, die)
        index = int(rng.integers(max(len(flat), 1)))
        on_a_cube = flat and isinstance(flat[index].die, Cube)
        if on_a_cube and rng.random() < upsets * 2:
            piled[index] = _on_top_of(rng, die, flat[index])
            continue
        for _ in range(_TRIES):
            if flat and rng.random() < huddle:
                landed = _beside(rng, die, flat[rng.integers(len(flat))])
            else:
                pixel = rng.uniform(margin, 1 - margin, 2) * 2 * camera.middle
                landed = _landed(die, camera.table_at(pixel))
            towards, pixel = camera.position - landed.centre, camera.seen_from(landed.centre)[0]
            if (
                towards[2] > least_cosine * np.linalg.norm(towards)
                and np.abs(pixel / camera.middle - 1).max() < 1 - 2 * margin
                and not any(_overlap(landed, other) for other in flat)
            ):
                flat.append(landed)
                break
    return sorted(
        [*flat, *piled.values()],
        key=lambda each: (each.die.stacked, -np.hypot(*(each.centre - camera.position)[:2])),
    )
