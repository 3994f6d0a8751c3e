"""Renders the training scenes once, into files that the models learn from."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import cv2
import numpy as np
from tqdm import trange

from training import downloads
from training.scenery.mixed import MixedScene
from training.scenery.pips import HAND, Scene, random_scene
from training.scenery.props import Stock
from vision.arrays import Array
from vision.finder import candidates_in
from vision.kinds import COLOURS
from vision.model_format import EMBLEM, STRIDE, Posture, finder_input
from vision.networks import Networks
from vision.render.cube import TOP, TOP_GRID
from vision.render.shading import top_colour

SIDE, TILE = 256, 128
CELLS = TILE // STRIDE
# Dice far too small or large for one level of the finder must not pass for something else there.
_DIE_EDGES = {(21.0, 90.0): 0.92, (7.0, 13.0): 0.03, (130.0, 330.0): 0.05}
_STACK_EDGES = (32.0, 70.0)
_MOST_DICE, _BLOB_SIGMAS, _BLOBS_A_SIGMA = 18, (1.5, 3, 6, 12), 3
_MOST_SPOTS = 6 + len(_BLOB_SIGMAS) * _BLOBS_A_SIGMA
_COCKED_RADIANS = 0.3  # a smaller tilt leaves no doubt about which face is up

DIE = np.dtype(
    [
        ("place", "f4", 3),  # x, y and size; a size of zero marks an unused row
        ("value", "i1"),
        ("colour", "i1"),
        ("posture", "i1"),
        ("rests_on", "i1"),  # its own index, if on the table
        ("visible", "f4"),
        ("lean", "f4", 2),
        ("axes", "f4", (2, 2)),  # the top face's two edges, in pixels
        ("pips", "f4", (6, 2)),
    ]
)


def _layout(die: np.dtype[np.void]) -> np.dtype[np.void]:
    return np.dtype(
        [
            ("picture", "u1", (SIDE, SIDE, 3)),
            ("tile", "u1", (TILE, TILE, 3)),
            ("owners", "i1", (TILE, TILE)),
            ("masks", "u1", (2, CELLS, CELLS)),  # dice, then hands
            ("dice", die, _MOST_DICE),
            ("spots", "f4", (_MOST_SPOTS, 3)),  # x, y and size of what could pass for a die
        ]
    )


def _shrink(picture: Array, side: int) -> Array:
    return cv2.resize(picture, (side, side), interpolation=cv2.INTER_AREA)


def _label_dice(scene: Scene, rows: Array) -> None:
    owners = np.pad(scene.owners, 1, constant_values=-1)
    for index, cube in enumerate(scene.cubes[:_MOST_DICE]):
        x, y = np.clip(np.rint(cube.project(TOP_GRID)) + 1, 0, SIDE + 1).astype(int).T
        row = rows[index]
        row["visible"] = visible = (owners[y, x] == index).mean()
        row["place"], row["lean"] = (cube.x, cube.y, cube.size), cube.lean()
        row["axes"] = cube.project(TOP + np.eye(3)[:2]) - (cube.x, cube.y)
        row["value"] = EMBLEM if cube.look.emblem else cube.value
        row["colour"] = COLOURS.index(top_colour(cube))
        row["rests_on"] = index if cube.rests_on is None else cube.rests_on
        if visible < 0.86:
            row["posture"] = Posture.COVERED
        elif np.hypot(*cube.tilt) > _COCKED_RADIANS:
            row["posture"] = Posture.COCKED
        row["pips"] = -10 * SIDE
        if not cube.look.emblem:
            row["pips"][: cube.value] = cube.top_pips()


def _blobs(scene: Scene | MixedScene, rng: np.random.Generator) -> list[tuple[float, float, float]]:
    """The most blob-like places away from the dice, sized as if each were a pip or a whole die."""
    grey = np.sqrt(scene.picture.mean(2, dtype=np.float32))
    blobs: list[tuple[float, float, float]] = []
    clear = cv2.erode((scene.owners < 0).astype(np.uint8), np.ones((9, 9)))
    for sigma in _BLOB_SIGMAS:
        near, far = (
            cv2.blur(cv2.blur(grey, (w, w)), (w, w))
            for w in (int(sigma) * 2 + 1, int(sigma * 2) * 2 + 1)
        )
        strength = np.abs(near - far) * clear
        for _ in range(_BLOBS_A_SIGMA):
            x, y = cv2.minMaxLoc(strength)[3]
            cv2.circle(strength, (x, y), int(10 + 3 * sigma), 0, -1)
            blobs.append((x, y, min(max(sigma * rng.uniform(3, 16), rng.uniform(14, 30)), 110)))
    return blobs


@cache
def _shipped() -> Networks:
    return Networks()


def _false_finds(tile: Array, owners: Array, model: str) -> list[tuple[float, float, float]]:
    """Where the shipped finder sees a die and there is none: the decoys that teach most."""
    found = candidates_in(_shipped().run(model, finder_input(tile[None]))[0], STRIDE * SIDE / TILE)
    x, y = np.clip(found[:, :2], 0, SIDE - 1).astype(int).T
    false = found[owners[y, x] < 0]
    return [(x, y, size) for x, y, size, _ in false[np.argsort(-false[:, 3])][:4].tolist()]


def _record(stacks: bool, stock: Stock, seed: tuple[int, int]) -> Array:
    cv2.setNumThreads(1)
    rng = np.random.default_rng(seed)
    edges = list(_DIE_EDGES)[rng.choice(len(_DIE_EDGES), p=list(_DIE_EDGES.values()))]
    if stacks:
        scene = random_scene(rng, SIDE, _STACK_EDGES, stock, stacks=True)
    else:
        scene = random_scene(rng, SIDE, edges, stock)
    record = record_of(scene, DIE, edges[1], rng)
    _label_dice(scene, record["dice"])
    return record


def record_of(
    scene: Scene | MixedScene, die: np.dtype[np.void], largest: float, rng: np.random.Generator
) -> Array:
    """With its dice still to be labelled."""
    record = np.zeros((), _layout(die))
    record["owners"] = scene.owners[::2, ::2]
    record["picture"], record["tile"] = scene.picture, _shrink(scene.picture, TILE)
    # A die too large for this level looks like any wall or box, so its body is not marked.
    bodies = (scene.owners >= 0) & (largest < 115)
    for index, mask in enumerate((bodies, scene.owners == HAND)):
        record["masks"][index] = _shrink(mask * np.uint8(255), CELLS)
    model = "pips-finder" if isinstance(scene, Scene) else "numerals-finder"
    lures = 2 * _false_finds(record["tile"], scene.owners, model) + scene.oddments
    record["spots"] = np.resize(lures + _blobs(scene, rng), (_MOST_SPOTS, 3))
    return record


@dataclass(frozen=True, eq=False)
class Scenes:
    """Rendered scenes and their labels, one row for each scene."""

    pictures: Array
    tiles: Array  # the pictures at half size
    owners: Array  # for each pixel of a tile, the index of its die, or a negative number
    masks: Array
    dice: Array
    spots: Array


def render_scenes(folder: Path, seed: int, count: int, stacks: bool) -> Scenes:
    path = folder / f"{'stacks' if stacks else 'scenes'}-{seed}-{count}.npy"
    stock = Stock() if path.exists() else downloads.stock_photos(folder / "photos")
    return stored(path, partial(_record, stacks, stock), seed, count)


def stored(path: Path, render: Callable[[tuple[int, int]], Array], seed: int, count: int) -> Scenes:
    if not path.exists():
        draft = path.with_suffix(".draft")
        records = np.lib.format.open_memmap(draft, "w+", render((seed, 0)).dtype, (count,))
        for index in trange(count, desc="scenes", mininterval=20):
            records[index] = render((seed, index))
        records.flush()
        draft.rename(path)
    saved = np.asarray(np.load(path, mmap_mode="r"))
    dice, spots = saved["dice"].copy(), saved["spots"].copy()
    return Scenes(saved["picture"], saved["tile"], saved["owners"], saved["masks"], dice, spots)
