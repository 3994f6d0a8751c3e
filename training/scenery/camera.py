"""Where the camera stands: overhead, or anywhere that a seated person might hold a phone."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from vision.arrays import Array
from vision.reader.geometry import turned_from_axis
from vision.render.dice import Die


def random_heading(rng: Generator) -> Array:
    angle = rng.uniform(0, 2 * np.pi)
    return np.array([np.cos(angle), np.sin(angle)])


@dataclass(frozen=True)
class Camera:
    """A pinhole that looks at the table's origin. Lengths on the table are in sizes of a die."""

    axes: Array  # its right, its down and its back, as columns
    distance: float
    focal: float  # in pixels
    middle: float  # of the square picture

    @property
    def position(self) -> Array:
        return np.asarray(self.axes[:, 2] * self.distance)

    def table_at(self, pixel: Array) -> Array:
        """The point of the table, half a die up, that is seen there."""
        ray = self.axes @ np.r_[(pixel - self.middle) / self.focal, -1]
        return np.asarray(self.position + ray * (0.5 - self.position[2]) / min(ray[2], -0.2))

    def seen_from(self, point: Array) -> tuple[Array, Array]:
        """A point's pixel, and where a step along each of the table's axes goes in the picture."""
        x, y, z = (point - self.position) @ self.axes
        steps = np.array([[1, 0, -x / z], [0, 1, -y / z]]) @ self.axes.T * self.focal / -z
        return np.array([x, y]) * self.focal / -z + self.middle, steps

    def view_axes(self, point: Array) -> Array:
        """The axes of a camera that had turned to look straight at that point."""
        back = (self.position - point) @ self.axes
        return np.asarray(self.axes @ turned_from_axis(back / np.linalg.norm(back)))

    def showing(self, die: Die, centre: Array) -> Die:
        """A die whose size is in the table's lengths, as it appears with its centre there."""
        pixel, steps = self.seen_from(centre)
        towards = self.position - centre
        scale = self.focal / float(towards @ self.axes[:, 2])
        a, b, c, d = (steps[:, :2] / scale).ravel().tolist()
        slant = towards[0] / towards[2], towards[1] / towards[2]
        die = replace(die, x=0, y=0, size=die.size * scale, slant=slant, squash=(a, b, c, d))
        x, y = (pixel - die.project(np.zeros((1, 3)))[0]).tolist()
        return replace(die, x=x, y=y)


def random_camera(
    rng: Generator, side: int, die_size: float, pitches: tuple[float, float], upright: float
) -> Camera:
    """`upright` is the share of slanted pictures whose top edge is the far one."""
    if rng.random() < 0.14:  # from so far above that no die shows its sides
        focal = side * rng.uniform(5, 20)
        return Camera(np.eye(3), focal / die_size, focal, (side - 1) / 2)
    seated = rng.random() < 0.52
    pitch = rng.uniform(*pitches) if seated else abs(rng.normal(0, 0.16))
    roll = rng.normal(0, 0.15)
    near = np.array([np.sin(roll), np.cos(roll)])
    heading = near if seated and rng.random() < upright else random_heading(rng)
    focal = side * float(np.exp(rng.uniform(np.log(0.9), np.log(3.5))))
    axes = turned_from_axis(np.r_[heading * np.sin(pitch), np.cos(pitch)])
    return Camera(axes, max(focal / die_size, 5), max(focal, 5 * die_size), (side - 1) / 2)
