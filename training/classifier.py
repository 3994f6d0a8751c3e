"""The crop classifier: its network, its batches and its loss."""

from functools import cache

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from training.layers import convolutions
from training.recolouring import recoloured
from training.scenes import SIDE, Scenes
from vision import model_format as fmt
from vision.arrays import Array
from vision.networks import Networks, softmax

_DICE, _DECOYS, _LURES = 94, 20, 14
BATCH = _DICE + _DECOYS + _LURES
_SPOTS_TRIED = 8  # of each scene
EXAMPLE_SHAPE = (1, 3, fmt.CROP, fmt.CROP)
FREE_AXES = {0: "crops"}
_MIDDLE = (fmt.CROP - 1) / 2


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.features = nn.Sequential(
            convolutions(3, 16, 16), convolutions(16, 48, 48), convolutions(48, 64, 64, 64)
        )
        self.verdict = nn.Sequential(
            convolutions(64, 96),
            nn.Flatten(),
            nn.Linear(96 * 9, 160),
            nn.ReLU(),
            nn.Linear(160, fmt.PIP_MAP.start),
        )
        self.pips = nn.Conv2d(64, 16, 1)  # each of 6 by 6 cells holds 4 by 4 points of the map
        self.pips.bias.data[:] = -3.0

    def forward(self, crops: Tensor) -> Tensor:
        features = self.features(crops)
        return torch.cat([self.verdict(features), self.pips(features).flatten(1)], 1)


def _worth(places: Array) -> Array:
    """How often to show each. So small a scene has far more at its edge than a photo has."""
    margins = np.minimum(places[:, :2], SIDE - places[:, :2]).min(1) / places[:, 2]
    weights = np.where(margins < 0.85, 0.25, 1) * np.where(places[:, 2] < 25, 0.6, 1)
    return np.asarray(weights / weights.sum())


def pick_dice(scenes: Scenes, rng: Generator, count: int) -> tuple[Array, Array]:
    chosen = rng.integers(len(scenes.dice), size=2 * count)
    sizes, visible = scenes.dice["place"][chosen, :, 2], scenes.dice["visible"][chosen]
    rows, columns = np.nonzero((visible > 0.45) & (sizes > 15) & (sizes < 115))
    weights = _worth(scenes.dice["place"][chosen[rows], columns])
    picks = rng.choice(len(rows), count, replace=False, p=weights)
    return chosen[rows[picks]], scenes.dice[chosen[rows[picks]], columns[picks]]


def _roughly(places: Array, rng: Generator) -> Array:
    """As the finder would place them, or more closely, as a second look would."""
    places, looseness = places.copy(), rng.choice([0.05, 0.13], (len(places), 1))
    places[:, :2] += np.clip(rng.normal(0, looseness, (len(places), 2)), -0.3, 0.3) * places[:, 2:]
    places[:, 2] *= np.exp(np.clip(rng.normal(0, looseness[:, 0] + 0.04), -0.4, 0.4))
    return np.asarray(places)


def _sides(die: Array) -> tuple[Array, Array]:
    """The centres of the two side faces in view, and the area of each as a share of the top's."""
    lean, axes = die["lean"] * die["place"][2], die["axes"]
    shares = np.linalg.solve(axes.T, lean)
    return die["place"][:2] + (lean + np.sign(shares)[:, None] * axes) / 2, np.abs(shares)


def _marks_a_die(dice: Array, x: float, y: float, size: float) -> bool:
    others = dice["place"]
    near = np.hypot(others[:, 0] - x, others[:, 1] - y) < 0.52 * others[:, 2]
    return bool((near & (others[:, 2] < 1.8 * size) & (size < 1.8 * others[:, 2])).any())


@cache
def _lures(scenes: Scenes) -> tuple[Array, Array]:
    """Clutter that the shipped classifier may take for a die: its scenes, and its places."""
    networks, indices, lures = Networks(), [], []
    for index, spots in enumerate(scenes.spots[:, :_SPOTS_TRIED]):
        for spot in np.unique(spots, axis=0)[:, None]:
            x, y, size = spot[0]
            if 15 < size < 115 and not _marks_a_die(scenes.dice[index], x, y, size):
                cut = crop(scenes, index, fmt.crop_transforms(spot, np.zeros(1))[0], size > 48)
                outputs = networks.run("pips-classifier", fmt.classifier_input(cut[None]))[0]
                if softmax(outputs[fmt.VALUE])[fmt.NO_DIE] < 0.5:
                    indices.append(index)
                    lures.append(spot[0])
    return np.array(indices), np.array(lures)


def _decoy(scenes: Scenes, rng: Generator, index: int, die: Array) -> Array:
    """A place with no top face of about its size: a side face, a gap, one pip, clutter."""
    sides, areas = _sides(die)
    # A side as broad as the top looks just like one. Only the finder sees enough to tell.
    like_a_top = sides[areas > 0.85]
    while True:
        kind, (x, y, size), angle = rng.random(), die["place"], rng.uniform(0, 2 * np.pi)
        if kind < 0.1:
            x, y = rng.normal(sides[rng.integers(2)], 0.06 * size)
        elif kind < 0.17:
            x, y = (x, y) + die["lean"] * size * 0.5 + rng.normal(0, 0.4 * size, 2)
        elif kind < 0.28:
            x, y = (x, y) + np.array([np.cos(angle), np.sin(angle)]) * size * rng.uniform(0.55, 1)
        elif kind < 0.35:
            x, y, size = *rng.normal((x, y), 0.25 * size), size * rng.uniform(0.25, 0.5)
        elif kind < 0.4:
            x, y, size = *rng.normal((x, y), 0.5 * size), size * rng.uniform(2, 3.5)
        elif kind < 0.92:
            x, y, size = scenes.spots[index, int(rng.random() ** 2 * scenes.spots.shape[1])]
            x, y = rng.normal((x, y), 0.07 * size)
        else:
            x, y, size = *rng.uniform(0, SIDE, 2), rng.uniform(15, 110)
        size *= np.exp(rng.normal(0, 0.12))
        on_broad_side = (np.hypot(*(like_a_top - (x, y)).T) < 0.35 * die["place"][2]).any()
        if 9 < size < 130 and not (on_broad_side or _marks_a_die(scenes.dice[index], x, y, size)):
            return np.array([x, y, size])


def crop(scenes: Scenes, index: int, transform: Array, coarse: bool) -> Array:
    picture = scenes.tiles[index] if coarse else scenes.pictures[index]
    return fmt.cut_crop(picture, transform, halvings=int(coarse))


def _targets(dice: Array, places: Array, transforms: Array) -> Array:
    targets = np.zeros((BATCH, fmt.PIP_MAP.stop), np.float32)
    rows, to_crop = np.arange(_DICE), np.linalg.inv(transforms[:, :, :2]).swapaxes(1, 2)
    targets[_DICE:, fmt.NO_DIE] = 1
    for head, field in ((fmt.VALUE, "value"), (fmt.POSTURE, "posture"), (fmt.COLOUR, "colour")):
        targets[rows, head.start + dice[field]] = 1
    origins = transforms[:, None, :, 2]
    centres = ((dice["place"][:, None, :2] - origins) @ to_crop)[:, 0]
    targets[rows, fmt.OFFSET] = (centres - _MIDDLE) / fmt.FACE
    targets[rows, fmt.LOG_SCALE] = np.log(dice["place"][:, 2] / places[:, 2])
    targets[rows, fmt.LEAN] = (dice["lean"][:, None] @ to_crop)[:, 0] * places[:, 2:] / fmt.FACE
    pips = (((dice["pips"] - origins) @ to_crop + 0.5) / 2 - 0.5).astype(np.float32)
    bumps = np.exp(-((pips[..., None] - np.arange(fmt.PIP_MAP_SIDE, dtype=np.float32)) ** 2) / 1.6)
    maps = np.minimum(bumps[:, :, 1].swapaxes(1, 2) @ bumps[:, :, 0], 1)
    targets[rows, fmt.PIP_MAP] = (
        maps.reshape(-1, 6, 4, 6, 4).transpose(0, 2, 4, 1, 3).reshape(_DICE, -1)
    )
    return targets


def batch(scenes: Scenes, rng: Generator) -> tuple[Array, Array]:
    indices, dice = pick_dice(scenes, rng, BATCH)
    decoys = [_decoy(scenes, rng, indices[row], dice[row]) for row in range(_DICE, BATCH - _LURES)]
    lured, lures = _lures(scenes)
    picks = rng.choice(len(lures), _LURES, p=_worth(lures))
    indices[-_LURES:] = lured[picks]
    places = np.vstack([_roughly(dice["place"][:_DICE], rng), decoys, _roughly(lures[picks], rng)])
    transforms = fmt.crop_transforms(places, rng.uniform(0, 2 * np.pi, BATCH))
    stretch = np.exp(rng.normal(0, 0.035, BATCH))
    transforms[:, :, :2] *= np.stack([stretch * rng.choice([-1, 1], BATCH), 1 / stretch], 1)[
        :, None
    ]
    transforms[:, :, 2] = places[:, :2] - transforms[:, :, :2].sum(2) * _MIDDLE
    coarse = places[:, 2] > np.where(rng.random(BATCH) < 0.12, 28, rng.uniform(42, 60, BATCH))
    crops = np.stack(
        [crop(scenes, *each) for each in zip(indices, transforms, coarse, strict=True)]
    )
    crops, true_colours = recoloured(crops, rng)
    haze = np.maximum(rng.normal(-4, 14, (BATCH, 1, 1, 1)), -15).astype(np.float32)
    targets = _targets(dice[:_DICE], places[:_DICE], transforms[:_DICE])
    targets[~true_colours, fmt.COLOUR] = 0
    return fmt.classifier_input(np.clip(crops + haze, 0, 255)), targets


def loss(outputs: Tensor, targets: Tensor) -> Tensor:
    value = functional.cross_entropy(outputs[:, fmt.VALUE], targets[:, fmt.VALUE])
    outputs, targets = outputs[:_DICE], targets[:_DICE]
    posture, colour = (
        functional.cross_entropy(outputs[:, head], targets[:, head])
        for head in (fmt.POSTURE, fmt.COLOUR)
    )
    geometry = slice(fmt.OFFSET.start, fmt.LEAN.stop)
    placed = functional.smooth_l1_loss(outputs[:, geometry], targets[:, geometry], beta=0.03)
    pips = functional.binary_cross_entropy_with_logits(
        outputs[:, fmt.PIP_MAP], targets[:, fmt.PIP_MAP]
    )
    return value + 0.5 * posture + 0.4 * colour + 5 * placed + 20 * pips
