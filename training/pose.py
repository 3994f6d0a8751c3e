"""The pose model, which gives a die's shape and its top face: network, batches and loss."""

import numpy as np
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from training.classifier import crop, pick_dice
from training.layers import convolutions
from training.recolouring import recoloured
from training.scenes import SIDE, Scenes
from vision import model_format as crops
from vision.arrays import Array
from vision.kinds import Shape
from vision.model_format import Posture
from vision.numerals import model_format as fmt

_DICE, _DECOYS = 104, 24
BATCH = _DICE + _DECOYS
EXAMPLE_SHAPE = (1, 3, crops.CROP, crops.CROP)
FREE_AXES = {0: "crops"}
_MIDDLE = (crops.CROP - 1) / 2


class Network(nn.Sequential):
    def __init__(self) -> None:
        super().__init__(
            convolutions(3, 16, 16),
            convolutions(16, 48, 48),
            convolutions(48, 80, 80),
            convolutions(80, 112),
            nn.Flatten(),
            nn.Linear(112 * 9, 192),
            nn.ReLU(),
            nn.Linear(192, fmt.POSE_OUTPUTS),
        )


def _decoy(scenes: Scenes, rng: Generator, index: int, die: Array) -> Array:
    """A place with no die of about its size: a gap, one face, a whole heap, clutter."""
    others = scenes.dice["place"][index]
    while True:
        kind, (x, y, size), angle = rng.random(), die["place"], rng.uniform(0, 2 * np.pi)
        if kind < 0.22:
            x, y = (x, y) + np.array([np.cos(angle), np.sin(angle)]) * size * rng.uniform(0.65, 1.1)
        elif kind < 0.38:
            x, y, size = *rng.normal((x, y), 0.3 * size), size * rng.uniform(0.2, 0.5)
        elif kind < 0.45:
            x, y, size = *rng.normal((x, y), 0.5 * size), size * rng.uniform(2, 3.5)
        elif kind < 0.93:
            x, y, size = scenes.spots[index, int(rng.random() ** 2 * scenes.spots.shape[1])]
        else:
            x, y, size = *rng.uniform(0, SIDE, 2), rng.uniform(15, 110)
        near = np.hypot(others[:, 0] - x, others[:, 1] - y) < 0.6 * others[:, 2]
        alike = (others[:, 2] < 1.8 * size) & (size < 1.8 * others[:, 2])
        if 9 < size < 130 and not (near & alike).any():
            return np.array([x, y, size])


def batch(scenes: Scenes, rng: Generator) -> tuple[Array, Array]:
    indices, dice = pick_dice(scenes, rng, BATCH)
    places, looseness = dice["place"][:_DICE].copy(), rng.choice([0.04, 0.11], (_DICE, 1))
    places[:, :2] += np.clip(rng.normal(0, looseness, (_DICE, 2)), -0.3, 0.3) * places[:, 2:]
    places[:, 2] *= np.exp(np.clip(rng.normal(0, looseness[:, 0] + 0.03), -0.35, 0.35))
    decoys = [_decoy(scenes, rng, indices[row], dice[row]) for row in range(_DICE, BATCH)]
    places, dice = np.vstack([places, decoys]), dice[:_DICE]
    turns = rng.uniform(0, 2 * np.pi, BATCH)
    transforms = crops.crop_transforms(places * (1, 1, fmt.POSE_VIEW), turns)
    stretch = np.exp(rng.normal(0, 0.025, BATCH))
    transforms[:, :, :2] *= np.stack([stretch * rng.choice([-1, 1], BATCH), 1 / stretch], 1)[
        :, None
    ]
    transforms[:, :, 2] = places[:, :2] - transforms[:, :, :2].sum(2) * _MIDDLE
    coarse = places[:, 2] > rng.uniform(36, 56, BATCH)
    cut = np.stack([crop(scenes, *each) for each in zip(indices, transforms, coarse, strict=True)])
    cut, true_colours = recoloured(cut, rng)

    targets, rows = np.zeros((BATCH, fmt.POSE_OUTPUTS), np.float32), np.arange(_DICE)
    targets[_DICE:, Shape.NO_DIE] = 1
    for head, field in ((fmt.SHAPE, "shape"), (fmt.POSTURE, "posture"), (fmt.COLOUR, "colour")):
        targets[rows, head.start + dice[field]] = 1
    to_sizes = np.linalg.inv(transforms[:_DICE, :, :2]) * fmt.POSE_VIEW / crops.FACE
    for head, points in ((fmt.CENTRE, dice["place"][:, :2]), (fmt.TOP, dice["top"])):
        targets[rows, head] = (to_sizes @ (points - places[:_DICE, :2])[..., None])[..., 0]
    targets[rows, fmt.LOG_SCALE] = np.log(dice["place"][:, 2] / places[:_DICE, 2])
    targets[~true_colours, fmt.COLOUR] = 0
    return crops.classifier_input(cut), targets


def loss(outputs: Tensor, targets: Tensor) -> Tensor:
    shape = functional.cross_entropy(outputs[:, fmt.SHAPE], targets[:, fmt.SHAPE])
    outputs, targets = outputs[:_DICE], targets[:_DICE]
    posture, colour = (
        functional.cross_entropy(outputs[:, head], targets[:, head])
        for head in (fmt.POSTURE, fmt.COLOUR)
    )
    errors = functional.smooth_l1_loss(outputs, targets, reduction="none", beta=0.01)
    flat = targets[:, fmt.POSTURE.start + Posture.FLAT]
    body = errors[:, fmt.CENTRE].sum(1).mean() + errors[:, fmt.LOG_SCALE].mean()
    top = (errors[:, fmt.TOP].sum(1) * flat).mean()
    return shape + 0.3 * posture + 0.15 * colour + 2.5 * body + 8 * top
