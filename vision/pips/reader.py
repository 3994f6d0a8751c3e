"""Reads a picture of pipped dice, and doubts whatever its independent checks do not agree on."""

from collections.abc import Sequence
from dataclasses import replace
from math import dist
from statistics import median

import numpy as np

from vision.arrays import Array
from vision.kinds import Shape
from vision.pips import face, finder, hands, leftovers, placement
from vision.pips import model_format as fmt
from vision.pips.classifier import Candidate
from vision.pips.colour import Palette, given_the_light, light_is_neutral
from vision.portraits import portrait
from vision.pyramid import Pyramid
from vision.reading import MOST_DICE, Problem, Reading, SeenDie

_MOST_LOOKS = 6
_BEYOND_QUESTION = 0.995  # no further look could change the verdict
_SURE = 0.9
_SUSPICIOUS = 0.08  # the finder's score times the classifier's: too high to ignore
_SMALLEST_EDGE = 11  # pixels: below it, a six's pips run together
_TYPICAL_EDGE = 1 / 12  # of the long side, to judge by when no die was found


def _unsettled(candidate: Candidate) -> bool:
    if candidate.is_die < 0.02:
        return len(candidate.glances) < 2 and candidate.score > 0.3
    if len(candidate.glances) < 2:
        return True
    flat, colour = candidate.postures[fmt.Posture.FLAT], candidate.colours.max()
    settled = candidate.values[candidate.value] > _BEYOND_QUESTION and flat > 0.7 and colour > 0.6
    return not settled and len(candidate.glances) < _MOST_LOOKS


def _distinct(candidates: Sequence[Candidate]) -> list[Candidate]:
    places = np.array([(c.x, c.y, c.size, c.is_die + c.score) for c in candidates]).reshape(-1, 4)
    return [candidates[index] for index in finder.distinct(places)]


def _examine(
    pyramid: Pyramid, places: Array, known: list[Candidate], looks: int
) -> list[Candidate]:
    fresh = [Candidate(*places[index].tolist()) for index in finder.distinct(places)]
    for candidate in fresh:
        candidate.look(pyramid)
    candidates = _distinct(known + fresh)
    for candidate in candidates:
        while _unsettled(candidate) or (candidate.is_die > 0.02 and len(candidate.glances) < looks):
            candidate.look(pyramid)
    return _distinct(candidates)


def _weight(candidate: Candidate) -> float:
    return float(candidate.values[candidate.value]) + candidate.score


def _without_nested(candidates: list[Candidate]) -> list[Candidate]:
    """Dice in a square tray look like pips on a face, and a large pip like a small die."""
    kept = list(candidates)
    for outer in sorted(candidates, key=lambda candidate: -candidate.size):
        inside = [
            inner
            for inner in kept
            if inner.size < 0.6 * outer.size
            and dist((inner.x, inner.y), (outer.x, outer.y)) < 0.62 * outer.size
        ]
        if inside:
            losers = inside if _weight(outer) > max(map(_weight, inside)) else [outer]
            kept = [each for each in kept if not any(each is loser for loser in losers)]
    return kept


def _is_die(candidate: Candidate) -> bool:
    """Pips must be plain, or the finder must agree: clutter often passes for an emblem."""
    pipped = float(candidate.values[1:7].sum())
    return (
        pipped > 0.5 and pipped + candidate.score > 1.1
    ) or candidate.is_die * candidate.score > 0.5


def _judge(
    die: Candidate, doubt: Problem | None, odd_size: bool, palette: Palette, neutral: bool
) -> SeenDie:
    measured = face.measure(die.glances[-1])
    if measured.pips != die.value:
        measured = face.measure(die.glances[max(len(die.glances) - 2, 0)])
    chances = given_the_light(die.colours, measured.lab, neutral)
    colour, colour_sure = palette.name(chances, measured.lab)
    value_sure = die.values[die.value] > _SURE and measured.pips == die.value
    if not doubt and not (value_sure and die.size >= _SMALLEST_EDGE and not odd_size):
        pale = fmt.COLOURS[die.colours.argmax()] == "white"
        doubt = Problem.GLARE if measured.washed_out > 0.2 and not pale else Problem.VALUE
    if not doubt and not colour_sure:
        doubt = Problem.COLOUR
    likeliest = tuple((np.argsort(-die.values[1:7]) + 1).tolist())
    return SeenDie(
        die.value, colour, die.x, die.y, die.size, doubt, measured.lab, likeliest=likeliest
    )


def _portrayed(die: SeenDie, pyramid: Pyramid) -> SeenDie:
    place = die.x, die.y, die.size
    return replace(die, portrait=portrait(pyramid, Shape.PIPS, place, place[:2]))


def _judged(
    dice: list[Candidate],
    pyramid: Pyramid,
    palette: Palette | None,
    edges: tuple[float, float],
    closely: bool,
) -> tuple[SeenDie, ...]:
    neutral = light_is_neutral(pyramid)
    seen = (
        _judge(die, doubt, not edges[0] < die.size < edges[1], palette or Palette(), neutral)
        for die, doubt in zip(dice, placement.doubts(dice, pyramid), strict=True)
    )
    return tuple(die if die.sure and not closely else _portrayed(die, pyramid) for die in seen)


def read_pips_at(pyramid: Pyramid, places: Array, palette: Palette | None) -> tuple[SeenDie, ...]:
    """Dice that another finder has found, as rows of x, y, size and score."""
    dice = _without_nested(list(filter(_is_die, _examine(pyramid, places, [], 1))))
    size = median(die.size for die in dice) if dice else 0
    return _judged(dice, pyramid, palette, (size / 2, size * 2), closely=False)


def read_pips(
    picture: Array,
    palette: Palette | None = None,
    sizes: tuple[float, float] | None = None,
    *,
    closely: bool = False,
) -> Reading:
    """`sizes` bounds a die's edge in pixels, where that is known. `closely` takes more looks."""
    pyramid, looks = Pyramid(picture), _MOST_LOOKS if closely else 1
    levels = [finder.search(pyramid, width) for width in finder.LEVELS]
    places = np.vstack([level.candidates for level in levels])
    if sizes:  # a square tray with dice in it can pass for one huge die
        places = places[places[:, 2] < 3 * sizes[1]]
    candidates = _examine(pyramid, places, [], looks)
    dice = _without_nested(list(filter(_is_die, candidates)))

    typical = sum(sizes) / 2 if sizes else max(picture.shape) * _TYPICAL_EDGE
    size = median(die.size for die in dice) if dice else typical
    level = min(levels, key=lambda each: each.suits(size))
    if unread := leftovers.die_like(level, dice, size):
        places = np.array([(x, y, size, 0.25) for x, y in unread])
        candidates = _examine(pyramid, places, candidates, looks)
        dice = _without_nested(list(filter(_is_die, candidates)))
        unread = leftovers.die_like(level, dice, size)
    suspects = [(x, y, size) for x, y in unread] + [
        (each.x, each.y, each.size)
        for each in _without_nested([c for c in candidates if c.is_die * c.score > _SUSPICIOUS])
        if not _is_die(each)
        and (not dice or 0.55 < each.size / size < 1.8)
        and not any(leftovers.is_side_of(die, each) for die in dice)
    ]

    edges = (0.75 * sizes[0], 1.3 * sizes[1]) if sizes else (size / 2, size * 2)
    dice.sort(key=lambda die: (die.x, die.y))
    troubles = {
        Problem.DARK: leftovers.is_dark(pyramid),
        Problem.HAND: hands.find_hand(pyramid, levels) is not None,
        Problem.TOO_MANY: len(dice) > MOST_DICE,
        Problem.GLARE: leftovers.shows_glare(pyramid, dice, size),
        Problem.UNEXPLAINED: bool(suspects),
    }
    found = frozenset(problem for problem, present in troubles.items() if present)
    return Reading(_judged(dice, pyramid, palette, edges, closely), found, tuple(suspects))
