"""Reads the numeral on a die's top face, by turning it until it is upright."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vision import network
from vision.arrays import Array
from vision.kinds import Kind, Shape
from vision.numerals import model_format as fmt
from vision.pips.model_format import cut_crop
from vision.pyramid import Pyramid

TURNS = 12  # in one round
_ALL_ROUND = np.arange(TURNS)
# Once a numeral is plain, only these turns can show another: a wider one, or a 9 for a 6.
_UPRIGHT_OR_INVERTED = np.array([-1, 0, TURNS // 2 - 1, TURNS // 2])
_LARGEST_SAMPLED = 90  # beyond this size, a halved picture is sampled
_SURE, _LIKELY = 0.93, 0.85
# Each round's offset and zoom. The second sees a numeral too large for the first. The rest are
# for a face in doubt.
_ROUNDS = (0, 0.97), (0.5, 1.14), (0.25, 1.05), (0.75, 0.9)
# Zoom and rise, for a numeral that fills its face, is ringed by ornament or stands above an emblem.
# These improve a guess, and never make it sure.
_FRAMINGS = (1.35, 0), (0.7, 0), (0.65, 0.32)


@dataclass(frozen=True)
class Face:
    pyramid: Pyramid
    shape: Shape
    place: tuple[float, float, float]  # the body's x, y and size
    top: Array

    def outputs(
        self, offset: float = 0.0, zoom: float = 1.0, rise: float = 0.0, steps: Array = _ALL_ROUND
    ) -> Array:
        """One round of turns. `offset` is a share of the step between them."""
        turns = (steps + offset) * 2 * np.pi / TURNS
        places = np.tile(np.multiply(self.place, (1, 1, zoom)), (len(steps), 1))
        tops = self.top + rise * self.place[2] * np.stack([np.sin(turns), -np.cos(turns)], 1)
        transforms = fmt.face_transforms(np.full(len(steps), self.shape), places, tops, turns)
        halvings = max(math.ceil(math.log2(self.place[2] / _LARGEST_SAMPLED)), 0)
        picture = self.pyramid.level(halvings)
        crops = np.stack([cut_crop(picture, cut, halvings, fmt.CROP) for cut in transforms])
        return network.run("numerals-face", fmt.face_input(crops))

    def is_legible(self) -> bool:
        return _is_plain([_weighed(self.outputs(), self.shape.kind)])

    def read(self, closely: bool) -> tuple[tuple[int, ...], bool]:
        """The values, likeliest first, and whether the first is sure."""
        kind, pointed = self.shape.kind, self.shape is Shape.D4
        first, steps = self.outputs(*_ROUNDS[0]), _ALL_ROUND
        if not (pointed or closely) and _is_plain([_weighed(first, kind)]):
            steps = first[:, fmt.UPRIGHT].argmax() + _UPRIGHT_OR_INVERTED
        rounds = [first, self.outputs(*_ROUNDS[1], steps=steps)]
        if pointed or closely or not _is_plain([_weighed(each, kind) for each in rounds]):
            rounds += [self.outputs(*each) for each in _ROUNDS[2:]]
        # Each face of a d4 bears its value, so all that are upright count alike.
        verdicts = (
            [_weighed(np.vstack(rounds), kind, 2)]
            if pointed
            else [_weighed(each, kind) for each in rounds]
        )
        chances = np.mean([chances for chances, _ in verdicts], 0)
        if not pointed and chances[1:].max() < _LIKELY:
            framed = (_weighed(self.outputs(0, *each), kind) for each in _FRAMINGS)
            chances += sum(verdict[0] for verdict in framed if _is_plain([verdict]))
        return tuple((np.argsort(-chances[1:]) + 1).tolist()), _is_plain(verdicts)


def _is_plain(verdicts: Sequence[tuple[Array, float]]) -> bool:
    chances, upright = (np.mean(each, 0) for each in zip(*verdicts, strict=True))
    return bool(chances[1:].max() > _SURE and upright > _SURE)


def _weighed(outputs: Array, kind: Kind, most_logit: float = np.inf) -> tuple[Array, float]:
    """The chance of each value, with anything else as 0, and that any turn is upright."""
    chances, upright = network.softmax(outputs[:, fmt.NUMERAL]), outputs[:, fmt.UPRIGHT]
    if kind is Kind.D10:
        chances[:, 10] += chances[:, 0]
    elif kind in (Kind.D6, Kind.D8):  # with no 9 to confuse it with, a 6 often bears no mark
        chances[:, 6] += chances[:, 9]
    values = network.softmax(np.minimum(upright, most_logit)) @ chances[:, 1 : kind.sides + 1]
    return np.r_[1 - values.sum(), values], float(network.sigmoid(upright).max())
