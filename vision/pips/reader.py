"""Reads dice by their pips, and doubts whatever its independent checks do not agree on."""

from collections.abc import Sequence
from dataclasses import replace
from math import dist

import numpy as np

from vision import finder, lighting
from vision import model_format as fmt
from vision.arrays import Array
from vision.colour import given_the_light, light_is_neutral
from vision.faces import Expected
from vision.inspector import Inspector
from vision.kinds import COLOURS, Shape
from vision.pips import cubes, layout, placement
from vision.pips.classifier import Candidate
from vision.portraits import portrait
from vision.reading import Problem, SeenDie, Suspect

_MOST_LOOKS, _CLOSE_LOOKS = 4, 6
# No further look could change the verdict: after one look, and after more.
_PLAIN_AT_ONCE, _BEYOND_QUESTION = 0.998, 0.99
_SURE = 0.95
_SUSPICIOUS = 0.1  # the finder's score times the classifier's: too high to ignore
_HARDLY_CLUTTER = 200.0  # odds at which even a thing of quite another size may be a die
_SMALLEST_EDGE = 11  # pixels: below it, a six's pips run together


def _is_plain(candidate: Candidate) -> bool:
    return candidate.certainty > _BEYOND_QUESTION and candidate.odds > 2 * placement.SURE_ODDS


def _is_settled(candidate: Candidate) -> bool:
    flat, colour = candidate.postures[fmt.Posture.FLAT], candidate.colours.max()
    if len(candidate.glances) > 1:
        return bool(_is_plain(candidate) and flat > 0.7 and colour > 0.6)
    plain = (
        _is_plain(candidate)
        and candidate.certainty > _PLAIN_AT_ONCE
        and flat > 0.8
        and colour > 0.9
    )
    return bool(plain and candidate.well_framed and candidate.score > 0.5)


def _is_die(candidate: Candidate) -> bool:
    """Pips must be plain, or the finder must agree: clutter often passes for an emblem."""
    pipped = candidate.is_die - float(candidate.values[fmt.EMBLEM])
    plain = pipped > 0.5 and pipped * candidate.certainty**0.5 + candidate.score > 1.1
    return plain or _suspicion(candidate) > 0.5


def _suspicion(candidate: Candidate) -> float:
    """Clutter that fools both models seldom shows the same face from every angle."""
    return float(candidate.values[1:].max()) * candidate.score


def _spares_a_look(die: Candidate, x: float, y: float, size: float, score: float) -> bool:
    """Whether that place is this plain die again, or one of its pips."""
    if cubes.is_inside(x, y, size, die):
        return score < min(die.score, 0.4)
    return dist((x, y), (die.x, die.y)) < 0.4 * die.size and size < 1.6 * die.size


def _distinct(candidates: Sequence[Candidate]) -> list[Candidate]:
    places = np.array([(c.x, c.y, c.size, c.is_die + c.score) for c in candidates]).reshape(-1, 4)
    return [candidates[index] for index in finder.distinct(places)]


class PipReader:
    """Reads the six-sided dice with pips in one picture."""

    finder = "pips-finder"
    breadth = 1.42
    bears_a_numeral = False

    def __init__(self, inspector: Inspector, expected: Expected, closely: bool) -> None:
        self._inspector, self._expected, self._closely = inspector, expected, closely
        self._candidates: list[Candidate] = []
        self._faces: list[Candidate] = []  # the tops, and any sides that pass for tops
        self.dice: list[Candidate] = []

    def _wants_a_look(self, candidate: Candidate) -> bool:
        looks = len(candidate.glances)
        if candidate.is_die * candidate.score < _SUSPICIOUS / 2:
            return looks < 2 and candidate.score > 0.3
        if self._closely:
            return looks < _CLOSE_LOOKS
        return looks < _MOST_LOOKS and not _is_settled(candidate)

    def examine(self, places: Array) -> None:
        if not len(places):
            return
        plain = [each for each in self._candidates if _is_plain(each)]
        for place in places[finder.distinct(places)].tolist():
            if not any(_spares_a_look(die, *place) for die in plain):
                candidate = Candidate(*place)
                candidate.look(self._inspector)
                while self._wants_a_look(candidate):
                    candidate.look(self._inspector)
                self._candidates.append(candidate)
                if _is_plain(candidate):
                    plain.append(candidate)
        self._candidates = _distinct(self._candidates)
        likely = cubes.in_scale(self._candidates, list(filter(_is_plain, self._candidates)))
        self._faces = cubes.without_nested(list(filter(_is_die, likely)))
        self.dice = cubes.tops(self._faces)

    def suspects(self, size: float) -> list[Suspect]:
        likely = [each for each in self._candidates if _suspicion(each) > _SUSPICIOUS]
        return [
            (each.x, each.y, each.size)
            for each in likely
            if each not in self.dice
            and (not self.dice or 0.55 < each.size / size < 1.8 or each.odds > _HARDLY_CLUTTER)
            and not any(cubes.overlaps(die, each) for die in self.dice)
        ]

    def read(self, size: float, level: object = None) -> list[SeenDie]:
        if not self.dice:
            return []
        pyramid, known = self._inspector.pyramid, self._expected.sizes
        least, most = (0.75 * known[0], 1.3 * known[1]) if known else (size / 2.2, size * 2.2)
        light = light_is_neutral(pyramid), lighting.is_coloured(pyramid, self.dice)
        misplaced = placement.doubts(self.dice, self._faces, self._inspector)
        seen = (
            self._judged(die, doubt, max(least, _SMALLEST_EDGE) <= die.size < most, *light)
            for die, doubt in zip(self.dice, misplaced, strict=True)
        )
        return [die if die.sure and not self._closely else self._portrayed(die) for die in seen]

    def _measured(self, die: Candidate) -> layout.Measured:
        """A glint can spoil the layout from one angle, so a second is tried."""
        measured = layout.measure(die.glances[-1])
        if measured.pips == die.value:
            return measured
        if len(die.glances) > 1:
            return layout.measure(die.glances[-2])
        die.look(self._inspector)
        return layout.measure(die.glances[-1])

    def _judged(
        self, die: Candidate, doubt: Problem | None, sized: bool, neutral: bool, coloured: bool
    ) -> SeenDie:
        measured = self._measured(die)
        chances = given_the_light(die.colours, measured.lab, neutral)
        colour, colour_sure = self._expected.palette.name(chances, measured.lab, coloured)
        if not doubt and not (die.certainty > _SURE and measured.pips == die.value and sized):
            pale = COLOURS[die.colours.argmax()] == "white"
            doubt = Problem.GLARE if measured.washed_out > 0.2 and not pale else Problem.VALUE
        if not doubt and not colour_sure:
            doubt = Problem.COLOUR
        likeliest = tuple((np.argsort(-die.values[1:7]) + 1).tolist())
        return SeenDie(
            die.value, colour, die.x, die.y, die.size, doubt, measured.lab, likeliest=likeliest
        )

    def _portrayed(self, die: SeenDie) -> SeenDie:
        place = die.x, die.y, die.size
        picture = portrait(self._inspector.pyramid, Shape.PIPS, place, place[:2])
        return replace(die, portrait=picture)
