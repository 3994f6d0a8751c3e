"""Turns the faces that were seen into cubes: one die for each, with its top face."""

from collections.abc import Sequence
from math import dist, hypot
from statistics import median_low

import numpy as np

from vision.pips.classifier import Candidate

_SHOWS_SIDES = 0.4  # a steepness
_SAME_CUBE = 0.55  # in edges: the middles of two cubes are never so near
_FAINT = 0.6  # a finder's score
_SIZE_RANGE = 2.4
_UPRIGHT_BONUS = 0.25


def _weight(candidate: Candidate) -> float:
    return candidate.is_die * candidate.certainty + candidate.score


def is_inside(x: float, y: float, size: float, outer: Candidate) -> bool:
    return size < 0.6 * outer.size and dist((x, y), (outer.x, outer.y)) < 0.62 * outer.size


def without_nested(candidates: Sequence[Candidate]) -> list[Candidate]:
    """Dice in a square tray look like pips on a face, and a large pip like a small die."""
    kept = list(candidates)
    for outer in sorted(candidates, key=lambda candidate: -candidate.size):
        if inside := [each for each in kept if is_inside(each.x, each.y, each.size, outer)]:
            losers = inside if _weight(outer) > max(map(_weight, inside)) else [outer]
            kept = [each for each in kept if each not in losers]
    return kept


def in_scale(candidates: Sequence[Candidate], plain: Sequence[Candidate]) -> list[Candidate]:
    """Once a few dice are plain, a thing of quite another size is a tray, a chair or a crumb."""
    if len(plain) < 2:
        return list(candidates)
    size = median_low(die.size for die in plain)
    return [each for each in candidates if 1 / _SIZE_RANGE < each.size / size < _SIZE_RANGE]


def stands_upright(die: Candidate) -> bool:
    """Whether its foot is below its top in the picture, as in a photo taken from a seat."""
    return bool(die.lean[1] > 0.5 * die.steepness * die.size)


def is_on_side_of(die: Candidate, other: Candidate) -> bool:
    """Whether `other` lies where the die's own side shows, whose pips can pass for a die."""
    foot, place = (die.x + die.lean[0], die.y + die.lean[1]), (other.x, other.y)
    return min(dist(die.middle, place), 1.2 * dist(foot, place)) < 0.72 * die.size


def overlaps(die: Candidate, other: Candidate) -> bool:
    """Whether `other` is a part of the die, or something that the die lies in."""
    return is_on_side_of(die, other) or is_inside(die.x, die.y, die.size, other)


def _share_a_cube(top: Candidate, other: Candidate) -> bool:
    if top.steepness < _SHOWS_SIDES or not is_on_side_of(top, other):
        return False
    # A die that lies on or before another leans the same way. Two faces of one cube do not.
    alike = dist(top.lean / top.size, other.lean / other.size) < 0.6 * top.steepness
    near = dist(top.middle, other.middle) < _SAME_CUBE * top.size
    return not alike or (near and other.score < 0.5)


def _claim_to_be_top(face: Candidate) -> float:
    bonus = _UPRIGHT_BONUS if stands_upright(face) else 0
    return face.is_die * (face.score + bonus)


def _lean_against_the_rest(faces: Sequence[Candidate]) -> list[Candidate]:
    """In a slanted photo of several dice, faint faces that lean another way are sides or print."""
    leans = [face.lean / face.size for face in faces if face.score > _FAINT]
    if len(leans) < 4 or hypot(*(usual := np.median(leans, axis=0))) < _SHOWS_SIDES:
        return []
    faint = (face for face in faces if face.score <= _FAINT)
    return [face for face in faint if (face.lean / face.size) @ usual < 0.4 * (usual @ usual)]


def tops(faces: Sequence[Candidate]) -> list[Candidate]:
    """Of the faces that one cube shows, the likeliest to be its top."""
    kept: list[Candidate] = []
    contrary = _lean_against_the_rest(faces)
    for face in sorted(faces, key=_claim_to_be_top, reverse=True):
        if face not in contrary and not any(_share_a_cube(top, face) for top in kept):
            kept.append(face)
    return kept


def has_rival(top: Candidate, faces: Sequence[Candidate]) -> bool:
    """Whether another face of its cube could nearly as well be the top."""
    enough = 0.7 * _claim_to_be_top(top)
    return any(
        face is not top and _share_a_cube(top, face) and _claim_to_be_top(face) > enough
        for face in faces
    )
