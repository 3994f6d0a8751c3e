"""Turns what the networks saw into the clues by which each claim is judged."""

import math
from collections.abc import Sequence
from statistics import median

import cv2
import numpy as np

from vision.arrays import Array
from vision.kinds import RADIUS, Kind, Shape
from vision.reader import lighting, marks, settings
from vision.reader.bodies import places_of
from vision.reader.confidence import Claim, Clues, log_odds
from vision.reader.finder import Level, overlapping
from vision.reader.formats import Face
from vision.reader.pyramid import Pyramid
from vision.reader.study import Sight
from vision.reading import Suspect

_SUBPIXELS = 4  # bits
_TRACE = 0.02  # of a die's area
_HINT = 0.3  # a lower chance of being a die's body is noise
_TYPICAL_SIZE = 1 / 14  # of the long side, to judge by when no die was found


def _strength(sight: Sight) -> float:
    """Clutter may have a die's outline, but it seldom has a face that can be read too."""
    legible = 0.1 + 0.9 * sight.chance
    return sight.body.likeness * legible


def company_clues(sights: Sequence[Sight]) -> list[dict[str, float]]:
    """For each: how like the other dice it is, and what else claims its place."""
    if not sights:
        return []
    places = places_of(sight.body for sight in sights)
    gaps, overlap = np.abs(np.log(places[:, 2] / places[:, 2:3])), overlapping(places, places)
    colours = np.sqrt([sight.body.colours for sight in sights])
    twins = np.exp(-((gaps / 0.2) ** 2)) * (colours @ colours.T) * ~overlap
    own = np.array(list(map(_strength, sights)))
    others = own * (1 - np.eye(len(sights)))
    unlike = np.clip(gaps / math.log(settings.SAME_SIZE) - 1, 0, 1)
    clues = {
        "odd size": (unlike * others).sum(1) / (others.sum(1) + own + 0.1),
        "has a twin": (twins * others**3).max(1),
        "overlaps a die": (overlap * others * (1 - unlike)).max(1),
        "outdone": np.clip((overlap * others).sum(1) - own, 0, 1),
    }
    return [{name: float(each[row]) for name, each in clues.items()} for row in range(len(sights))]


def die_clues(sight: Sight, company: dict[str, float], colour: float, pyramid: Pyramid) -> Clues:
    body, verdict = sight.body, sight.verdict
    pipped = sight.kind is Kind.PIPS
    value = log_odds(sight.chance)
    top, fit = log_odds(sight.topness), math.log(sight.fit + 1e-3)
    no_face = log_odds(float(verdict.marks[marks.NO_FACE]))
    outside = min(max(1 - pyramid.margin(*sight.top) / (Face.REACH[body.shape] * body.size), 0), 2)
    beyond = min(max(RADIUS - pyramid.margin(body.x, body.y) / body.size, 0), 1.5)
    clues = {
        Claim.IS_A_DIE: {
            "finder": log_odds(body.score),
            "pose": log_odds(body.is_die),
            "no face": no_face if outside < 0.5 else 0,
            "mark": log_odds(float(verdict.marks[: marks.NO_FACE].max())),
            "fit": fit,
            "pips": float(pipped),
            "at the edge": beyond,
            **company,
        },
        Claim.WHOLE: {"top at the edge": float(outside), "at the edge": beyond, "no face": no_face},
        Claim.ALONE: {"stacked": body.stacked, "beneath": math.log(body.beneath + 0.01)},
        Claim.FLAT: {"cocked": body.cocked, "fit": fit},
        Claim.TOP: {
            "top": top,
            "only if upright": max(top - log_odds(sight.topness_at_any_turn), 0),
            "fit": fit,
        },
        Claim.VALUE: {
            "value": value,
            "mark": log_odds(float(verdict.marks.max())),
            "weakest look": log_odds(verdict.weakest_look),
            "agreement": math.log(verdict.agreement + 1e-4),
            "pips": float(pipped),
            "d4": float(body.shape is Shape.D4),
        },
    }
    # The colour of any other die decides nothing, so it is only a guess.
    return clues | ({Claim.COLOUR: {"colour": log_odds(colour)}} if pipped else {})


def _leftovers(level: Level, sights: Sequence[Sight]) -> Array:
    """A map of what looks like a die's body, and is no part of these."""
    free = np.ones(level.body.shape, np.uint8)
    for x, y, size, _ in (sight.body.place for sight in sights):
        centre = [round(((each + 0.5) / level.cell - 0.5) * 2**_SUBPIXELS) for each in (x, y)]
        cv2.circle(
            free, centre, round(RADIUS * size / level.cell * 2**_SUBPIXELS), 0, -1, 8, _SUBPIXELS
        )
    return np.asarray(level.body * free)


def _veil_clues(level: Level, dice: Array, size: float, pyramid: Pyramid) -> dict[str, float]:
    """The finder takes black felt and white paper for veils too, so the pixels must agree."""

    def extent(veil: Array) -> float:
        return math.log1p(20 * min(float((veil**2).sum()) * (level.cell / size) ** 2, 4))

    return {
        "glare": extent(level.veil * lighting.burnt(pyramid, level.veil.shape, dice)),
        "bands": extent(level.veil) * lighting.is_banded(pyramid),
        "dark": float(lighting.is_dark(pyramid)),
    }


def picture_clues(
    sights: Sequence[Sight], levels: Sequence[Level], pyramid: Pyramid
) -> tuple[Clues, Suspect | None]:
    """The clues about what these dice leave unexplained, and the most die-like place in it."""
    size = median([each.body.size for each in sights] or [pyramid.long_side * _TYPICAL_SIZE])
    level = min(levels, key=lambda each: each.misfit(size))
    leftovers, span = _leftovers(level, sights), int(size / level.cell) | 1
    # Only what would fit in one die counts, since a tray's rim can look a little like a long one.
    filled = cv2.blur(leftovers**2, (span, span), borderType=cv2.BORDER_CONSTANT)
    _, share, _, point = cv2.minMaxLoc(filled)
    x, y = ((each + 0.5) * level.cell - 0.5 for each in point)
    best = float(max(each.candidates[:, 3].max(initial=0) for each in levels))
    places = places_of(sight.body for sight in sights)
    found = {
        "leftover": math.log(share + _TRACE),
        "plainest leftover": log_odds(float(leftovers.max(initial=_HINT))),
        "a mark, but no die": 0 if sights else max(best - settings.FAINTEST, 0),
    }
    clues = {Claim.ALL_FOUND: found, Claim.CLEAR: _veil_clues(level, places, size, pyramid)}
    return clues, (x, y, size) if share > _TRACE else None
