"""Whether each die lies flat, clear of the others and within the picture."""

from collections.abc import Sequence
from math import dist
from statistics import median

import cv2
import numpy as np

from vision import finder
from vision.inspector import Inspector
from vision.model_format import EMBLEM, Posture
from vision.pips import cubes
from vision.pips.classifier import Candidate
from vision.pyramid import Pyramid
from vision.reading import Problem

_MOST_STRAY = 0.48  # in edges, which is a tilt of about 25 degrees
# How a flat die's lean changes for each edge that it lies further out, and how firmly to assume it.
_USUAL_PERSPECTIVE, _FIRMNESS = -0.05, 20.0
_LIKELY_STACK = 0.7
# Steepnesses: where a die's own sides pass for a die below it, and where one passes for its top.
_SIDES_SHOW, _SIDE_AS_BROAD = 0.5, 0.68
SURE_ODDS, _BEYOND_SLABS = 12.0, 1000.0  # of being a die
_LEAST_SCORE, _LEAST_CLOSE_SCORE = 0.26, 0.45  # for the finder to count as agreeing
_SLAB_EDGE, _SAME_PAINT = 12, 36  # pixels, and levels of each channel


def _strays(dice: Sequence[Candidate]) -> list[float]:
    """How far each die's lean is from what the others predict for a flat die in its place."""
    places = np.array([(die.x, die.y) for die in dice]) / median(die.size for die in dice)
    leans = np.array([die.lean / die.size for die in dice])
    places, leans = places - places.mean(0), leans - leans.mean(0)
    to_others = len(dice) / (len(dice) - 1)  # from the mean of all to the mean of the others
    shared, spread = (places * leans).sum(1), (places**2).sum(1)
    perspective = (shared.sum() - to_others * shared + _FIRMNESS * _USUAL_PERSPECTIVE) / (
        spread.sum() - to_others * spread + _FIRMNESS
    )
    return list(to_others * np.hypot(*(leans - perspective[:, None] * places).T))


def _tilted(dice: Sequence[Candidate]) -> set[int]:
    """Seen alone, a cocked die looks like a flat one seen at a slant. Its neighbours tell."""
    flat = list(range(len(dice)))
    while len(flat) > 1:
        strays = _strays([dice[index] for index in flat])
        if max(strays) < _MOST_STRAY:
            break
        if len(flat) == 2:  # they stray alike, so blame the one that shows more of its sides
            strays = [float(np.hypot(*dice[index].lean)) for index in flat]
        del flat[int(np.argmax(strays))]
    return set(range(len(dice))) - set(flat)


def _may_show_its_side(die: Candidate, faces: Sequence[Candidate], peers: int) -> bool:
    """A steep view is trusted if it is upright, or if enough other dice lean alike."""
    unlikely = die.steepness > _SIDE_AS_BROAD and not cubes.stands_upright(die) and peers < 2
    return unlikely or cubes.has_rival(die, faces)


def _is_part_of_a_slab(die: Candidate, pyramid: Pyramid) -> bool:
    """Whether its paint goes on to make a clean oblong, as a domino's or a card's does."""
    halvings = max(int(np.log2(die.size / _SLAB_EDGE)), 0)
    size, centre = die.size / 2**halvings, (die.x / 2**halvings, die.y / 2**halvings)
    half = round(2.6 * size)
    around = cv2.getRectSubPix(pyramid.level(halvings), (2 * half + 1,) * 2, centre)
    face = slice(half - int(0.4 * size), half + int(0.4 * size) + 1)
    paint = np.median(around[face, face], axis=(0, 1))
    alike = cv2.inRange(around, paint - _SAME_PAINT, paint + _SAME_PAINT)
    bridged = cv2.morphologyEx(alike, cv2.MORPH_CLOSE, np.ones((3, 3)))  # a domino's line
    for outline in cv2.findContours(bridged, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        if cv2.pointPolygonTest(outline, (half, half), measureDist=False) > 0:
            short, long = sorted(cv2.minAreaRect(outline)[1])
            clean = cv2.contourArea(outline) > 0.88 * short * long
            return bool(clean and 1.25 * short < long and 1.2 * size < long < 3.5 * size)
    return False


def _finder_agrees(die: Candidate, inspector: Inspector) -> bool:
    """A small die with few pips is faint in a search of the whole picture, and plain close up."""
    if die.score >= _LEAST_SCORE:
        return True
    return finder.close_score(inspector, "pips-finder", die.x, die.y, die.size) > _LEAST_CLOSE_SCORE


def _may_be_no_die(die: Candidate, inspector: Inspector) -> bool:
    if die.values[EMBLEM] > 0.9:  # a logo is doubted as a value, which a lesson can settle
        return False
    if not _finder_agrees(die, inspector):
        return True
    if die.odds > _BEYOND_SLABS:
        return False
    return die.odds < SURE_ODDS or _is_part_of_a_slab(die, inspector.pyramid)


def _crowding(die: Candidate, dice: Sequence[Candidate], inspector: Inspector) -> Problem | None:
    margin = inspector.pyramid.margin(die.x, die.y) / die.size
    covered = die.postures[Posture.COVERED] > 0.5
    if margin < 0.38 or (covered and margin < 0.7):
        return Problem.CUT_OFF
    if _may_be_no_die(die, inspector):  # how it lies means nothing if it is no die
        return Problem.UNEXPLAINED
    gaps = (
        dist((die.x, die.y), (other.x, other.y)) * 2 / (die.size + other.size)
        for other in dice
        if other is not die
    )
    return Problem.STACKED if covered or min(gaps, default=1) < 0.72 else None


def doubts(
    dice: Sequence[Candidate], faces: Sequence[Candidate], inspector: Inspector
) -> list[Problem | None]:
    """`faces` holds the dice's tops, and any of their sides that pass for tops."""
    found = {die: _crowding(die, dice, inspector) for die in dice}
    clear = [die for die in dice if not found[die]]
    tilted = {clear[index] for index in _tilted(clear)}
    all_steep = len(dice) > 2 and median(die.steepness for die in dice) > _SIDES_SHOW
    for die in clear:
        from_aside = die.steepness > _SIDES_SHOW and (all_steep or cubes.stands_upright(die))
        if die in tilted or die.postures[Posture.COCKED] > 0.5:
            found[die] = Problem.COCKED
        elif _may_show_its_side(die, faces, len(clear) - len(tilted) - 1):
            found[die] = Problem.SLANTED
        elif not from_aside and die.rests_on_another(inspector) > _LIKELY_STACK:
            found[die] = Problem.STACKED
    return list(found.values())
