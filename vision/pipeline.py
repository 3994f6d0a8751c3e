"""The one way in which a picture is read: find the dice, read each face, then check the whole."""

from collections.abc import Sequence
from math import dist
from statistics import median

import numpy as np

from vision import finder, hands, leftovers, lighting
from vision.arrays import Array
from vision.faces import Expected, FaceReader
from vision.finder import Level
from vision.inspector import Inspector
from vision.kinds import PIPS_ONLY, Kind
from vision.networks import Networks
from vision.numerals.reader import NumeralReader
from vision.pips.reader import PipReader
from vision.pyramid import Pyramid
from vision.reading import MOST_DICE, Problem, Reading, SeenDie, Suspect

# The finder's time grows with its pixels, so it looks no more finely than the dice call for.
_COARSE_WIDTHS, _WIDTHS = (160, 64), (160, 192, 224, 256, 320, 384, 448)
_ROOMY_EDGE = 17  # pixels in the shrunk picture: a die of half the size is then still found
_CONVINCING = 0.45  # a finder's score
_TYPICAL_SIZE = 1 / 12  # of the long side, to judge by when no die was found
_LEFTOVER_SCORE = 0.25


def _width_for(size: float, pyramid: Pyramid) -> int:
    """The coarsest level in which a die of that size has room to be found."""
    least = _ROOMY_EDGE * pyramid.long_side
    return next((each for each in _WIDTHS if each * size >= least), _WIDTHS[-1])


def _smallest(faces: FaceReader) -> float:
    """One die alone may say nothing, since a tray with dice in it can pass for one large die."""
    telling = len(faces.dice) > 1 or faces.bears_a_numeral
    return 1.15 * min(die.size for die in faces.dice) if telling else 0


def _find(inspector: Inspector, faces: FaceReader, expected: Expected) -> list[Level]:
    """Shows `faces` every likely place. Returns the levels that were searched, finest first."""
    pyramid = inspector.pyramid
    if expected.sizes:
        width = _width_for(expected.sizes[0], pyramid)
        level = finder.search(inspector, faces.finder, width)
        faces.examine(level.candidates)
        return [level]
    levels = [finder.search(inspector, faces.finder, width) for width in _COARSE_WIDTHS]
    places = np.vstack([level.candidates for level in levels])
    convincing = places[places[:, 3] > _CONVINCING]
    if len(sizes := convincing[finder.distinct(convincing), 2]) > 1:
        smallest = sizes.min()
    else:
        faces.examine(convincing)
        places, smallest = places[places[:, 3] <= _CONVINCING], _smallest(faces)
    for _ in range(2):  # the dice may prove smaller than they first seemed, or no dice at all
        if (width := _width_for(smallest, pyramid)) > levels[0].width:
            levels.insert(0, finder.search(inspector, faces.finder, width))
            places = np.vstack([places, levels[0].candidates])
        faces.examine(places)
        places, smallest = places[:0], _smallest(faces)
    return levels


def _usual_size(faces: FaceReader, pyramid: Pyramid, expected: Expected) -> float:
    if faces.dice:
        return median(die.size for die in faces.dice)
    return sum(expected.sizes) / 2 if expected.sizes else pyramid.long_side * _TYPICAL_SIZE


def _unexplained(faces: FaceReader, level: Level, size: float, pyramid: Pyramid) -> list[Suspect]:
    """No check on a die can see one that was never found. So die-like leftovers get a look."""
    unread = leftovers.die_like(level, faces.dice, size, faces.breadth)
    if places := unread + leftovers.blobs(pyramid, faces.dice, size, faces.breadth):
        faces.examine(np.array([(*place, _LEFTOVER_SCORE) for place in places]))
        unread = leftovers.die_like(level, faces.dice, size, faces.breadth)
    return unread


def _is_accounted_for(suspect: Suspect, dice: Sequence[SeenDie]) -> bool:
    return any(dist(suspect[:2], (die.x, die.y)) < 0.5 * die.size for die in dice)


def _left_to_right(dice: Sequence[SeenDie]) -> list[SeenDie]:
    """Dice in one column go from the top down, so that a pixel's noise cannot reorder them."""
    columns: list[list[SeenDie]] = []
    for die in sorted(dice, key=lambda each: each.x):
        if not columns or die.x - columns[-1][0].x > 0.05 * die.size:
            columns.append([])
        columns[-1].append(die)
    return [die for column in columns for die in sorted(column, key=lambda each: each.y)]


def read_picture(
    picture: Array, networks: Networks, expected: Expected, *, closely: bool = False
) -> Reading:
    """`closely` takes every look at every die, and keeps a portrait of each."""
    pyramid = Pyramid(picture)
    inspector = Inspector(pyramid, networks)
    kind_of_face = PipReader if expected.kinds == PIPS_ONLY else NumeralReader
    faces: FaceReader = kind_of_face(inspector, expected, closely)

    levels = _find(inspector, faces, expected)
    size = _usual_size(faces, pyramid, expected)
    level = min(levels, key=lambda each: each.misfit(size)) if faces.dice else levels[0]
    unread = _unexplained(faces, level, size, pyramid)

    dice = _left_to_right(faces.read(size, level))

    suspects = [each for each in unread + faces.suspects(size) if not _is_accounted_for(each, dice)]
    at_edge = [pyramid.margin(x, y) < 0.45 * edge for x, y, edge in suspects]
    pipped = [die for die in dice if die.kind is Kind.PIPS]
    checks = {
        Problem.DARK: lighting.is_dark(pyramid),
        Problem.BANDS: lighting.shows_bands(pyramid),
        Problem.GLARE: lighting.shows_glare(pyramid, faces.dice, size, faces.breadth),
        Problem.COLOURED_LIGHT: not expected.palette.swatches
        and any(die.doubt for die in pipped)
        and lighting.is_coloured(pyramid, pipped),
        Problem.HAND: hands.find_hand(pyramid, levels) is not None,
        Problem.TOO_MANY: len(dice) > MOST_DICE,
        Problem.CUT_OFF: any(at_edge),
        Problem.UNEXPLAINED: not all(at_edge),
    }
    problems = frozenset(problem for problem, present in checks.items() if present)
    return Reading(tuple(dice), problems, tuple(suspects))
