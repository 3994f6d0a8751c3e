"""A random picture of dice on a table, and the truth about it."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from training.scenery.camera import random_camera, random_heading
from training.scenery.dice import Fonts
from training.scenery.props import Stock, draw_clutter
from training.scenery.styles import Style, handful_in
from training.scenery.throw import throw
from training.scenery.veils import veiled
from vision.arrays import Array
from vision.render.clutter import Spot, draw_hand, draw_tray
from vision.render.cube import Cube
from vision.render.dice import Die, draw_dice
from vision.render.lens import photograph
from vision.render.light import Light
from vision.render.surfaces import random_surface

NOBODY, HAND, VEIL = -1, -2, -3
MOST_DICE = 20


@dataclass(frozen=True)
class Framing:
    """How the scenes of one set are composed."""

    side: int
    sizes: tuple[float, float]  # the bounds of a die's size, in pixels
    fill: float  # the most dice, as a share of those that would fit
    margin: float  # the share of each edge on which no die is centred; below 0, dice are cut off
    upsets: float  # the chance of each die being cocked or stacked
    upright: float  # the share of slanted pictures that are upright
    style: Style = Style.ANY
    pitches: tuple[float, float] = (0.25, 0.98)  # a slanted picture's bounds, in radians


@dataclass(frozen=True)
class Scene:
    picture: Array
    dice: list[Die]
    view_axes: list[Array]  # for each die, those of a camera that looks straight at it
    owners: Array  # for each pixel: the index of its die, NOBODY, HAND or VEIL
    ink: Array  # for each pixel: how much of it is a pip or a numeral
    oddments: list[Spot]


def random_light(rng: Generator) -> Light:
    heights = rng.uniform(0.4, 1.5, rng.integers(1, 5))
    lamps = [(*(random_heading(rng) * np.cos(height)), np.sin(height)) for height in heights]
    light = Light(
        lamps=np.array(lamps, np.float32),
        shading_lamps=min(int(rng.choice([1, 1, 1, 2])), len(lamps)),
        ambient=rng.uniform(0.2, 0.92),
        bounce=rng.uniform(0.2, 1),
        sharpness=float(np.exp(rng.uniform(np.log(8), np.log(160)))),
        glint=float(np.exp(rng.uniform(np.log(0.2), np.log(4)))),
        sheen=rng.uniform(0.03, 0.35) if rng.random() < 0.25 else rng.uniform(0, 0.04),
        streaks=rng.uniform(0.2, 1.1) if rng.random() < 0.3 else 0.0,
        flatness=min(rng.uniform(0.5, 1.2), 1) if rng.random() < 0.3 else 0.0,
        contact=rng.uniform(0.1, 0.66),
        shadow=rng.uniform(0, 0.94),
        penumbra=float(np.exp(rng.uniform(np.log(0.02), np.log(0.45)))),
    )
    if rng.random() < 0.18:  # a ring of lamps round the lens leaves no shadow
        return replace(light, shadow=0, contact=light.contact * rng.random(), ambient=0.9)
    return light


def _table(rng: Generator, side: int, stock: Stock, dice: list[Die]) -> Array:
    canvas = random_surface(rng, (side, side), stock.surfaces)
    if rng.random() < 0.12:  # black felt
        canvas *= rng.uniform(0, 0.1) * (rng.random() < 0.7)
    elif rng.random() < 0.08:  # white paper, burnt out
        canvas = canvas * np.float32(rng.uniform(0, 0.3)) + np.float32(rng.uniform(0.8, 2.5))
    if dice and rng.random() < (0.35 if len(dice) < 3 else 0.04):  # a cup or a cage round a die
        x, y = rng.normal((dice[0].x, dice[0].y), 0.2 * dice[0].size).tolist()
        for reach in np.sort(rng.uniform(0.95, 2.2, rng.integers(1, 3))):
            draw_tray(rng, canvas, stock.surfaces, (x, y, reach * dice[0].size))
    elif rng.random() < 0.35:
        x, y = (rng.uniform(0.1, 0.9, 2) * side).tolist()
        draw_tray(rng, canvas, stock.surfaces, (x, y, rng.uniform(0.12, 1.0) * side))
    return canvas


def random_scene(rng: Generator, framing: Framing, fonts: Fonts, stock: Stock) -> Scene:
    side, size = framing.side, float(np.exp(rng.uniform(*np.log(framing.sizes))))
    close_up = rng.random() < 0.015  # one pip or one face of it must not pass for a whole die
    if close_up:
        size = side * rng.uniform(0.3, 0.7)
    most = int(np.clip((side / size) ** 2 * framing.fill, 2, MOST_DICE))
    count = 0 if rng.random() < 0.03 else int(rng.integers(most // 2, most)) + 1
    handful = handful_in(framing.style, rng, count, fonts)
    if not close_up and all(isinstance(die, Cube) for die in handful):
        size *= 0.72  # pips stay legible on smaller dice than numerals do

    camera = random_camera(rng, side, size, framing.pitches, framing.upright)
    landed = throw(rng, handful, camera, framing.margin, framing.upsets)
    dice = [camera.showing(each.die, each.centre) for each in landed]
    canvas = _table(rng, side, stock, dice)
    steps = camera.seen_from(np.zeros(3))[1] * camera.distance / camera.focal
    oddments = draw_clutter(rng, canvas, size, steps * (1, 1, -1), stock.cutouts)
    light = random_light(rng)
    if framing.style is Style.SHOWY:
        light = replace(light, streaks=max(rng.uniform(-0.6, 2), 0))
    drawn = draw_dice(canvas, dice, light)
    owners = drawn.owners
    if rng.random() < 0.04:
        palm = rng.uniform(-0.1, 1.1, 2) * side
        owners[draw_hand(rng, canvas, palm, np.clip(size, 20, 45) * rng.uniform(0.4, 1.3))] = HAND
    if rng.random() < 0.08:  # a camera that exposes for a dark tray burns the dice out
        canvas[owners >= 0] *= np.float32(rng.uniform(1.2, 2.2))
    picture = photograph(rng, canvas, min(size, 90))
    if rng.random() < 0.04:
        picture, hidden = veiled(rng, picture, size)
        owners[hidden] = VEIL
    axes = [camera.view_axes(each.centre) for each in landed]
    return Scene(picture, dice, axes, owners, drawn.ink, oddments)
