"""Reads the numeral on a die's top face, by turning it until it is upright."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from vision.arrays import Array
from vision.inspector import Inspector
from vision.kinds import READABLE, Kind, Shape
from vision.model_format import cut_crop
from vision.networks import sigmoid, softmax
from vision.numerals import model_format as fmt
from vision.pyramid import halvings_to_fit

TURNS = 12  # in one round
_ALL_ROUND = np.arange(TURNS)
# Once a numeral is plain, only these turns can show another: a wider one, or a 9 for a 6.
_UPRIGHT_OR_INVERTED = np.array([-1, 0, TURNS // 2 - 1, TURNS // 2])
SECOND_MODEL = "numerals-second-face"
_LARGEST_SAMPLED = 90  # beyond this size, a halved picture is sampled
_SURE, _LIKELY = 0.93, 0.85
_TRACE_OF_A_ONE = 0.01  # a 1 with a long flag passes for a 7, but a true 7 leaves no such trace
# Each round's offset and zoom. The second sees a numeral too large for the first. The rest are
# for a face in doubt.
_ROUNDS = (0, 0.97), (0.5, 1.14), (0.25, 1.05), (0.75, 0.9)
# Zoom and rise, for a numeral that fills its face, is ringed by ornament or stands above an emblem.
# These improve a guess, and never make it sure.
_FRAMINGS = (1.35, 0), (0.7, 0), (0.65, 0.32)


@dataclass(frozen=True)
class Evidence:
    """The chance of each numeral that the model knows, and that any turn showed it upright."""

    numerals: Array
    upright: float

    @classmethod
    def of(cls, outputs: Array, most_logit: float = np.inf) -> "Evidence":
        upright = outputs[:, fmt.UPRIGHT]
        weights = softmax(np.minimum(upright, most_logit))
        return cls(weights @ softmax(outputs[:, fmt.NUMERAL]), float(sigmoid(upright.max())))

    @classmethod
    def pooled(cls, rounds: Sequence["Evidence"]) -> "Evidence":
        numerals = np.mean([each.numerals for each in rounds], 0)
        return cls(numerals, sum(each.upright for each in rounds) / len(rounds))

    def chances(self, kind: Kind) -> Array:
        """Of each of that kind's values. What is left over is of numerals that it does not bear."""
        if kind is Kind.TENS:
            return self.numerals[fmt.TENS]
        chances = self.numerals[1 : kind.sides + 1].copy()
        if kind is Kind.D10:
            chances[10 - 1] += self.numerals[0]
        elif kind in (Kind.D6, Kind.D8):  # with no 9 to confuse it with, a 6 often bears no mark
            chances[6 - 1] += self.numerals[9]
        return chances

    def is_plain(self, *kinds: Kind) -> bool:
        return self.upright > _SURE and any(self.chances(kind).max() > _SURE for kind in kinds)


@dataclass(frozen=True)
class Numeral:
    """Whatever the top face of one die bears."""

    inspector: Inspector
    shape: Shape
    place: tuple[float, float, float]  # the body's x, y and size
    top: Array
    flipped: bool = False  # it is looked at in a mirror
    model: str = "numerals-face"

    def outputs(
        self, offset: float = 0.0, zoom: float = 1.0, rise: float = 0.0, steps: Array = _ALL_ROUND
    ) -> Array:
        """One round of turns. `offset` is a share of the step between them."""
        turns = (steps + offset) * 2 * np.pi / TURNS
        places = np.tile(np.multiply(self.place, (1, 1, zoom)), (len(steps), 1))
        tops = self.top + rise * self.place[2] * np.stack([np.sin(turns), -np.cos(turns)], 1)
        transforms = fmt.face_transforms(np.full(len(steps), self.shape), places, tops, turns)
        halvings = halvings_to_fit(self.place[2], _LARGEST_SAMPLED)
        picture = self.inspector.pyramid.level(halvings)
        crops = np.stack([cut_crop(picture, cut, halvings, fmt.CROP) for cut in transforms])
        shown = crops[:, :, ::-1] if self.flipped else crops
        return self.inspector.networks.run(self.model, fmt.face_input(shown))

    @cached_property
    def _first_round(self) -> Array:
        return self.outputs(*_ROUNDS[0])

    @cached_property
    def _first_evidence(self) -> Evidence:
        return Evidence.of(self._first_round)

    @cached_property
    def in_a_mirror(self) -> "Numeral":
        return replace(self, flipped=not self.flipped)

    def is_legible(self) -> bool:
        return self._first_evidence.is_plain(*readable(self.shape))

    def is_foreign(self) -> bool:
        """Whether it is plainly a numeral that no die of this shape bears."""
        return self._first_evidence.is_plain(Kind.D20, Kind.TENS) and not self.is_legible()

    def is_mirrored(self) -> bool:
        """Whether it is plain only in a mirror, and to both models."""
        if self._first_evidence.upright > 0.5 or not self.in_a_mirror.is_legible():
            return False
        return replace(self.in_a_mirror, model=SECOND_MODEL).is_legible()

    def read(self, closely: bool) -> Evidence:
        pointed, steps = self.shape is Shape.D4, _ALL_ROUND
        if not (pointed or closely) and self.is_legible():
            steps = self._first_round[:, fmt.UPRIGHT].argmax() + _UPRIGHT_OR_INVERTED
        rounds = [self._first_round, self.outputs(*_ROUNDS[1], steps=steps)]
        evidence = Evidence.pooled(list(map(Evidence.of, rounds)))
        if not (pointed or closely) and evidence.is_plain(*readable(self.shape)):
            return evidence
        rounds += [self.outputs(*each) for each in _ROUNDS[2:]]
        if pointed:  # each face of a d4 bears its value, so all that are upright count alike
            return Evidence.of(np.vstack(rounds), most_logit=2)
        return Evidence.pooled(list(map(Evidence.of, rounds)))

    def verdict(self, evidence: Evidence, kind: Kind) -> tuple[tuple[int, ...], bool]:
        """Every value of that kind, the likeliest first, and whether that one is sure.

        A face in doubt goes to a second model, which learned from other scenes.
        """
        chances, sure = evidence.chances(kind), evidence.is_plain(kind)
        if not sure and kind is not Kind.TENS:
            second = replace(self, model=SECOND_MODEL)
            opinion = second.read(closely=False)
            agreed = chances[opinion.chances(kind).argmax()] > _LIKELY
            sure = bool(agreed and evidence.upright > _LIKELY and opinion.is_plain(kind))
            chances = (chances * evidence.upright + opinion.chances(kind)) / (evidence.upright + 1)
            if self.shape is not Shape.D4 and not sure and chances.max() < _LIKELY:
                framed = (Evidence.of(second.outputs(0, *each)) for each in _FRAMINGS)
                chances += sum(each.chances(kind) for each in framed if each.is_plain(kind))
        likeliest = tuple(kind.values[index] for index in np.argsort(-chances))
        may_be_one = likeliest[0] == 7 and evidence.numerals[1] > _TRACE_OF_A_ONE
        return likeliest, sure and not may_be_one


def readable(shape: Shape) -> tuple[Kind, ...]:
    return tuple(kind for kind in shape.kinds if kind in READABLE)
