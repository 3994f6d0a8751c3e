"""The face network, which reads pips, numerals and Fate marks: its network, batches and loss."""

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from training.crops import crops, within
from training.labels import Role
from training.layers import Residual, convolution
from training.lottery import Lottery, legible_weight
from training.recolouring import recoloured
from training.scenes import Scenes
from vision.arrays import Array
from vision.kinds import Shape
from vision.reader import marks
from vision.reader.formats import Face, face_frames, face_input, rotations, turns_of

_NUMERALS, _PIPS, _OTHERS, _MIRRORED, _DECOYS = 98, 30, 16, 8, 8
_FACES = _NUMERALS + _PIPS + _OTHERS + _MIRRORED
_BATCH = _FACES + _DECOYS
EXAMPLE_SHAPE, FREE_AXES = (1, 3, Face.SIDE, Face.SIDE), {0: "crops"}
# The reader's first look, at any turn, has only to find which way up a numeral stands.
_UPRIGHT_SHARE, _CARE_IF_TURNED = 0.55, 0.5
# In a mirror, each of these still reads as itself, one way up or the other.
_SAME_IN_A_MIRROR = (0, 1, 3, 8, 10, 11, 13, 18, marks.TENS[0], marks.TENS[3], marks.TENS[8])


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.traits = nn.Sequential(
            convolution(3, 24, 2, kernel=5),
            convolution(24, 56, 2),
            Residual(56),
            convolution(56, 96, 2),
            Residual(96),
            convolution(96, 112, 2),
            nn.Flatten(),
        )
        self.numbers = nn.Sequential(
            nn.Linear(112 * 9, 192), nn.ReLU(), nn.Linear(192, Face.NUMBERS)
        )

    def forward(self, inputs: Tensor) -> Tensor:
        traits = self.traits(inputs)
        return torch.cat([self.numbers(traits), traits], 1)


class Batches:
    def __init__(self, scenes: Scenes) -> None:
        self._scenes, faces, sizes = scenes, scenes.dice["faces"], scenes.dice["place"][..., 2:]
        mark, facing, of_d4 = faces["mark"], faces["normal"][..., 2], faces["role"] == Role.D4_FACE
        fit = np.where(of_d4, facing > 0.27, (faces["role"] == Role.FACE) & (facing > 0.42))
        fit &= (sizes > 0) & (sizes < 150)
        # It is mostly asked about tops, but the other faces are more examples of the same numerals.
        asked = np.where(faces["top"], 1, np.where(of_d4, 0.1 + 1.2 * facing, facing**3 * 0.4))
        weights = fit * (faces["visible"] > 0.85) * asked * legible_weight(faces["legible"])
        numeral, pipped = mark < marks.SYMBOL, np.isin(mark, marks.PIPS)
        # Far more dice bear a 3 than a 13, but a d20 shows each as often.
        commonness = np.bincount(mark[fit], weights[fit], marks.COUNT) + 1
        numerals = weights * numeral * (commonness**-0.45).astype(np.float32)[mark]
        numerals[np.isin(mark, (6, 9))] *= 1.4
        self.lotteries = {
            Lottery(numerals): _NUMERALS,
            Lottery(weights * pipped): _PIPS,
            Lottery(weights * ~(numeral | pipped)): _OTHERS,
            Lottery(weights * numeral * ~of_d4): _MIRRORED,
            Lottery(fit * faces["top"] * np.where(faces["visible"] < 0.5, 3.0, 1)): _DECOYS,
        }

    def __call__(self, rng: Generator) -> tuple[Array, Array]:
        drawn = np.hstack([lottery.draw(rng, count) for lottery, count in self.lotteries.items()])
        indices, dice = drawn[0], self._scenes.dice[drawn[0], drawn[1]]
        faces, rows = dice["faces"][np.arange(_BATCH), drawn[2]], np.arange(_BATCH)
        of_d4, decoy = faces["role"] == Role.D4_FACE, rows >= _FACES
        mirrored = (rows >= _FACES - _MIRRORED) & ~decoy
        upright = (rng.random(_BATCH) < _UPRIGHT_SHARE) | of_d4
        looseness = np.where(upright & (rng.random(_BATCH) < 0.6), 0.5, 1)

        reaches = Face.REACH[dice["shape"]] * dice["place"][:, 2]
        scales = np.exp(rng.normal(0, 0.05 + 0.06 * looseness))
        normals = faces["normal"] + rng.normal(0, 0.05, (_BATCH, 3))
        normals[:, 2] = np.maximum(normals[:, 2], 0.27)
        normals /= np.linalg.norm(normals, axis=1, keepdims=True)
        frames = face_frames(normals, reaches * scales, np.zeros(_BATCH))
        skews = rng.choice([0.03, 0.03, 0.03, 0.08], (_BATCH, 1, 1))
        frames = frames @ (np.eye(2) + rng.normal(0, skews, (_BATCH, 2, 2)))
        frames[mirrored | (faces["mark"] > marks.SYMBOL) & (rows % 2 == 0), :, 0] *= -1
        away = np.where(upright, rng.normal(0, 0.16, _BATCH), rng.uniform(0, 2 * np.pi, _BATCH))
        frames = frames @ rotations(turns_of(frames, faces["down"]) - away)
        frames[of_d4, :, 1] *= np.exp(rng.normal(0, 0.14, (of_d4.sum(), 1)))  # it is seen aslant
        true_centres = faces["centre"] - Face.D4_RISE * faces["down"] * of_d4[:, None]
        slips = rng.normal(0, 0.11, (_BATCH, 2)) * looseness[:, None]
        centres = true_centres + slips * reaches[:, None] * normals[:, 2:] ** 0.5
        elsewhere = decoy & (faces["visible"] >= 0.5)
        spots = self._scenes.spots[indices, rng.integers(8, size=_BATCH)]
        centres[elsewhere] = spots[elsewhere, :2]
        frames[elsewhere] *= (spots[:, 2] / dice["place"][:, 2])[elsewhere, None, None]

        pictures = recoloured(crops(self._scenes, indices, centres, frames, Face.SIDE), rng)[0]
        negative = rng.random(_BATCH) < 0.12  # any ink may be on any body
        pictures[negative] = 255 - pictures[negative]

        targets, mark = np.zeros((_BATCH, Face.NUMBERS), np.float32), faces["mark"].copy()
        mark[mirrored & ~np.isin(mark, _SAME_IN_A_MIRROR)], mark[decoy] = (
            marks.MIRRORED,
            marks.NO_FACE,
        )
        targets[rows, mark] = np.where(upright | (rows >= _NUMERALS), 1, _CARE_IF_TURNED)
        targets[rows, Face.SHAPE.start + np.where(decoy, Shape.NO_DIE, dice["shape"])] = 1
        gaps = away[:, None] - np.arange(Face.TURNS) * 2 * np.pi / Face.TURNS
        bumps = np.exp(40 * (np.cos(gaps) - 1))
        targets[:_NUMERALS, Face.TURN] = (bumps / bumps.sum(1, keepdims=True))[:_NUMERALS]
        offsets = within(frames, (true_centres - centres)[:, None])[:, 0]
        targets[:, Face.CENTRE], targets[:, Face.LOG_SCALE] = offsets / Face.SIDE, -np.log(scales)
        return face_input(pictures), targets


def loss(outputs: Tensor, targets: Tensor) -> Tensor:
    mark, turn, shape = (
        functional.cross_entropy(outputs[:, head], targets[:, head])
        for head in (Face.MARK, Face.TURN, Face.SHAPE)
    )
    framing = slice(Face.CENTRE.start, Face.NUMBERS)
    slips = (outputs[:_FACES, framing] - targets[:_FACES, framing]).abs().mean(0)
    return mark + 0.5 * turn + 0.35 * shape + 3 * slips[:2].sum() + slips[2]


def errors(outputs: Tensor, targets: Tensor) -> Tensor:
    return 1 - (outputs[:, Face.MARK].softmax(1) * (targets[:, Face.MARK] > 0)).sum(1)


def scores(outputs: Tensor, targets: Tensor) -> dict[str, Tensor]:
    right = outputs[:, Face.MARK].argmax(1) == targets[:, Face.MARK].argmax(1)
    upright = targets[:_NUMERALS, Face.TURN.start] > 0.1
    return {
        "upright numerals right": right[:_NUMERALS][upright],
        "turned numerals right": right[:_NUMERALS][~upright],
        "pips right": right[_NUMERALS : _NUMERALS + _PIPS],
        "others right": right[_NUMERALS + _PIPS :],
    }
