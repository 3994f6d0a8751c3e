"""Dice with pips among those with numerals. The pip reader has the last word on them."""

from collections.abc import Sequence
from dataclasses import replace
from math import dist
from statistics import median

import numpy as np

from vision import finder, leftovers
from vision.arrays import Array
from vision.faces import Expected, Placed
from vision.inspector import Inspector
from vision.kinds import Kind
from vision.pips.reader import PipReader
from vision.reading import Problem, SeenDie, Suspect

_KNOWN, _LEFTOVER = 0.3, 0.25  # the scores of a place that holds a die, and of one that may
_BREADTH = 1.8  # of the broadest die, in sizes
_EVERY_WIDTH = (448, 160, 64)


def _overlooked(levels: Sequence[finder.Level], dice: Sequence[SeenDie]) -> Array:
    """The other finder misses many a translucent die with pips, and takes sides for tops."""
    places = np.vstack([level.candidates for level in levels])
    if dice:
        places = places[np.abs(np.log2(places[:, 2] / median(die.size for die in dice))) < 1]
    for die in dice:
        if die.kind is not Kind.PIPS:
            places = places[np.hypot(*(places[:, :2] - (die.x, die.y)).T) > 0.8 * die.size]
    return places


def _apart(one: SeenDie, other: SeenDie) -> float:
    return dist((one.x, one.y), (other.x, other.y)) / one.size


def _unexplained(
    inspector: Inspector, reader: PipReader, level: finder.Level, others: Sequence[Placed]
) -> list[Suspect]:
    """The check for missed dice, again with what the models for pips see."""
    if not reader.dice:
        return []
    size, placed = median(die.size for die in reader.dice), [*others, *reader.dice]
    blobs = leftovers.blobs(inspector.pyramid, placed, size, _BREADTH)
    reader.examine(np.array([(*place, _LEFTOVER) for place in blobs]))
    unread = leftovers.die_like(level, [*others, *reader.dice], size, _BREADTH)
    return [
        place
        for place in unread + reader.suspects(size)
        if all(dist(place[:2], (die.x, die.y)) > die.size for die in others)
    ]


def with_pips_read(
    inspector: Inspector,
    expected: Expected,
    dice: Sequence[SeenDie],
    bodies: Sequence[Placed],
    width: int,
) -> tuple[list[SeenDie], list[Suspect]]:
    """The dice, and what may be more. If pips are expected, it looks for them at that `width`."""
    known = [(die.x, die.y, die.size, _KNOWN) for die in dice if die.kind is Kind.PIPS]
    places, reader = np.reshape(known, (-1, 4)), PipReader(inspector, expected, closely=False)
    suspects: list[Suspect] = []
    if Kind.PIPS in expected.kinds:
        widths = (width,) if dice else _EVERY_WIDTH
        levels = [finder.search(inspector, PipReader.finder, each) for each in widths]
        reader.examine(np.vstack([places, _overlooked(levels, dice)]))
        others = [body for body, die in zip(bodies, dice, strict=True) if die.kind is not Kind.PIPS]
        suspects = _unexplained(inspector, reader, levels[0], others)
    else:
        reader.examine(places)
    pipped = reader.read(median(die.size for die in reader.dice)) if reader.dice else []
    if Kind.PIPS not in expected.kinds:
        pipped = [replace(die, doubt=Problem.WRONG_KIND) for die in pipped]
    kept = [
        die
        for die in dice
        if die.kind is not Kind.PIPS or all(_apart(die, each) > 0.7 for each in pipped)
    ]
    added = [each for each in pipped if all(_apart(die, each) > 0.7 for die in kept)]
    return kept + added, suspects
