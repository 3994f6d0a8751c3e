"""The finder: its network, its batches and its loss."""

from functools import cache

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from training.layers import convolutions
from training.recolouring import recoloured
from training.scenes import CELLS, SIDE, TILE, Scenes
from vision import model_format as fmt
from vision.arrays import Array

BATCH = 32
EXAMPLE_SHAPE = (1, 3, TILE, TILE)
FREE_AXES = {2: "height", 3: "width"}
_WEIGHT, _JUDGED = fmt.FINDER_MAPS, fmt.FINDER_MAPS + 1  # two more maps, for the loss alone


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(convolutions(3, 16), convolutions(16, 16))
        self.middle = convolutions(16, 32, 32)
        self.coarse = convolutions(32, 64, 64, 64)
        self.from_coarse, self.from_middle = nn.Conv2d(64, 32, 1), nn.Conv2d(32, 16, 1)
        self.merge_middle = convolutions(32, 32, stride=1)
        self.merge_fine = convolutions(16, 16, stride=1)
        self.maps = nn.Conv2d(16, fmt.FINDER_MAPS, 1)
        self.maps.bias.data[[fmt.CENTRE, fmt.HAND]] = -4.0

    def forward(self, pictures: Tensor) -> Tensor:
        fine = self.fine(pictures)
        middle = self.middle(fine)
        coarse = functional.interpolate(self.from_coarse(self.coarse(middle)), scale_factor=2)
        middle = self.from_middle(self.merge_middle(middle + coarse))
        return self.maps(self.merge_fine(fine + functional.interpolate(middle, scale_factor=2)))


def _targets(dice: Array, masks: Array) -> Array:
    maps = np.zeros((fmt.FINDER_MAPS + 2, CELLS, CELLS), np.float32)
    maps[[fmt.BODY, fmt.HAND]], maps[_JUDGED] = masks / 255, 1
    dice = dice[(dice["place"][:, 2] > 15) & (dice["place"][:, 2] < 115)]
    if not len(dice):
        return maps
    cell = SIDE / CELLS
    centres, sizes = (dice["place"][:, :2] + 0.5) / cell - 0.5, dice["place"][:, 2] / cell
    shifts = centres[:, :, None, None] - np.indices((CELLS, CELLS))[::-1]
    spread = np.maximum(sizes * 0.17, 0.6)[:, None, None]
    bumps = np.exp(-(shifts**2).sum(1) / (2 * spread**2))
    hidden = dice["visible"] < 0.4
    maps[_JUDGED] = bumps[hidden].sum(0) < 0.05
    bumps[hidden] = 0
    nearest = bumps.argmax(0)
    maps[fmt.CENTRE] = bumps.max(0)
    maps[_WEIGHT] = maps[fmt.CENTRE] * (maps[fmt.CENTRE] > 0.25)
    maps[fmt.LOG_SIZE] = np.log(sizes * fmt.STRIDE / fmt.FINDER_EDGE)[nearest]
    maps[fmt.SHIFT] = np.take_along_axis(shifts, nearest[None, None], 0)[0]
    return maps


@cache
def _targets_of(scenes: Scenes, index: int) -> Array:
    return _targets(scenes.dice[index], scenes.masks[index])


def batch(scenes: Scenes, rng: Generator) -> tuple[Array, Array]:
    chosen = rng.integers(len(scenes.tiles), size=BATCH)
    tiles = scenes.tiles[chosen]
    targets = np.stack([_targets_of(scenes, index) for index in chosen.tolist()])
    if rng.random() < 0.5:
        tiles, targets = tiles[:, :, ::-1], targets[..., ::-1].copy()
        targets[:, fmt.SHIFT.start] *= -1
    if rng.random() < 0.12:  # seldom, since most slanted photos are upright
        tiles, targets = tiles.swapaxes(1, 2), targets.swapaxes(2, 3).copy()
        targets[:, fmt.SHIFT] = targets[:, fmt.SHIFT][:, ::-1]
    if rng.random() < 0.1:
        tiles, targets = tiles[:, ::-1], targets[:, :, ::-1].copy()
        targets[:, fmt.SHIFT.start + 1] *= -1
    return fmt.finder_input(recoloured(tiles, rng)[0]), targets


def loss(maps: Tensor, targets: Tensor) -> Tensor:
    cross_entropy = functional.binary_cross_entropy_with_logits
    centre, wanted, weight = maps[:, fmt.CENTRE], targets[:, fmt.CENTRE], targets[:, _WEIGHT]
    focus = (torch.sigmoid(centre) - wanted).abs() * targets[:, _JUDGED]
    found = (cross_entropy(centre, wanted, reduction="none") * focus).sum()
    errors = (maps - targets[:, : fmt.FINDER_MAPS]).abs()
    placed = (weight * (errors[:, fmt.LOG_SIZE] + 0.2 * errors[:, fmt.SHIFT].sum(1))).sum()
    masks = [fmt.BODY, fmt.HAND]
    # A body that is missed can leave a roll sure and wrong, which is worse than a false alarm.
    care = torch.tensor([2.0, 1.0])[:, None, None]
    outlined = cross_entropy(maps[:, masks], targets[:, masks], pos_weight=care)
    return (1.5 * found + placed) / (weight.sum() + 1) + 4 * outlined
