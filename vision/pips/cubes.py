"""Turns the faces that were seen into cubes: one die for each, with its top face."""

from collections.abc import Sequence
from math import dist

from vision.pips.classifier import Candidate

_SHOWS_SIDES = 0.4  # a steepness
_SAME_CUBE = 0.55  # in edges: the middles of two cubes are never so near
_UPRIGHT_BONUS = 0.25


def _weight(candidate: Candidate) -> float:
    return candidate.certainty + candidate.score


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


def stands_upright(die: Candidate) -> bool:
    """Whether its foot is below its top in the picture, as in a photo taken from a seat."""
    return bool(die.lean[1] > 0.5 * die.steepness * die.size)


def is_on_side_of(die: Candidate, other: Candidate) -> bool:
    """Whether `other` lies where the die's own side shows, whose pips can pass for a die."""
    return dist(die.middle, (other.x, other.y)) < 0.72 * die.size


def _share_a_cube(top: Candidate, other: Candidate) -> bool:
    if top.steepness < _SHOWS_SIDES or not is_on_side_of(top, other):
        return False
    # A die that lies on or behind another leans the same way. Two faces of one cube do not.
    alike = top.lean @ other.lean > 0.7 * top.steepness * top.size * other.steepness * other.size
    near = dist(top.middle, other.middle) < _SAME_CUBE * top.size
    return near and not (alike and other.score > 0.5)


def claim_to_be_top(face: Candidate) -> float:
    bonus = _UPRIGHT_BONUS if stands_upright(face) else 0
    return face.is_die * (face.score + bonus)


def tops(faces: Sequence[Candidate]) -> list[Candidate]:
    """Of the faces that one cube shows, the likeliest to be its top."""
    kept: list[Candidate] = []
    for face in sorted(faces, key=claim_to_be_top, reverse=True):
        if not any(_share_a_cube(top, face) for top in kept):
            kept.append(face)
    return kept


def has_rival(top: Candidate, faces: Sequence[Candidate]) -> bool:
    """Whether another face of its cube could nearly as well be the top."""
    enough = 0.7 * claim_to_be_top(top)
    return any(
        face is not top and _share_a_cube(top, face) and claim_to_be_top(face) > enough
        for face in faces
    )
