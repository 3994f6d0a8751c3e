"""The numerals on a die: their font, size and weight, the marks on 6 and 9, and any ornament."""

from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from vision.arrays import Array
from vision.kinds import Shape

# A face bears the text at one of these indices, so the first 21 are their own numbers.
TEXTS = (*map(str, range(21)), "00", *map(str, range(30, 100, 10)), *"&@AXΩ§*")
TENS, EMBLEMS = (21, 10, 20, *range(22, 29)), range(29, len(TEXTS))
FATE_MARKS = MINUS, BLANK, PLUS = range(len(TEXTS), len(TEXTS) + 3)  # drawn without a font
_TILE, _HEIGHT, _FINER = 72, 32, 2
_LEVELS_A_HEIGHT = 400
# A numeral's height, in radii of the largest circle on its face.
_HEIGHTS = {
    Shape.D4: (0.65, 1.05),
    Shape.LONG_D4: (0.9, 1.5),
    Shape.D6: (0.7, 1.45),
    Shape.D8: (0.9, 1.7),
    Shape.D10: (0.9, 1.6),
    Shape.D12: (0.8, 1.25),
    Shape.D20: (0.9, 1.5),
}


@dataclass(frozen=True)
class Lettering:
    """Lengths are in heights of a numeral, but for `height` and the ornament's."""

    font: Path
    height: float
    symbols: str = ""  # these stand in for the numerals, in turn
    bare_one: bool = False  # a 1 is a plain bar
    wobble: float = 0.0  # bends the strokes, as another font would
    waist: float = 0.0  # lifts a numeral's middle, so that a 9 has a small loop and a long tail
    swell: float = 0.0  # how much heavier its strokes are on one side, as a pen's are
    width: float = 1.0
    slope: float = 0.0
    weight: float = 0.0
    rise: float = 0.0
    spacing: int = 0  # between two digits, in steps
    turn: float = 0.0
    taper: float = 0.0  # how much smaller the second digit is, as on many a die of tens
    mark: str = "line"  # on a 6 or 9: "line", "dot", "dot below" or none
    mark_gap: float = 0.16
    zero_for_ten: bool = True
    at_base: bool = False  # a d4's numerals
    huddle: float = 0.0  # how much nearer than usual they stand to the face's centre
    border: tuple[float, float] = (0.0, 0.0)  # an inlaid line's distance from the edge, and width
    ring: float = 0.0  # the radius of a circle round the numeral
    ring_width: float = 0.04
    teeth: int = 0  # on the ring
    rosette: bool = False  # the ring stands below the numeral, as an emblem, and not round it
    filigree: float = 0.0  # scrollwork beyond this radius
    scrollwork: str = "lines"  # or "leaves" or "runes", which follow the numeral's outline
    ornament_shade: float = 1.0  # how much of the numeral's ink the ornament has


def random_lettering(rng: Generator, shape: Shape, font: Path) -> Lettering:
    ornate = rng.random() < 0.25 and shape is not Shape.D4
    height = rng.uniform(*_HEIGHTS[shape]) * (rng.uniform(0.68, 1.1) if ornate else 1)
    unmarked = {Shape.D6: 0.75, Shape.D8: 0.5, Shape.D10: 0.04}.get(shape, 0)
    inverted = {Shape.D12: 0.3, Shape.D10: 0.06, Shape.D6: 0.05}.get(shape, 0.02)
    turn = np.pi / 4 if shape is Shape.D6 else np.pi
    lettering = Lettering(
        font,
        height,
        bare_one=rng.random() < 0.2,
        wobble=rng.uniform(0, 0.045),
        width=float(np.exp(rng.normal(-0.03, 0.12))),
        slope=rng.uniform(0, 0.25) if rng.random() < 0.07 else 0.0,
        weight=rng.uniform(-0.012 if ornate else 0, 0.032),
        rise=rng.normal(0, 0.17 if ornate else 0.07),
        spacing=int(rng.integers(-1, 2)),
        turn=turn if rng.random() < inverted and shape is not Shape.D4 else 0.0,
        mark=""
        if rng.random() < unmarked
        else rng.choice(["line", "dot", "dot", "line", "dot below"]),
        mark_gap=rng.uniform(0.11, 0.23),
        zero_for_ten=rng.random() < 0.75,
        at_base=rng.random() < 0.45,
        border=(0.0, rng.uniform(0.06, 0.24))
        if rng.random() < 0.08  # a metal die's raised edges
        else (rng.uniform(0, 0.3), rng.uniform(0.03, 0.13) * (ornate and rng.random() < 0.4)),
        ring=height * rng.uniform(0.7, 0.95) * (ornate and rng.random() < 0.22),
        ring_width=rng.uniform(0.03, 0.1),
        teeth=int(rng.integers(6, 24)) * (rng.random() < 0.5),
        filigree=height * rng.uniform(0.55, 0.95) * (ornate and rng.random() < 0.72),
        scrollwork=rng.choice(["lines", "leaves", "leaves", "runes", "runes"]),
        ornament_shade=min(rng.uniform(0.4, 1.7), 1),
    )
    if ornate and shape in (Shape.D8, Shape.D10) and rng.random() < 0.2:
        height, ring = rng.uniform(0.55, 0.85), rng.uniform(0.22, 0.5)
        rise = ring + height / 2 + rng.uniform(-0.1, 0.35)
        return replace(lettering, height=height, rise=rise, ring=ring, rosette=True, filigree=0)
    return lettering


def _glyph(font: ImageFont.FreeTypeFont, letter: str) -> Array:
    picture = Image.new("L", (260, 260))
    ImageDraw.Draw(picture).text((130, 170), letter, 255, font, anchor="ms")
    return np.asarray(picture.crop(picture.getbbox()))


def has_digits(font: Path) -> bool:
    """Ten different ones, and not white on a plate."""
    glyphs = [_glyph(ImageFont.truetype(str(font), 90), digit) for digit in "0123456789"]
    return (
        len({glyph.tobytes() for glyph in glyphs}) == 10
        and glyphs[7][-3:, -2:].mean() < 200
        and glyphs[7].mean() < 160
    )


@lru_cache(5000)
def _atlas(font: Path, symbols: str, bare_one: bool, spacing: int) -> tuple[Array, Array]:
    """Each text's distance field, in one row of tiles, and each text's width."""
    loaded, tall, side = ImageFont.truetype(str(font), 90), _HEIGHT * _FINER, _TILE * _FINER
    texts = [symbols[index % len(symbols)] for index in range(len(TEXTS))] if symbols else TEXTS
    glyphs = {letter: _glyph(loaded, letter) for letter in set("".join(texts))}
    if bare_one and not symbols:
        one = glyphs["1"]
        glyphs["1"] = np.full((len(one), max((one[len(one) * 3 // 5] > 127).sum(), 5)), 255, "u1")
    tiles, widths = [], []
    for text in texts:
        parts: list[Array] = [np.zeros((tall, 6 + 4 * spacing), np.uint8)] * (2 * len(text) - 1)
        for place, letter in enumerate(text):
            rows, columns = glyphs[letter].shape
            across = min(max(round(columns * tall / rows), 1), tall - 6)
            parts[2 * place] = cv2.resize(glyphs[letter], (across, tall))
        row, tile = np.hstack(parts) > 127, np.zeros((side, side), np.uint8)
        top, left = (side - tall) // 2, (side - row.shape[1]) // 2
        tile[top : top + tall, left : left + row.shape[1]] = row
        inside, outside = (cv2.distanceTransform(t, cv2.DIST_L2, 3) for t in (tile, 1 - tile))
        depth = cv2.resize(inside - outside, (_TILE, _TILE), interpolation=cv2.INTER_AREA) / tall
        # Whatever the font, no stroke is too fine to be cut into a die.
        depth += max(0.045 - inside.max() / tall, 0)
        tiles.append(np.clip(128 + depth * _LEVELS_A_HEIGHT, 0, 255).astype(np.uint8))
        widths.append(row.shape[1] / tall)
    return np.hstack(tiles), np.array(widths, np.float32)


def _depth_in_fate_marks(lettering: Lettering, texts: Array, across: Array, down: Array) -> Array:
    x, y, half = np.abs(across), np.abs(down), np.float32(0.08 + 3 * lettering.weight)
    minus, upright = np.minimum(0.5 - x, half - y), np.minimum(0.5 - y, half - x)
    return np.select([texts == MINUS, texts == PLUS], [minus, np.maximum(minus, upright)], -1)


def depth_in_ink(
    lettering: Lettering, texts: Array, across: Array, down: Array, widest: float
) -> Array:
    """How far each point is inside a stroke of its text. Lengths are in heights of a numeral."""
    if texts.max() >= MINUS:
        return _depth_in_fate_marks(lettering, texts, across, down)
    atlas, widths = _atlas(lettering.font, lettering.symbols, lettering.bare_one, lettering.spacing)
    squeeze = np.minimum(np.float32(lettering.width), np.float32(widest) / widths)[texts]
    across = (across + np.float32(lettering.slope) * down) / squeeze
    lifted = down + np.float32(lettering.waist) * np.maximum(1 - 4 * down**2, 0)
    x, y = (np.clip(each * _HEIGHT + (_TILE - 1) / 2, 0, _TILE - 1) for each in (across, lifted))
    x += texts * _TILE
    padded = (np.resize(each, (-(-len(x) // 256), 256)).astype(np.float32) for each in (x, y))
    levels = cv2.remap(atlas, next(padded), next(padded), cv2.INTER_LINEAR).ravel()[: len(x)]
    depth = (levels - np.float32(128)) / _LEVELS_A_HEIGHT + np.float32(lettering.weight)
    depth += np.float32(lettering.swell) * np.clip(3 * across, -1, 1)
    marked = np.flatnonzero((texts == 6) | (texts == 9))
    if lettering.mark and marked.size and not lettering.symbols:
        x, y, half = across[marked], down[marked], widths[6] / 2
        if lettering.mark == "dot":
            beyond = np.hypot(x - half - lettering.mark_gap, y - 0.43) - 0.03
        else:
            along = np.maximum(np.abs(x) - half * (lettering.mark == "line"), 0)
            beyond = np.hypot(along, y - 0.5 - lettering.mark_gap) - 0.03 * (
                lettering.mark != "line"
            )
        depth[marked] = np.maximum(depth[marked], 0.055 + lettering.weight - beyond)
    return np.asarray(depth)
