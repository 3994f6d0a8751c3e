"""Dice with pips among those with numerals. The pip reader has the last word on them."""

from collections.abc import Sequence
from dataclasses import replace
from math import dist
from statistics import median

import numpy as np

from vision import finder
from vision.arrays import Array
from vision.faces import Expected
from vision.inspector import Inspector
from vision.kinds import Kind
from vision.pips.reader import PipReader
from vision.reading import Problem, SeenDie

_KNOWN = 0.55  # the score of a place that is known to hold a die
_EVERY_WIDTH = (448, 160, 64)


def _overlooked(inspector: Inspector, dice: Sequence[SeenDie], width: int) -> Array:
    """The other finder misses many a translucent die with pips."""
    widths = (width,) if dice else _EVERY_WIDTH
    places = np.vstack([finder.search(inspector, PipReader.finder, w).candidates for w in widths])
    if dice:
        places = places[np.abs(np.log2(places[:, 2] / median(die.size for die in dice))) < 1]
    for die in dice:
        if die.kind is not Kind.PIPS:
            places = places[np.hypot(*(places[:, :2] - (die.x, die.y)).T) > 0.8 * die.size]
    return places


def _apart(one: SeenDie, other: SeenDie) -> float:
    return dist((one.x, one.y), (other.x, other.y)) / one.size


def with_pips_read(
    inspector: Inspector, expected: Expected, dice: Sequence[SeenDie], width: int
) -> list[SeenDie]:
    """If pips are expected, it also looks for more of them, at the finder's level of `width`."""
    known = [(die.x, die.y, die.size, _KNOWN) for die in dice if die.kind is Kind.PIPS]
    places, reader = np.reshape(known, (-1, 4)), PipReader(inspector, expected, closely=False)
    if Kind.PIPS in expected.kinds:
        places = np.vstack([places, _overlooked(inspector, dice, width)])
    reader.examine(places)
    pipped = reader.read(median(die.size for die in reader.dice)) if reader.dice else []
    if Kind.PIPS not in expected.kinds:
        pipped = [replace(die, doubt=Problem.WRONG_KIND) for die in pipped]
    kept = [
        die
        for die in dice
        if die.kind is not Kind.PIPS or all(_apart(die, each) > 0.7 for each in pipped)
    ]
    return kept + [each for each in pipped if all(_apart(die, each) > 0.7 for die in kept)]
