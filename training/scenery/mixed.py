"""Random, labelled scenes of dice of every kind."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from training.scenery.pips import HAND, NOBODY, random_light
from training.scenery.props import Stock, draw_clutter
from training.scenery.viewpoint import random_heading
from vision.arrays import Array
from vision.kinds import Shape
from vision.render.clutter import Spot, draw_hand, draw_tray
from vision.render.cube import Cube
from vision.render.dice import Die, draw_dice
from vision.render.lens import photograph
from vision.render.lettering import EMBLEMS, random_lettering
from vision.render.looks import PAINTS, Look, linear_bgr, paint, pick, random_look
from vision.render.polyhedron import Polyhedron
from vision.render.surfaces import random_surface

_SHARES = {"PIPS": 6, "D4": 14, "LONG_D4": 2, "D6": 8, "D8": 21, "D10": 32, "D12": 12, "D20": 22}
_COLOURS = dict.fromkeys(PAINTS, 1.0) | {
    "white": 2,
    "black": 9,
    "red": 2,
    "blue": 2.5,
    "green": 2,
}
_PATTERNS = {"plain": 0.42, "marbled": 0.24, "two-tone": 0.12, "speckled": 0.17, "grained": 0.05}
_MOST_SLANT_OF_CUBE, _MOST_SLANT_OF_D4 = 0.85, 0.5
_LEAST_LEAD = 0.13  # radians: how much more squarely the top must face the camera than any other
_HALF_TURN_TO_NEXT_FACE = {Shape.D20: 0.365, Shape.D12: 0.55, Shape.D8: 0.615, Shape.D6: 0.785}


@dataclass(frozen=True)
class MixedScene:
    """A picture of dice of every kind, and the truth about it."""

    picture: Array
    dice: list[Die]
    owners: Array  # for each pixel: the index of its die, NOBODY or HAND
    oddments: list[Spot]


def _random_look(rng: Generator, shape: Shape) -> Look:
    word, pattern = pick(rng, _COLOURS), pick(rng, _PATTERNS)
    body = paint(rng, word)
    if rng.random() < 0.2 and word != "black":  # pastel and pearl
        body = body + (body.max() - body) * rng.uniform(0.1, 0.4)
    veins = (
        body * rng.uniform(0.1, 0.6),
        body * 1.4 + rng.uniform(0, 0.25),
        paint(rng, pick(rng, _COLOURS)),
    )
    vein = veins[rng.choice(3, p=[0.45, 0.4, 0.15])] if pattern != "plain" else body
    inks = {"white": 5, "gold": 2.5, "black": 3, "red": 0.6, "silver": 1, "any": 0.8}
    while True:
        name = pick(rng, inks)
        metals = {"gold": (rng.uniform(32, 52), rng.uniform(0.4, 0.85)), "silver": (0, 0)}
        if name in metals:
            ink = linear_bgr(*metals[name], rng.uniform(0.55, 0.95))
        else:
            ink = paint(rng, pick(rng, _COLOURS) if name == "any" else name)
        # Makers choose an ink that shows, and a camera keeps little detail in colour alone.
        gap = ink ** (1 / 2.2) - (0.65 * body + 0.35 * vein) ** (1 / 2.2)
        if abs(gap @ (0.15, 0.55, 0.3)) > rng.uniform(0.17, 0.45):
            break
    blunting = {Shape.D4: 0.22, Shape.D6: 0.17, Shape.LONG_D4: 0.2, Shape.D8: 0.1, Shape.D10: 0.07}
    return Look(
        word,
        body.astype(np.float32),
        ink,
        vein.astype(np.float32),
        pattern,
        bevel=rng.uniform(0.012, 0.1),
        sphere=1 - rng.uniform(0, blunting.get(shape, 0.04)),
        pip_depth=rng.uniform(0, 1),
        gloss=rng.uniform(0, 1) ** 1.2,
        clarity=rng.uniform(0.25, 0.9) * (rng.random() < 0.27),
        seed=int(rng.integers(2**31)),
    )


def _random_die(rng: Generator, fonts: Sequence[Sequence[Path]], size: float) -> Die:
    shape = Shape[pick(rng, dict(_SHARES))]
    value, spin = int(rng.integers(shape.kind.sides)) + 1, rng.uniform(0, 2 * np.pi)
    if shape is Shape.PIPS:
        return Cube(random_look(rng), value, 0, 0, size, spin, sides=int(rng.integers(4)))
    if shape.kind.sides > 8 and rng.random() < 0.08:  # the hardest pair
        value = int(rng.choice([6, 9]))
    family = fonts[int(rng.integers(len(fonts)))]
    lettering = random_lettering(rng, shape, family[int(rng.integers(len(family)))])
    tens = shape is Shape.D10 and rng.random() < 0.45
    if tens:  # its two digits often run along the face, and not across it
        value, turn = int(rng.integers(1, 11)), rng.choice([0, 0, np.pi / 2, -np.pi / 2])
        lettering = replace(lettering, taper=max(rng.uniform(-0.25, 0.3), 0), turn=turn)
    return Polyhedron(
        _random_look(rng, shape),
        lettering,
        shape,
        value,
        0,
        0,
        size,
        spin,
        stretch=float(rng.choice([0.88, 0.94, 1.0, 1.06, 1.14])),
        tens=tens,
        emblem=int(rng.choice(EMBLEMS)) if rng.random() < 0.035 and shape is not Shape.D4 else None,
        seed=int(rng.integers(2**31)),
    )


def _shows_its_top(die: Die, slant: Array) -> bool:
    """Seen from further aside, its top face can hardly be told from the next."""
    if isinstance(die, Cube) or die.shape is Shape.D4:
        most = _MOST_SLANT_OF_CUBE if isinstance(die, Cube) else _MOST_SLANT_OF_D4
        return bool(np.hypot(*slant) < most)
    view = np.r_[slant, 1] @ die.rotation / np.hypot(np.hypot(*slant), 1)
    top, *others = np.arccos(np.clip(die.solid.normals[: len(die.texts)] @ view, -1, 1))
    return bool(top + _LEAST_LEAD < min(others))


def _placed(rng: Generator, die: Die, place: Array, slant: Array, squash: Array) -> Die:
    shape = die.shape if isinstance(die, Polyhedron) else Shape.PIPS
    while not _shows_its_top(die, slant):
        slant = slant * rng.uniform(0.75, 0.95)
    tilt = np.zeros(2)
    if shape in _HALF_TURN_TO_NEXT_FACE and rng.random() < 0.035:  # it stands on an edge
        axis = np.array([np.cos(die.spin), np.sin(die.spin)])
        tilt, slant = axis * _HALF_TURN_TO_NEXT_FACE[shape] * rng.uniform(0.9, 1.1), slant / 8
    (x, y), (a, b, c, d) = place.tolist(), squash.ravel().tolist()
    return replace(
        die, x=x, y=y, slant=(slant[0], slant[1]), tilt=(tilt[0], tilt[1]), squash=(a, b, c, d)
    )


def _scatter(
    rng: Generator, side: int, size: float, count: int, fonts: Sequence[Sequence[Path]]
) -> list[Die]:
    pitch = rng.uniform(0.3, 0.65) if rng.random() < 0.3 else min(abs(rng.normal(0, 0.22)), 0.6)
    towards = random_heading(rng)
    squash = np.eye(2) - (1 - np.cos(pitch)) * np.outer(towards, towards)
    squash /= np.sqrt(np.linalg.det(squash))
    slant, height = towards * np.tan(pitch) + rng.normal(0, 0.05, 2), size * rng.uniform(9, 40)
    huddle, matching = rng.choice([0, 0.4, 0.9]), rng.random() < 0.25
    dice: list[Die] = []
    outlines: list[Array] = []
    for _ in range(count):
        die = _random_die(rng, fonts, size * rng.uniform(0.85, 1.18))
        if matching and dice and type(die) is type(dice[0]):
            die = replace(die, look=dice[0].look)
        for _ in range(8):
            place = rng.uniform(0.07, 0.93, 2) * side
            if rng.random() < 0.05:  # cut off by the edge
                place[rng.integers(2)] = rng.choice([0, side]) + rng.uniform(-0.5, 0.5) * size
            if dice and rng.random() < huddle:
                other = dice[rng.integers(len(dice))]
                place = random_heading(rng) * size * rng.uniform(1.1, 1.7) + (other.x, other.y)
            placed = _placed(rng, die, place, -slant - (place - side / 2) / height, squash)
            outline = cv2.convexHull(placed.corners())
            shared = (cv2.intersectConvexConvex(outline, each)[0] for each in outlines)
            if (
                max(shared, default=0) < 0.06 * size**2
                and np.abs(place - side / 2).max() < (side + size) / 2
            ):
                dice.append(placed)
                outlines.append(outline)
                break
    return dice


def random_mixed_scene(
    rng: Generator,
    side: int,
    sizes: tuple[float, float],
    fonts: Sequence[Sequence[Path]],
    stock: Stock,
) -> MixedScene:
    size = float(np.exp(rng.uniform(*np.log(sizes))))
    canvas, owners = (
        random_surface(rng, (side, side), stock.surfaces),
        np.full((side, side), NOBODY, np.int16),
    )
    if rng.random() < 0.08:
        canvas *= rng.uniform(0, 0.1)
    elif rng.random() < 0.07:  # white paper, burnt out
        canvas = canvas * np.float32(rng.uniform(0, 0.3)) + np.float32(rng.uniform(0.8, 2.5))
    if rng.random() < 0.35:
        draw_tray(rng, canvas, stock.surfaces, sides=int(rng.choice([4, 6, 6, 8])))
    view = np.c_[np.eye(2), rng.normal(0, 0.3, 2)]
    oddments = draw_clutter(rng, canvas, size, view, stock.cutouts)
    most = int(np.clip((side / size) ** 2 / 3, 2, 14))
    count = 0 if rng.random() < 0.04 else int(rng.integers(most // 2, most)) + 1
    dice, light = _scatter(rng, side, size, count, fonts), random_light(rng)
    draw_dice(canvas, dice, light, owners)
    if rng.random() < 0.04:
        palm = rng.uniform(-0.1, 1.1, 2) * side
        owners[draw_hand(rng, canvas, palm, np.clip(size, 20, 45) * rng.uniform(0.4, 1.3))] = HAND
    if rng.random() < 0.07:  # a camera that exposes for a dark tray burns the dice out
        canvas *= np.where(owners >= 0, np.float32(rng.uniform(1.3, 2.6)), np.float32(1))[..., None]
    blur = min(size, 90) / rng.uniform(1.6, 3)
    return MixedScene(photograph(rng, canvas, blur), dice, owners, oddments)
