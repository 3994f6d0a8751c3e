"""Which face of each die is on top, and whether the die lies flat and clear.

Near the edge of a tray the camera sees a d20 from so far aside that another face looks at it more
squarely than the top does. Only the other dice, and the die's place in the picture, can tell.
"""

from collections.abc import Sequence

import numpy as np

from vision.arrays import Array
from vision.kinds import Shape
from vision.model_format import Posture
from vision.numerals.pose import Body
from vision.pyramid import Pyramid
from vision.reading import Problem

# In sizes, by shape: how far the top is above the centre, and how far from it the next face is.
_HEIGHTS = np.array([1, 0.5, 0.87, 0.38, 0.5, 0.5, 0.58, 0.69, 0.69])
_NEXT_FACE = {Shape.D20: 0.46, Shape.D12: 0.61, Shape.D10: 0.5, Shape.D8: 0.47}
# The slant at a distance of one long side from the picture's middle, from a long lens to a wide.
_SPREADS, _USUAL_SPREAD = np.linspace(0, 1.5, 16), 0.6
# The slant in the middle of an upright photo, up to 35 degrees, and how many dice must show it.
_TILTS, _WITNESSES = np.linspace(0, 0.7, 8), 1.3
_WORST_MISS = 0.25  # a wrong face misses by far, and must not pull the fit its way
_KITE_OFFSET = 0.2  # a d10's top face is not centred over it
_MOST_WAVERING = 0.1


def slants(dice: Sequence[Body], pyramid: Pyramid) -> Array:
    """For each die, how far a point shifts in the picture for each unit of its height."""
    frame = np.array([pyramid.width, pyramid.height])
    places = (np.array([(die.x, die.y) for die in dice]).reshape(-1, 2) - frame / 2) / frame.max()
    shapes = np.array([die.shape for die in dice], int)
    seen = [die.lean / die.size / _HEIGHTS[shape] for die, shape in zip(dice, shapes, strict=True)]
    spreads, tilts = (each.ravel() for each in np.meshgrid(_SPREADS, _TILTS))
    views = spreads[:, None, None] * places - tilts[:, None, None] * (0, 1)
    misses = np.linalg.norm(np.reshape(seen, (-1, 2)) - views, axis=2)
    misses = np.abs(misses - (shapes == Shape.D10) * _KITE_OFFSET / _HEIGHTS[Shape.D10])
    unusual = 0.15 * np.abs(spreads - _USUAL_SPREAD) + _WITNESSES * _WORST_MISS * (tilts > 0)
    return np.asarray(views[(np.minimum(misses, _WORST_MISS).sum(1) + unusual).argmin()])


def _stray(body: Body, shape: Shape, slant: Array) -> Array:
    """From the top as seen to the top as expected, as a share of the way to the next face."""
    stray = slant * _HEIGHTS[shape] - body.lean / body.size
    if shape is Shape.D10:
        stray *= max(1 - _KITE_OFFSET / (np.hypot(*stray) + 1e-6), 0)
    return np.asarray(stray / _NEXT_FACE.get(shape, 0.9))


def top_of(body: Body, shape: Shape, slant: Array) -> Array:
    stray = _stray(body, shape, slant)
    if np.hypot(*stray) < 0.7 or shape not in _NEXT_FACE:
        return body.top
    return np.asarray(body.top + stray / np.hypot(*stray) * _NEXT_FACE[shape] * body.size)


def doubt(body: Body, shape: Shape, slant: Array, pyramid: Pyramid) -> Problem | None:
    margin = pyramid.margin(body.x, body.y) / body.size
    covered = body.postures[Posture.COVERED] > 0.5
    if margin < 0.4 or (covered and margin < 0.8):
        return Problem.CUT_OFF
    if covered:
        return Problem.STACKED
    if body.postures[Posture.COCKED] > 0.5:
        return Problem.COCKED
    astray = np.hypot(*_stray(body, shape, slant)) > 0.45
    return Problem.VALUE if astray or body.wavering > _MOST_WAVERING else None
