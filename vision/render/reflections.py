"""A lamp mirrored in a polished top face, in shapes that are easily taken for pips."""

import numpy as np
from numpy.random import Generator

from vision.arrays import Array
from vision.render.cube import Cube, pip_layout


def _waves(flat: Array, rng: Generator) -> Array:
    return np.asarray(np.sin(rng.normal(0, 4.5, (4, 2)) @ flat + rng.uniform(0, 6, (4, 1))))


def _arcs(beyond_pips: Array, flat: Array, rng: Generator) -> Array:
    waves = _waves(flat, rng)
    height = beyond_pips + (waves[0] + waves[1]) * rng.uniform(0.005, 0.05)
    arcs = np.exp(-(((height - rng.uniform(0.01, 0.15)) / rng.uniform(0.012, 0.035)) ** 2))
    return np.asarray(arcs * np.clip(waves[2] + waves[3] + rng.uniform(-0.8, 1.6), 0, 1))


def _strip(from_pips: Array, flat: Array, rng: Generator) -> Array:
    """Moulded plastic sinks in the middle and round each pip, which bends a strip lamp's image."""
    reach = rng.uniform(0.08, 0.17)
    sinks = (from_pips / reach * np.exp(-(from_pips**2).sum(0) / (2 * reach**2))).sum(1)
    slope = flat + sinks * rng.uniform(-0.5, 0.3) + _waves(flat, rng)[:2] * rng.uniform(0, 0.05)
    angle = rng.uniform(0, np.pi)
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    along, across = turn @ (slope - rng.normal(0, 0.08, (2, 1)))
    length, width = rng.uniform(0.08, 0.5), rng.uniform(0.015, 0.055)
    return np.asarray(np.exp(-((along / length) ** 4) - (across / width) ** 2))


def _halo(flat: Array, rng: Generator) -> Array:
    """A face that sinks in the middle mirrors a round lamp as a ring, whole or broken."""
    waves = _waves(flat, rng)
    radius = np.hypot(*((np.eye(2) + rng.normal(0, 0.1, (2, 2))) @ flat))
    off_ring = radius + waves[0] * rng.uniform(0, 0.03) - rng.uniform(0.17, 0.42)
    ring = np.exp(-((off_ring / rng.uniform(0.012, 0.04)) ** 2))
    return np.asarray(ring * np.clip(waves[1] + waves[2] + rng.uniform(-0.3, 2), 0, 1))


def _blot(flat: Array, rng: Generator) -> Array:
    stretch = rng.normal(0, 12, (2, 2)) + np.eye(2) * rng.uniform(8, 20)
    return np.asarray(np.exp(-((stretch @ (flat - rng.normal(0, 0.14, (2, 1)))) ** 2).sum(0)))


def mirrored_lamp(cube: Cube, points: Array, rng: Generator) -> Array:
    flat = points[:2]
    from_pips = flat[:, None] - pip_layout(cube.value, cube.look).T[..., None]
    beyond_pips = np.hypot(*from_pips).min(0) - cube.look.pip_radius
    image = _arcs(beyond_pips, flat, rng) if rng.random() < 0.5 else _strip(from_pips, flat, rng)
    if rng.random() < 0.35:
        image = image * rng.uniform(0, 1) + _halo(flat, rng)
    if rng.random() < 0.35:
        image = image + _blot(flat, rng) * rng.uniform(0.2, 1)
    polished = (points[2] > 0.49) & (beyond_pips > 0)
    return np.asarray(image * polished * rng.uniform(0.15, 1), np.float32)
