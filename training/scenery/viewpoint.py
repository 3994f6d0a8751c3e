"""Where the camera stands: overhead, or where a seated person holds a phone."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from vision.arrays import Array

_STEEPEST = 1.55  # the tangent of 57 degrees, which the far dice of a slanted photo may reach


def random_heading(rng: Generator) -> Array:
    angle = rng.uniform(0, 2 * np.pi)
    return np.array([np.cos(angle), np.sin(angle)])


@dataclass(frozen=True)
class Viewpoint:
    """How the table is foreshortened, and how far things lean for each unit of their height."""

    squash: Array
    away: Array  # the lean in the middle of the picture
    distance: float  # in pixels

    @property
    def matrix(self) -> Array:
        """Where a step across the table, along it and down goes in the picture."""
        return np.asarray(np.c_[self.squash, self.squash @ -self.away])

    def slant_at(self, offset: Array) -> Array:
        """Towards the camera, at that offset from the middle of the picture."""
        away = self.away + offset / self.distance
        return np.asarray(-away * min(1, _STEEPEST / np.linalg.norm(away)))


def random_viewpoint(rng: Generator, die_size: float, seated: bool) -> Viewpoint:
    """A seated person's photo is upright, which tells the top of a die from its side."""
    if seated:
        pitch, roll = rng.uniform(0.35, 0.92), rng.normal(0, 0.22)
        heading, spread = np.array([np.sin(roll), -np.cos(roll)]), 0.1
    else:
        pitch, heading, spread = min(abs(rng.normal(0, 0.27)), 0.62), random_heading(rng), 0.17
    squash = np.eye(2) - (1 - np.cos(pitch)) * np.outer(heading, heading)
    if rng.random() < (0.3 if seated else 0.1):  # a photo stretched to another shape
        stretch = np.exp(rng.uniform(-0.27, 0.2))
        squash = np.diag([stretch, 1 / stretch]) @ squash
    away = heading * np.tan(pitch) + rng.normal(0, spread, 2)
    return Viewpoint(squash / np.sqrt(np.linalg.det(squash)), away, die_size * rng.uniform(7, 30))
