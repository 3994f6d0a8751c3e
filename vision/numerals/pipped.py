"""Dice with pips among those with numerals. The pip reader has the last word on them."""

from collections.abc import Sequence
from dataclasses import replace
from math import dist
from statistics import median

import numpy as np

from vision.arrays import Array
from vision.kinds import Kind
from vision.pips import finder
from vision.pips.colour import Palette
from vision.pips.reader import read_pips_at
from vision.pyramid import Pyramid
from vision.reading import Problem, SeenDie

_KNOWN = 0.55  # the score of a place that is known to hold a die


def _overlooked(pyramid: Pyramid, dice: Sequence[SeenDie], widths: Sequence[int]) -> Array:
    """The other finder misses many a translucent die with pips."""
    places = np.vstack([finder.search(pyramid, width).candidates for width in widths])
    if dice:
        places = places[np.abs(np.log2(places[:, 2] / median(die.size for die in dice))) < 1]
    for die in dice:
        places = places[np.hypot(*(places[:, :2] - (die.x, die.y)).T) > 0.8 * die.size]
    return places


def with_pips_read(
    pyramid: Pyramid, dice: Sequence[SeenDie], widths: Sequence[int], palette: Palette | None
) -> list[SeenDie]:
    """It also looks for more, at the finder's levels of those `widths`."""
    known = [(die.x, die.y, die.size, _KNOWN) for die in dice if die.kind is Kind.PIPS]
    places = np.reshape(known, (-1, 4))
    if widths:
        places = np.vstack([places, _overlooked(pyramid, dice, widths)])
    pipped = read_pips_at(pyramid, places, palette) if len(places) else ()

    def apart(one: SeenDie, other: SeenDie) -> float:
        return dist((one.x, one.y), (other.x, other.y)) / one.size

    def reread(die: SeenDie) -> SeenDie:
        same = (each for each in pipped if apart(die, each) < 0.4)
        found = next(same, die) if die.kind is Kind.PIPS else die
        return replace(found, doubt=die.doubt) if die.doubt is Problem.WRONG_KIND else found

    more = (each for each in pipped if all(apart(die, each) > 0.7 for die in dice))
    return sorted([*map(reread, dice), *more], key=lambda die: (die.x, die.y))
