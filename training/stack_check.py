"""The stack check, which asks whether a die rests on another: its network, batches and loss."""

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from training.classifier import crop
from training.layers import convolutions
from training.scenes import TILE, Scenes
from vision import model_format as fmt
from vision.arrays import Array

BATCH = 128
EXAMPLE_SHAPE = (1, 3, fmt.CROP, fmt.CROP)
FREE_AXES = {0: "crops"}
_MAP_SIDE = fmt.CROP // 2
_LEAST_SHOWN = 4  # points of the map: with less of the lower die in view, there is nothing to learn


class Network(nn.Module):
    """A verdict alone is barely learnt. So, in training, it also outlines each die that it sees."""

    def __init__(self) -> None:
        super().__init__()
        self.features = nn.Sequential(
            convolutions(3, 16), convolutions(16, 32, 32), convolutions(32, 48, 48, 48)
        )
        self.verdict = nn.Sequential(
            convolutions(48, 64), nn.Flatten(), nn.Linear(64 * 9, 64), nn.ReLU(), nn.Linear(64, 1)
        )
        self.outlines = nn.Sequential(nn.Conv2d(48, 3 * 16, 1), nn.PixelShuffle(4), nn.Flatten())

    def forward(self, crops: Tensor) -> Tensor:
        features = self.features(crops)
        heads = (self.verdict, self.outlines) if self.training else (self.verdict,)
        return torch.cat([head(features) for head in heads], 1)


def _targets(scenes: Scenes, indices: Array, columns: Array, transforms: Array) -> Array:
    """The verdict, then maps of the die itself, the die below it and all dice."""
    points = np.vstack(
        [np.indices((_MAP_SIDE,) * 2)[::-1].reshape(2, -1) * 2 + 0.5, np.ones(_MAP_SIDE**2)]
    )
    x, y = np.clip(np.rint(transforms @ points / 2), 0, TILE - 1).astype(int).swapaxes(0, 1)
    owners = scenes.owners[indices[:, None], y, x]
    own = owners == columns[:, None]
    below = (owners == scenes.dice["rests_on"][indices, columns][:, None]) & ~own
    stacked = below.sum(1, keepdims=True) >= _LEAST_SHOWN
    return np.hstack([stacked, own, below, owners >= 0]).astype(np.float32)


def batch(scenes: Scenes, rng: Generator) -> tuple[Array, Array]:
    chosen = rng.integers(len(scenes.dice), size=BATCH)
    rows, columns = np.nonzero(scenes.dice["visible"][chosen] > 0.9)
    picks = rng.choice(len(rows), BATCH)
    indices, columns = chosen[rows[picks]], columns[picks]
    places = scenes.dice["place"][indices, columns]
    places[:, :2] += rng.normal(0, 0.04, (BATCH, 2)) * places[:, 2:]
    places[:, 2] *= fmt.STACK_VIEW * np.exp(rng.normal(0, 0.09, BATCH))
    transforms = fmt.crop_transforms(places, rng.uniform(0, 2 * np.pi, BATCH))
    coarse = places[:, 2] > rng.uniform(42, 70, BATCH)
    crops = np.stack(
        [crop(scenes, *each) for each in zip(indices, transforms, coarse, strict=True)]
    )
    recoloured = crops[..., rng.permutation(3)]
    return fmt.classifier_input(recoloured), _targets(scenes, indices, columns, transforms)


def loss(outputs: Tensor, targets: Tensor) -> Tensor:
    errors = functional.binary_cross_entropy_with_logits(outputs, targets, reduction="none")
    return errors[:, 0].mean() + 10 * errors[:, 1:].mean()
