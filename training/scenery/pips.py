"""Random, labelled scenes of dice on a table."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from training.scenery.props import Stock, draw_clutter
from training.scenery.viewpoint import Viewpoint, random_heading, random_viewpoint
from vision.arrays import Array
from vision.render.clutter import Spot, draw_hand, draw_tray
from vision.render.cube import Cube
from vision.render.lens import photograph
from vision.render.looks import paint, random_look
from vision.render.shading import Light, draw_cube, draw_shadow
from vision.render.surfaces import random_surface

NOBODY, HAND = -1, -2
# A one is shown most, since it has the least to tell it from a bead or a token.
_VALUE_SHARES = (0.25, 0.16, 0.15, 0.14, 0.14, 0.16)


@dataclass(frozen=True)
class Scene:
    """A picture of dice with pips, and the truth about it."""

    picture: Array
    cubes: list[Cube]
    owners: Array  # for each pixel: the index of its cube, NOBODY or HAND
    oddments: list[Spot]


def _pair(values: Array) -> tuple[float, float]:
    return float(values[0]), float(values[1])


def random_light(rng: Generator) -> Light:
    heights = rng.uniform(0.45, 1.5, rng.integers(1, 5))
    lamps = [(*(random_heading(rng) * np.cos(height)), np.sin(height)) for height in heights]
    return Light(
        lamps=np.array(lamps, np.float32),
        ambient=rng.uniform(0.2, 0.9),
        sharpness=float(np.exp(rng.uniform(np.log(8), np.log(120)))),
        glint=float(np.exp(rng.uniform(np.log(0.2), np.log(4)))),
        sheen=rng.uniform(0.03, 0.35) if rng.random() < 0.25 else rng.uniform(0, 0.04),
        streaks=rng.uniform(0.2, 1.1) if rng.random() < 0.5 else 0.0,
        flatness=min(rng.uniform(0.6, 1.3), 1) if rng.random() < 0.45 else 0.0,
        contact=min(rng.uniform(0, 0.9), 0.55),
        shadow=rng.uniform(0.05, 0.85),
        penumbra=rng.uniform(0.02, 0.35),
    )


def _overlap(first: Cube, second: Cube) -> bool:
    """By separating axes, on the table."""
    gap = np.linalg.solve(
        np.reshape(first.squash, (2, 2)), [first.x - second.x, first.y - second.y]
    )
    for one, other in ((first, second), (second, first)):
        turn = other.spin - one.spin
        corner = min(0.5 * (abs(np.cos(turn)) + abs(np.sin(turn))), other.look.sphere - 0.08)
        if np.abs(gap @ one.rotation[:2, :2]).max() > 0.5 * one.size + corner * other.size:
            return False
    return True


def _scatter(rng: Generator, side: int, size: float, count: int, view: Viewpoint) -> list[Cube]:
    squash, variety = view.squash, rng.choice([0.2, 0.2, 0.36])
    looks = [random_look(rng) for _ in range(rng.choice([1, 2, 3, count + 1, count + 1]))]
    if rng.random() < 0.25:  # the commonest die of all, and the most like a domino or a card
        paper, soot = paint(rng, "white"), paint(rng, "black") * rng.random()
        crisp = replace(looks[0], bevel=rng.uniform(0.01, 0.06), sphere=rng.uniform(0.72, 0.9))
        looks[0] = replace(
            crisp, colour="white", body=paper, ink=soot, pattern="plain", clarity=0, inset=0
        )
    huddle = rng.choice([0, 0, 0.4, 0.9])
    cubes: list[Cube] = []
    for _ in range(count * 8):
        if len(cubes) == count:
            break
        place, spin = rng.uniform(-0.35 * size, side + 0.35 * size, 2), rng.uniform(0, 2 * np.pi)
        edge = size * (np.exp(rng.uniform(-variety, variety)) if len(looks) > 2 else 1)
        if cubes and rng.random() < huddle:
            other = cubes[rng.integers(len(cubes))]
            way, reach = random_heading(rng), rng.uniform(1, 1.35)
            if rng.random() < 0.4:  # face to face
                spin, reach = other.spin + rng.integers(4) * np.pi / 2, rng.uniform(1.01, 1.08)
                way = other.rotation[:2, :2] @ [rng.choice([-1, 1]), rng.normal(0, 0.25)]
            place = squash @ way * reach * (edge + other.size) / 2 + (other.x, other.y)
        cube = Cube(
            look=replace(looks[rng.integers(len(looks))], emblem=rng.random() < 0.025),
            value=int(rng.choice(6, p=_VALUE_SHARES)) + 1,
            x=float(place[0]),
            y=float(place[1]),
            size=float(edge),
            spin=float(spin),
            slant=_pair(view.slant_at(place - side / 2)),
            squash=(*_pair(squash[0]), *_pair(squash[1])),
            sides=int(rng.integers(4)),
        )
        if not any(_overlap(cube, other) for other in cubes):
            cubes.append(cube)
    return sorted(
        cubes, key=lambda cube: -float(view.away @ np.linalg.solve(squash, (cube.x, cube.y)))
    )


def _upset(rng: Generator, cubes: list[Cube]) -> list[Cube]:
    """Cocks a few dice, and sometimes lands one on another."""
    cubes = [
        replace(
            cube,
            tilt=_pair(random_heading(rng) * rng.uniform(0.2, 0.78)),
            slant=_pair(np.array(cube.slant) / 2),
        )
        if rng.random() < 0.05 and np.hypot(*cube.slant) < 0.7
        else cube
        for cube in cubes
    ]
    if cubes and rng.random() < 0.12:
        under = cubes[index := int(rng.integers(len(cubes)))]
        x, y = random_heading(rng) * under.size * rng.uniform(0.25, 0.7) + (under.x, under.y)
        look = random_look(rng) if rng.random() < 0.5 else under.look
        over = replace(under, look=look, value=int(rng.integers(1, 7)), x=x, y=y, rests_on=index)
        cubes.append(replace(over, size=under.size * 1.1, spin=rng.uniform(0, 6.3)))
    return cubes


def _balanced_on(rng: Generator, under: Cube, index: int) -> Cube:
    offset = under.table_to_pixels @ under.rotation[:2, :2] @ rng.uniform(-0.45, 0.45, 2)
    x, y = _pair(offset - under.lean() * under.size + (under.x, under.y))
    return replace(
        under,
        look=random_look(rng) if rng.random() < 0.55 else under.look,
        value=int(rng.integers(1, 7)),
        x=x,
        y=y,
        size=under.size * rng.uniform(0.98, 1.12),
        spin=rng.uniform(0, 2 * np.pi),
        rests_on=index,
    )


def random_scene(
    rng: Generator,
    side: int,
    sizes: tuple[float, float],
    stock: Stock,
    *,
    stacks: bool = False,
) -> Scene:
    """`sizes` bounds a die's edge.

    With `stacks`, many dice carry another, and none is upset in any other way.
    """
    size = float(np.exp(rng.uniform(*np.log(sizes))))
    canvas, owners = (
        random_surface(rng, (side, side), stock.surfaces),
        np.full((side, side), NOBODY, np.int16),
    )
    if rng.random() < 0.45:
        draw_tray(rng, canvas, stock.surfaces)
    view = random_viewpoint(rng, size, seated=not stacks and rng.random() < 0.42)
    oddments = draw_clutter(rng, canvas, size, view.matrix, stock.cutouts)
    most = int(np.clip((side / size) ** 2 / 2.6, 2, 16))
    count = 0 if rng.random() < 0.1 else int(rng.integers(most // 4, most)) + 1
    cubes = _scatter(rng, side, size, count, view)
    if stacks:
        cubes += [
            _balanced_on(rng, cube, index)
            for index, cube in enumerate(cubes)
            if rng.random() < 0.35
        ]
    else:
        cubes = _upset(rng, cubes)
    light = random_light(rng)
    for cube in cubes:
        if cube.rests_on is None:
            draw_shadow(canvas, cube, light)
    for index, cube in enumerate(cubes):
        if cube.rests_on is not None:  # its shadow falls on the die below
            draw_shadow(canvas, cube, light)
        draw_cube(canvas, cube, light, owners, index)
    if rng.random() < 0.06:
        palm = rng.uniform(-0.1, 1.1, 2) * side
        owners[draw_hand(rng, canvas, palm, np.clip(size, 20, 45) * rng.uniform(0.4, 1.3))] = HAND
    if rng.random() < 0.07:  # a camera that exposes for a dark tray burns the dice out
        canvas *= np.where(owners >= 0, np.float32(rng.uniform(1.3, 2.6)), np.float32(1))[..., None]
    blur = size / 2 if stacks else min(size, 90)  # the edges that give a stack away are fine
    return Scene(photograph(rng, canvas, blur), cubes, owners, oddments)
