"""A tray with no hardware: it shows tumbling dice, or a photo, to the real reader."""

import numpy as np

from kiosk.devices.cameras import Unadjustable
from vision.arrays import Array
from vision.render.cube import Cube
from vision.render.tray import picture_of, scatter, tumbling

FRAME_SECONDS = 1 / 15


class SimulatedTray(Unadjustable):
    def __init__(self, seed: int | None = None, tumble_frames: int = 12) -> None:
        self._rng, self._tumble_frames = np.random.default_rng(seed), tumble_frames
        self._cubes: list[Cube] = []
        self._picture, self._age, self._time = picture_of([]), 0, 0.0

    def throw(self, faces: tuple[tuple[str, int], ...]) -> None:
        """Sweeps the tray first, and leaves it empty for a moment."""
        self.show(picture_of([]))
        self._cubes, self._age = scatter(self._rng, faces), -4

    def show(self, picture: Array) -> None:
        self._picture, self._cubes = picture, []

    @property
    def busy(self) -> bool:
        return bool(self._cubes) and self._age < self._tumble_frames

    def frame(self) -> tuple[Array, float]:
        self._time += FRAME_SECONDS
        if self.busy:
            self._age += 1
            if self._age > 0:
                progress = self._age / self._tumble_frames
                self._picture = picture_of([tumbling(cube, progress) for cube in self._cubes])
        return self._picture, self._time
