"""Whether each die lies flat, clear of the others and within the picture."""

from collections.abc import Sequence
from math import dist
from statistics import median

import numpy as np

from vision.pips.classifier import Candidate
from vision.pips.model_format import Posture
from vision.pyramid import Pyramid
from vision.reading import Problem

_MOST_STRAY = 0.48  # in edges, which is a tilt of about 25 degrees
# How a flat die's lean changes for each edge that it lies further out, and how firmly to assume it.
_USUAL_PERSPECTIVE, _FIRMNESS = -0.05, 20.0
_LIKELY_STACK = 0.8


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


def _doubt(
    die: Candidate, dice: Sequence[Candidate], pyramid: Pyramid, tilted: bool
) -> Problem | None:
    margin = min(die.x, die.y, pyramid.width - die.x, pyramid.height - die.y) / die.size
    covered = die.postures[Posture.COVERED] > 0.5
    if margin < 0.38 or (covered and margin < 0.7):
        return Problem.CUT_OFF
    gaps = (
        dist((die.x, die.y), (o.x, o.y)) * 2 / (die.size + o.size) for o in dice if o is not die
    )
    if covered or min(gaps, default=1) < 0.72:
        return Problem.STACKED
    if tilted or die.postures[Posture.COCKED] > 0.5:
        return Problem.COCKED
    return Problem.STACKED if die.rests_on_another(pyramid) > _LIKELY_STACK else None


def doubts(dice: Sequence[Candidate], pyramid: Pyramid) -> list[Problem | None]:
    tilted = _tilted(dice)
    return [_doubt(die, dice, pyramid, index in tilted) for index, die in enumerate(dice)]
