"""The numeral model, which reads one face if it is upright: its network, batches and loss."""

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from training.layers import convolutions
from training.scenes import Scenes
from vision.arrays import Array
from vision.kinds import Shape
from vision.model_format import Posture, cut_crop
from vision.numerals import model_format as fmt

_UPRIGHT, _TURNED, _MIRRORED = 76, 32, 20
BATCH = _UPRIGHT + _TURNED + _MIRRORED
EXAMPLE_SHAPE = (1, 3, fmt.CROP, fmt.CROP)
FREE_AXES = {0: "crops"}
_SYMMETRIC = (0, 1, 8, 11, fmt.TENS[0])
# In a mirror, each of these still reads as itself, one way up or the other.
_SAME_IN_A_MIRROR = (*_SYMMETRIC, 3, 10, 13, 18, fmt.TENS[3], fmt.TENS[8])
_SWAPPED_IN_A_MIRROR = (2, 5, 12, 15, 20, fmt.TENS[5])
_TRAITS = fmt.TRAITS.stop - fmt.TRAITS.start


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.traits = nn.Sequential(
            convolutions(3, 16, stride=1),
            convolutions(16, 32, 32),
            convolutions(32, 80, 80),
            convolutions(80, 112),
            nn.Flatten(),
            nn.Linear(112 * 16, _TRAITS),
        )
        self.verdict = nn.Sequential(nn.ReLU(), nn.Linear(_TRAITS, fmt.TRAITS.start))

    def forward(self, crops: Tensor) -> Tensor:
        traits = self.traits(crops)
        return torch.cat([self.verdict(traits), traits], 1)


def _pick_faces(scenes: Scenes, rng: Generator) -> tuple[Array, Array]:
    chosen = rng.integers(len(scenes.dice), size=BATCH)
    dice = scenes.dice[chosen]
    sized = (dice["place"][..., 2] > 25) & (dice["place"][..., 2] < 115)
    rows, columns = np.nonzero(
        sized & (dice["shape"] > Shape.PIPS) & (dice["posture"] == Posture.FLAT)
    )
    picks = rng.choice(len(rows), BATCH, replace=len(rows) < BATCH)
    numerals = dice["numeral"][rows, columns]
    weights = ~np.isin(numerals, _SAME_IN_A_MIRROR) + 2.0 * np.isin(numerals, _SWAPPED_IN_A_MIRROR)
    picks[-_MIRRORED:] = rng.choice(len(rows), _MIRRORED, p=weights / weights.sum())
    return chosen[rows[picks]], dice[rows[picks], columns[picks]]


def _turns(dice: Array, rng: Generator) -> Array:
    """A reading tries every 30 degrees, and a d4 every 15, so one try is always nearly upright."""
    pointed, upright = dice["shape"] == Shape.D4, np.arange(BATCH) < _UPRIGHT
    away = np.where(rng.random(BATCH) < 0.3, rng.normal(180, 9, BATCH), rng.uniform(32, 328, BATCH))
    halved = np.isin(dice["numeral"], _SYMMETRIC) & (np.abs(away - 180) < 32)
    away = np.where(halved, rng.uniform(32, 148, BATCH) * rng.choice([-1, 1], BATCH), away)
    degrees = np.where(upright, rng.uniform(-19, 19, BATCH), away)
    # A mirrored numeral is most like a true one when it is upright or upside down.
    degrees[-_MIRRORED:] = rng.choice([0, 180], _MIRRORED) + rng.normal(0, 16, _MIRRORED)
    upright[-_MIRRORED:] = True
    on_d4 = np.where(upright, rng.uniform(-10, 10, BATCH), rng.uniform(22, 98, BATCH))
    # The face that looks most at the camera decides a d4's reading, so it is shown most.
    x, y = (dice["place"][:, :2] - dice["top"]).T
    broadest = np.rint((np.arctan2(-x, y) - dice["heading"]) / np.radians(120))
    faces = np.where(rng.random(BATCH) < 0.55, broadest, rng.integers(3, size=BATCH))
    degrees = np.where(pointed, on_d4 + 120 * faces, degrees)
    return np.asarray(dice["heading"] + np.radians(degrees))


def _recoloured(crops: Array, rng: Generator) -> Array:
    """No numeral depends on its colour, so each die serves as many."""
    mixers = np.eye(3, dtype=np.float32)[rng.random((BATCH, 3)).argsort(1)]
    greyness = (rng.random((BATCH, 1, 1)) < 0.12).astype(np.float32)
    mixers = (mixers * (1 - greyness) + greyness / 3) * np.exp(rng.normal(0, 0.2, (BATCH, 1, 3)))
    mixed = np.minimum(crops.reshape(BATCH, -1, 3) @ mixers.astype(np.float32), 255)
    return np.asarray(mixed * rng.choice([1, 1, 1, -1], (BATCH, 1, 1)).astype(np.float32)).reshape(
        crops.shape
    )


def batch(scenes: Scenes, rng: Generator) -> tuple[Array, Array]:
    indices, dice = _pick_faces(scenes, rng)
    places, turns, pointed = dice["place"].copy(), _turns(dice, rng), dice["shape"] == Shape.D4
    looseness = rng.choice([0.022, 0.05], (BATCH, 1)) * np.where(pointed, 0.7, 1)[:, None]
    tops = dice["top"] + rng.normal(0, looseness, (BATCH, 2)) * places[:, 2:]
    places[:, :2] += rng.normal(0, 0.018, (BATCH, 2)) * places[:, 2:]
    places[:, 2] *= np.exp(rng.normal(0, np.where(pointed, 0.05, 0.09)))
    transforms = fmt.face_transforms(dice["shape"], places, tops, turns)
    skew = np.eye(2) + rng.normal(0, 0.04, (BATCH, 2, 2))
    skewed = transforms[:, :, :2] @ skew
    transforms[:, :, 2] += (transforms[:, :, :2] - skewed).sum(2) * (fmt.CROP - 1) / 2
    transforms[:, :, :2] = skewed
    crops = np.stack(
        [
            cut_crop(scenes.pictures[i], t, 0, fmt.CROP)
            for i, t in zip(indices, transforms, strict=True)
        ]
    )
    crops[-_MIRRORED:] = crops[-_MIRRORED:, :, ::-1]
    # A d4's face that slopes away from the camera shows as a sliver, or not at all.
    depth = np.linalg.det(transforms[:, :, :2]) / (places[:, 2] / fmt.CROP) ** 2
    upright = (np.arange(BATCH) < _UPRIGHT) & (~pointed | (depth > 0.22))
    targets = np.stack([dice["numeral"], upright], 1).astype(np.int64)
    return fmt.face_input(_recoloured(crops, rng)), targets


def loss(outputs: Tensor, targets: Tensor) -> Tensor:
    numerals, upright = targets[:, 0], targets[:, 1].float()
    read = functional.cross_entropy(outputs[:, fmt.NUMERAL], numerals, reduction="none")
    turned = functional.binary_cross_entropy_with_logits(outputs[:, fmt.UPRIGHT], upright)
    return (read * upright).sum() / upright.sum() + 1.5 * turned
