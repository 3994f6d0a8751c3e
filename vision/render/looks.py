"""What a die is made of: its colours, shape and pips."""

import colorsys
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from vision.arrays import Array

Range = tuple[float, float]

# word: (share of dice, hue in degrees, saturation, value)
PAINTS: dict[str, tuple[float, Range, Range, Range]] = {
    "white": (0.34, (25, 60), (0.0, 0.24), (0.84, 0.98)),
    "black": (0.19, (0, 360), (0.0, 0.15), (0.04, 0.29)),
    "red": (0.19, (-22, 11), (0.55, 0.97), (0.33, 0.95)),
    "orange": (0.04, (22, 40), (0.72, 1.0), (0.72, 1.0)),
    "yellow": (0.06, (44, 68), (0.65, 1.0), (0.75, 1.0)),
    "green": (0.07, (90, 175), (0.55, 1.0), (0.3, 0.8)),
    "blue": (0.1, (195, 235), (0.62, 1.0), (0.26, 0.9)),
    "purple": (0.05, (262, 308), (0.45, 0.95), (0.2, 0.75)),
    "pink": (0.015, (312, 334), (0.42, 0.8), (0.85, 1.0)),
    "brown": (0.04, (20, 40), (0.55, 0.85), (0.3, 0.55)),
}
PATTERNS = {"plain": 0.62, "marbled": 0.13, "two-tone": 0.13, "speckled": 0.04, "grained": 0.08}
_METALS = {"yellow": (0.6, 0.9), "brown": (0.35, 0.6)}  # their values


@dataclass(frozen=True)
class Look:
    """Lengths are in edges of the die."""

    colour: str
    body: Array
    ink: Array
    vein: Array
    pattern: str = "plain"
    vein_colour: str | None = None  # on a two-tone die
    metallic: bool = False
    ace_ink: Array | None = None  # for the 1 and the 4, as on East Asian dice
    bevel: float = 0.08
    sphere: float = 0.78  # radius of the ball that cuts off the corners
    pip_radius: float = 0.098
    pip_spread: float = 0.25
    two_spread: Range | None = None  # East Asian dice set the two square to an edge
    six_spread: Range = (0.23, 0.26)
    ace_scale: float = 1.0
    pip_depth: float = 0.5
    chisel: float = 0.0  # how unlike the light is on the two walls of a numeral's groove
    outline: float = 0.0  # how dark a numeral's edge is
    pip_hole: float = 0.0  # of a pip's radius, where pips are rings
    gloss: float = 0.4
    clarity: float = 0.0
    inset: float = 0.0  # the radius of a disc of another shade on each face
    inset_shade: float = 1.0
    emblem: bool = False  # a logo or numeral stands where the top pips would
    imprint: float = 0.0  # how plainly a maker's mark shows between the pips
    pristine: bool = False  # its numerals are neither worn nor lost in glare
    seed: int = 0


def linear_bgr(hue: float, saturation: float, value: float) -> Array:
    rgb = colorsys.hsv_to_rgb(hue / 360 % 1, saturation, value)
    return np.array(rgb[::-1], np.float32) ** 2.2


def paint(rng: Generator, word: str) -> Array:
    return linear_bgr(*(rng.uniform(*span) for span in PAINTS[word][1:]))


def pick(rng: Generator, shares: dict[str, float]) -> str:
    weights = np.array(list(shares.values()))
    return list(shares)[rng.choice(len(shares), p=weights / weights.sum())]


def plain_look(word: str) -> Look:
    """An ordinary shop-bought die."""
    body = linear_bgr(*(sum(span) / 2 for span in PAINTS[word][1:]))
    ink = linear_bgr(0, 0, 0.08 if word in ("white", "yellow", "orange") else 0.95)
    return Look(word, body, ink, body, pristine=True)


def random_ink(rng: Generator, word: str, body: Array) -> Array:
    if word == "white":
        shares = {"black": 0.88, "blue": 0.05, "red": 0.04, "green": 0.015, "brown": 0.015}
    elif word == "black":
        shares = {"white": 0.5, "red": 0.32, "yellow": 0.11, "blue": 0.03, "green": 0.04}
    elif word in ("yellow", "orange", "pink", "brown"):
        shares = {"black": 0.72, "white": 0.2, "blue": 0.04, "red": 0.04}
    else:
        shares = {"white": 0.58, "black": 0.13, "yellow": 0.15, "red": 0.14}
    while True:
        ink = paint(rng, pick(rng, shares)) * rng.uniform(0.6, 1.0)
        if np.abs(ink ** (1 / 2.2) - body ** (1 / 2.2)).max() > 0.24:
            return ink


def random_look(rng: Generator) -> Look:
    word = pick(rng, {word: entry[0] for word, entry in PAINTS.items()})
    body, pattern = paint(rng, word), pick(rng, PATTERNS)
    vein = body * rng.uniform(0.2, 0.7) if rng.random() < 0.6 else body * 1.5 + rng.uniform(0, 0.1)
    vein_colour, metallic = None, word in _METALS and rng.random() < 0.4
    if metallic:  # brass, gold or bronze
        body = linear_bgr(rng.uniform(34, 50), rng.uniform(0.45, 0.8), rng.uniform(*_METALS[word]))
        vein = body * rng.uniform(0.15, 0.7)
    elif word == "white":
        vein = body * rng.uniform(0.7, 0.95)
        if pattern == "grained":  # pale wood plays as white
            body = linear_bgr(rng.uniform(28, 42), rng.uniform(0.22, 0.5), rng.uniform(0.64, 0.92))
            vein = body * np.array([0.6, 0.72, 0.8]) ** rng.uniform(0.2, 1)
    elif pattern == "two-tone" and word not in ("black", "red"):
        vein_colour = pick(rng, {"black": 6, "green": 1, "orange": 1, "blue": 1, "purple": 1})
        vein = paint(rng, vein_colour)
    spread = rng.uniform(0.18, 0.31)
    sphere = rng.uniform(0.645, 0.76) if rng.random() < 0.55 else rng.uniform(0.76, 0.9)
    spread = min(spread, sphere * 0.37)
    eastern = word == "white" and rng.random() < 0.14
    clear = rng.random() < {"white": 0, "black": 0.2}.get(word, 0.3) and not metallic
    ink = paint(rng, "blue") if eastern and rng.random() < 0.5 else random_ink(rng, word, body)
    inset, inset_shade = 0.0, 1.0
    if rng.random() < 0.05:
        inset, inset_shade = rng.uniform(0.34, 0.47), rng.uniform(0.2, 0.85)
        spread = min(spread, inset * 0.52)
        if rng.random() < 0.7 and word != "black":  # the pips are left in the body's own colour
            ink = body
    elif rng.random() < 0.04:  # worn or unpainted pips
        ink = body + (ink - body) * rng.uniform(0.35, 0.7)
    return Look(
        colour=word,
        body=body,
        ink=ink,
        inset=inset,
        inset_shade=inset_shade,
        vein=vein.astype(np.float32),
        pattern=pattern,
        vein_colour=vein_colour,
        metallic=metallic,
        ace_ink=paint(rng, "red") if eastern else None,
        bevel=rng.uniform(0.015, 0.15),
        sphere=sphere,
        pip_radius=min(rng.uniform(0.068, 0.148), spread * 0.55),
        pip_spread=spread,
        two_spread=(0, rng.uniform(0.15, 0.24)) if eastern and rng.random() < 0.7 else None,
        six_spread=(spread * rng.uniform(0.72, 1.03), spread * rng.uniform(0.95, 1.14)),
        ace_scale=rng.uniform(1.2, 2.1) if eastern or rng.random() < 0.1 else 1.0,
        pip_depth=rng.uniform(0, 1.1),
        pip_hole=rng.uniform(0.3, 0.6) * (rng.random() < 0.02),
        gloss=rng.uniform(0, 1) ** 1.2,
        clarity=rng.uniform(0.2, 0.8) if clear else 0.0,
        imprint=rng.uniform(0.3, 1) * (rng.random() < 0.025),
        seed=int(rng.integers(2**31)),
    )
