"""Renders a set of scenes once, into files that the networks learn from."""

import multiprocessing
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import cv2
import numpy as np
from tqdm import tqdm

from training.fingerprints import fingerprint
from training.labels import record_of, record_type
from training.scenery.dice import Fonts
from training.scenery.props import Stock
from training.scenery.scene import Framing, random_scene
from vision.arrays import Array

_SHARD = 250  # scenes in one file, and so the most that an interruption loses
_SOURCES = (
    "training/inputs.*",
    "training/labels.py",
    "training/scenery/*.py",
    "vision/render/[!t]*.py",  # all but the simulator's tray
)
Inputs = Callable[[], tuple[Fonts, Stock]]


@dataclass(frozen=True)
class SceneSet:
    seed: int
    count: int
    framing: Framing

    @property
    def fingerprint(self) -> str:
        """Its count is left out, since a longer set starts with the same scenes."""
        return fingerprint(self.seed, self.framing, sources=_SOURCES)


class Scenes:
    """Rendered scenes and their labels."""

    def __init__(self, shards: list[Path]) -> None:
        records = [np.asarray(np.load(each, mmap_mode="r")) for each in shards]
        self.dice: Array = np.concatenate([shard["dice"] for shard in records])
        self.spots: Array = np.concatenate([shard["spots"] for shard in records])
        self._pictures = [picture for shard in records for picture in shard["picture"]]
        self.sides: Array = np.array([len(picture) for picture in self._pictures])
        self._masks = [masks for shard in records for masks in shard["masks"]]

    def __len__(self) -> int:
        return len(self.dice)

    def picture(self, index: int) -> Array:
        return np.asarray(self._pictures[index])

    def masks(self, index: int) -> Array:
        return np.asarray(self._masks[index])


def _render_shard(wanted: SceneSet, inputs: Inputs, job: tuple[range, Path]) -> None:
    cv2.setNumThreads(1)
    indices, path = job
    records = np.zeros(len(indices), record_type(wanted.framing.side))
    for row, index in enumerate(indices):
        rng = np.random.default_rng((wanted.seed, index))
        records[row] = record_of(random_scene(rng, wanted.framing, *inputs()), rng)
    draft = path.with_suffix(".draft.npy")
    np.save(draft, records)
    draft.rename(path)


def _shards(wanted: SceneSet, inputs: Inputs, work: Path, workers: int) -> list[Path]:
    folder = work / f"scenes-{wanted.fingerprint}"
    folder.mkdir(parents=True, exist_ok=True)
    starts = range(0, wanted.count, _SHARD)
    spans = [range(start, min(start + _SHARD, wanted.count)) for start in starts]
    jobs = [(span, folder / f"{span.start}-{span.stop}.npy") for span in spans]
    if missing := [job for job in jobs if not job[1].exists()]:
        inputs()  # fetched once, and not by each worker
        with multiprocessing.get_context("spawn").Pool(workers) as pool:  # OpenCV cannot fork
            done = pool.imap_unordered(partial(_render_shard, wanted, inputs), missing)
            list(tqdm(done, "scenes", len(missing), mininterval=20))
    return [path for _, path in jobs]


def rendered(sets: Sequence[SceneSet], inputs: Inputs, work: Path, workers: int = 1) -> Scenes:
    """Renders whichever of them `work` lacks. A set that is named twice is shown twice as often."""
    return Scenes([path for each in sets for path in _shards(each, inputs, work, workers)])
