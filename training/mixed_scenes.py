"""Renders and labels the scenes that the models for numerals learn from."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from training import downloads, scenes
from training.scenery.mixed import MixedScene, random_mixed_scene
from training.scenery.props import Stock
from vision.arrays import Array
from vision.kinds import COLOURS, Shape
from vision.model_format import Posture
from vision.numerals.model_format import OTHER
from vision.render.cube import TOP, Cube
from vision.render.dice import Die

_SIZES = {
    (30.0, 76.0): 0.82,
    (20.0, 30.0): 0.06,
    (76.0, 95.0): 0.03,
    (7.0, 13.0): 0.03,
    (130.0, 400.0): 0.06,
}
DIE = np.dtype(
    [
        ("place", "f4", 3),  # the body's centre, and its size; zero marks an unused row
        ("top", "f4", 2),
        ("heading", "f4"),
        ("shape", "i1"),
        ("numeral", "i1"),
        ("colour", "i1"),
        ("posture", "i1"),
        ("visible", "f4"),
    ]
)


def _label(scene: MixedScene, index: int, die: Die, row: Array) -> None:
    if isinstance(die, Cube):
        row["place"], row["top"] = (*die.project(TOP[None] * 0)[0], die.size), (die.x, die.y)
        row["shape"] = Shape.PIPS
    else:
        row["place"], row["top"] = (die.x, die.y, die.size), die.top()
        row["shape"], row["heading"] = die.shape, die.heading()
        row["numeral"] = min(die.texts[0], OTHER)
    around = np.random.default_rng(0).uniform(-0.33, 0.33, (40, 2)) * die.size + row["place"][:2]
    x, y = np.clip(np.rint(around) + 1, 0, scenes.SIDE + 1).astype(int).T
    owners = np.pad(scene.owners, 1, constant_values=-2)[y, x]
    row["visible"] = visible = ((owners == index) | (owners == -1)).mean()
    row["colour"] = COLOURS.index(die.look.colour)
    row["posture"] = Posture.COVERED if visible < 0.86 else Posture(any(die.tilt))


def _record(fonts: Sequence[Sequence[Path]], stock: Stock, seed: tuple[int, int]) -> Array:
    cv2.setNumThreads(1)
    rng = np.random.default_rng(seed)
    sizes = list(_SIZES)[rng.choice(len(_SIZES), p=list(_SIZES.values()))]
    scene = random_mixed_scene(rng, scenes.SIDE, sizes, fonts, stock)
    record = scenes.record_of(scene, DIE, sizes[1], rng)
    for index, die in enumerate(scene.dice):
        _label(scene, index, die, record["dice"][index])
    return record


def render_mixed_scenes(folder: Path, seed: int, count: int) -> scenes.Scenes:
    path = folder / f"mixed-{seed}-{count}.npy"
    fonts = [] if path.exists() else downloads.font_families(folder / "fonts")
    stock = Stock() if path.exists() else downloads.stock_photos(folder / "photos")
    return scenes.stored(path, partial(_record, fonts, stock), seed, count)
