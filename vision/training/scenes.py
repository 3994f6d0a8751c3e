"""Renders the training scenes once, into files that both models learn from."""

from dataclasses import dataclass
from multiprocessing import Pool
from pathlib import Path

import cv2
import numpy as np
from tqdm import tqdm

from vision.arrays import Array
from vision.pips.model_format import COLOURS, EMBLEM, STRIDE, Posture
from vision.render.scene import HAND, Scene, random_scene

SIDE, TILE = 256, 128
CELLS = TILE // STRIDE
_DIE_EDGES = (21.0, 90.0)
_MOST_DICE, _MOST_ODDMENTS = 18, 9
_COCKED_RADIANS = 0.3  # a smaller tilt leaves no doubt about which face is up
_FACE_GRID = np.array([(x, y, 0.5) for x in np.r_[-0.36:0.36:5j] for y in np.r_[-0.36:0.36:5j]])

DIE = np.dtype(
    [
        ("place", "f4", 3),  # x, y and size; a size of zero marks an unused row
        ("value", "i1"),
        ("colour", "i1"),
        ("posture", "i1"),
        ("visible", "f4"),
        ("lean", "f4", 2),
        ("pips", "f4", (6, 2)),
    ]
)
RECORD = np.dtype(
    [
        ("picture", "u1", (SIDE, SIDE, 3)),
        ("tile", "u1", (TILE, TILE, 3)),
        ("masks", "u1", (2, CELLS, CELLS)),  # dice, then hands
        ("dice", DIE, _MOST_DICE),
        ("oddments", "f4", (_MOST_ODDMENTS, 3)),
    ]
)


def _shrink(picture: Array, side: int) -> Array:
    return cv2.resize(picture, (side, side), interpolation=cv2.INTER_AREA)


def _label_dice(scene: Scene, rows: Array) -> None:
    owners = np.pad(scene.owners, 1, constant_values=-1)
    for index, cube in enumerate(scene.cubes):
        x, y = np.clip(np.rint(cube.project(_FACE_GRID)) + 1, 0, SIDE + 1).astype(int).T
        row = rows[index]
        row["visible"] = visible = (owners[y, x] == index).mean()
        row["place"], row["lean"] = (cube.x, cube.y, cube.size), cube.lean()
        row["value"] = EMBLEM if cube.look.emblem else cube.value
        row["colour"] = COLOURS.index(cube.look.colour)
        if visible < 0.86:
            row["posture"] = Posture.COVERED
        elif np.hypot(*cube.tilt) > _COCKED_RADIANS:
            row["posture"] = Posture.COCKED
        row["pips"] = -10 * SIDE
        if not cube.look.emblem:
            row["pips"][: cube.value] = cube.top_pips()


def _record(seed: tuple[int, int]) -> Array:
    cv2.setNumThreads(1)
    scene, record = random_scene(np.random.default_rng(seed), SIDE, _DIE_EDGES), np.zeros((), RECORD)
    record["picture"], record["tile"] = scene.picture, _shrink(scene.picture, TILE)
    for index, mask in enumerate((scene.owners >= 0, scene.owners == HAND)):
        record["masks"][index] = _shrink(mask * np.uint8(255), CELLS)
    _label_dice(scene, record["dice"])
    record["oddments"][: len(scene.oddments)] = np.reshape(scene.oddments, (-1, 3))
    return record


@dataclass(frozen=True)
class Scenes:
    pictures: Array
    tiles: Array  # the pictures at half size
    masks: Array
    dice: Array
    oddments: Array


def render_scenes(folder: Path, seed: int, count: int) -> Scenes:
    path = folder / f"scenes-{seed}-{count}.npy"
    if not path.exists():
        draft = path.with_suffix(".draft")
        records = np.lib.format.open_memmap(draft, "w+", RECORD, (count,))
        with Pool() as pool:
            rendered = pool.imap(_record, ((seed, index) for index in range(count)), 32)
            for index, record in enumerate(tqdm(rendered, "scenes", count, mininterval=5)):
                records[index] = record
        records.flush()
        draft.rename(path)
    stored = np.asarray(np.load(path, mmap_mode="r"))
    dice, oddments = stored["dice"].copy(), stored["oddments"].copy()
    return Scenes(stored["picture"], stored["tile"], stored["masks"], dice, oddments)
