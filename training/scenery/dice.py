"""Random dice of every kind, which have not yet been thrown."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.random import Generator

from vision.kinds import Shape
from vision.render.cube import Cube
from vision.render.dice import Die
from vision.render.lettering import EMBLEMS, Lettering, random_lettering
from vision.render.looks import PAINTS, Look, linear_bgr, paint, pick, random_look
from vision.render.polyhedron import Polyhedron

_SHAPES = {"PIPS": 4, "D4": 15, "LONG_D4": 1, "D6": 10, "D8": 17, "D10": 28, "D12": 12, "D20": 20}
_COLOURS = dict.fromkeys(PAINTS, 1.0) | {"white": 2, "black": 7, "red": 2, "blue": 2.5, "green": 2}
_PATTERNS = {"plain": 0.56, "marbled": 0.21, "two-tone": 0.12, "speckled": 0.09, "grained": 0.02}
# A one is shown most, since it has the least to tell it from a bead or a token.
_PIP_SHARES = (0.22, 0.16, 0.15, 0.15, 0.15, 0.17)
# Letters that pass for no numeral, whichever way up they are.
_LETTERS = "ACDFGHJKMPQRTUVWXY"
_DINGBATS = "☀☁☂★☆☎☘☠☢☣☤☥☦☪☮☯☸☺☼☽♀♂♔♚♛♜♞♠♣♤♥♦♨♫♻⚐⚒⚓⚔⚕⚖⚘⚙⚚⚛⚜⚠⚡✂✈✉✦✩✪✯✰✱✵✶✸✹✺✿❀❂❄❇❈❉❖❦➤➳"
_ALPHABETS = 12  # each costs memory, so few are drawn from


@dataclass(frozen=True)
class Fonts:
    """Families that have digits, and one font that has symbols."""

    families: Sequence[Sequence[Path]]
    symbols: Path


def _numeral_look(rng: Generator, shape: Shape) -> Look:
    word, pattern = pick(rng, _COLOURS), pick(rng, _PATTERNS)
    body = paint(rng, word)
    if rng.random() < 0.2 and word != "black":  # pastel and pearl
        body = body + (body.max() - body) * rng.uniform(0.1, 0.4)
    veins = (
        body * rng.uniform(0.1, 0.6),
        body * 1.4 + rng.uniform(0, 0.25),
        paint(rng, pick(rng, _COLOURS)),
    )
    vein = veins[rng.choice(3, p=[0.42, 0.36, 0.22])] if pattern != "plain" else body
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
        if abs(gap @ (0.15, 0.55, 0.3)) > min(rng.uniform(0.1, 0.9), 0.36):
            break
    blunting = {Shape.D4: 0.22, Shape.D6: 0.22, Shape.LONG_D4: 0.2, Shape.D8: 0.14, Shape.D10: 0.12}
    return Look(
        word,
        body.astype(np.float32),
        ink,
        vein.astype(np.float32),
        pattern,
        metallic=rng.random() < 0.1,
        bevel=rng.uniform(0.012, 0.11),
        sphere=1 - rng.uniform(0, blunting.get(shape, 0.06)),
        pip_depth=rng.uniform(0, 1),
        gloss=rng.uniform(0, 1) ** 1.2,
        clarity=rng.uniform(0.25, 0.9) * (rng.random() < 0.18),
        seed=int(rng.integers(2**31)),
    )


def _lettering(rng: Generator, shape: Shape, fonts: Fonts) -> Lettering:
    family = fonts.families[int(rng.integers(len(fonts.families)))]
    return random_lettering(rng, shape, family[int(rng.integers(len(family)))])


def _polyhedron(rng: Generator, shape: Shape, fonts: Fonts) -> Polyhedron:
    value, lettering = int(rng.integers(shape.kind.sides)) + 1, _lettering(rng, shape, fonts)
    if shape.kind.sides > 8 and rng.random() < 0.08:  # the hardest pair
        value = int(rng.choice([6, 9]))
    tens = shape is Shape.D10 and rng.random() < 0.42
    if tens:  # its two digits often run along the face, and not across it
        value, turn = int(rng.integers(1, 11)), rng.choice([0, 0, np.pi / 2, -np.pi / 2])
        lettering = replace(lettering, taper=max(rng.uniform(-0.25, 0.3), 0), turn=turn)
    return Polyhedron(
        _numeral_look(rng, shape),
        lettering,
        shape,
        value,
        x=0,
        y=0,
        size=rng.uniform(0.8, 1.1),
        stretch=float(rng.choice([0.88, 0.94, 1.0, 1.06, 1.14])),
        tens=tens,
        emblem=int(rng.choice(EMBLEMS)) if rng.random() < 0.02 and shape is not Shape.D4 else None,
        seed=int(rng.integers(2**31)),
    )


def _cube(rng: Generator, look: Look, size: float) -> Cube:
    look = replace(look, emblem=rng.random() < 0.02)
    value = int(rng.choice(6, p=_PIP_SHARES)) + 1
    return Cube(look, value, 0, 0, size, sides=int(rng.integers(4)))


def with_pips(rng: Generator, count: int, _: Fonts) -> list[Die]:
    looks = [random_look(rng) for _ in range(rng.choice([1, 2, 3, *[count + 1] * 4]))]
    if rng.random() < 0.25:  # the commonest die of all, and the most like a domino or a card
        paper, soot = paint(rng, "white"), paint(rng, "black") * rng.random()
        crisp = replace(looks[0], bevel=rng.uniform(0.01, 0.06), sphere=rng.uniform(0.72, 0.9))
        looks[0] = replace(
            crisp, colour="white", body=paper, ink=soot, pattern="plain", clarity=0, inset=0
        )
    elif rng.random() < 0.06:  # a casino's: clear and sharp-edged, with large, flush pips
        word, spread = str(rng.choice(["red", "red", "green", "blue"])), rng.uniform(0.25, 0.31)
        body, radius = paint(rng, word), rng.uniform(0.11, 0.145)
        looks[0] = replace(
            Look(word, body, paint(rng, "white"), body, bevel=0.01, sphere=0.9, pip_depth=0),
            pip_radius=radius,
            pip_spread=spread,
            six_spread=(spread, 2.1 * radius),
            clarity=rng.uniform(0.1, 0.7),
            imprint=float(rng.random() < 0.4),
            seed=looks[0].seed,
        )
    variety = rng.choice([0, 0.2, 0.3]) * (len(looks) > 2)
    sizes = np.exp(rng.uniform(-variety, variety, count)).tolist()
    return [_cube(rng, looks[rng.integers(len(looks))], size) for size in sizes]


def mixed(rng: Generator, count: int, fonts: Fonts) -> list[Die]:
    shapes = [Shape[pick(rng, dict(_SHAPES))] for _ in range(count)]
    shared = _numeral_look(rng, Shape.D20) if rng.random() < 0.15 else None
    dice = [_polyhedron(rng, shape, fonts) for shape in shapes if shape is not Shape.PIPS]
    cubes = [_cube(rng, random_look(rng), 0.9) for shape in shapes if shape is Shape.PIPS]
    return [*cubes, *(replace(die, look=shared or die.look) for die in dice)]


def fate(rng: Generator, count: int, fonts: Fonts) -> list[Die]:
    dice = [_polyhedron(rng, Shape.D6, fonts) for _ in range(count)]
    return [
        replace(
            die,
            lettering=replace(die.lettering, height=rng.uniform(0.9, 1.55), rise=0, ring=0, turn=0),
            value=int(rng.integers(-1, 2)),
            fate=True,
            emblem=None,
        )
        for die in dice
    ]


def _with_symbols(rng: Generator, count: int, fonts: Fonts) -> list[Die]:
    dice: list[Die] = []
    for name in rng.choice(["D6", "D6", "D6", "D8", "D10", "D12", "D20"], count):
        die, alphabet = _polyhedron(rng, Shape[name], fonts), int(rng.integers(_ALPHABETS))
        if rng.random() < 0.3:
            lettering = replace(die.lettering, symbols=_LETTERS, bare_one=False, spacing=0)
        else:
            symbols = "".join(np.random.default_rng(alphabet).permutation(list(_DINGBATS)))
            lettering = replace(die.lettering, font=fonts.symbols, symbols=symbols, width=1.1)
        dice.append(replace(die, lettering=lettering, tens=False))
    return dice


def random_dice(rng: Generator, count: int, fonts: Fonts) -> list[Die]:
    """A handful such as one game might use. Their sizes are about 1."""
    maker = (with_pips, mixed, fate, _with_symbols)[rng.choice(4, p=[0.36, 0.57, 0.04, 0.03])]
    return maker(rng, count, fonts)
