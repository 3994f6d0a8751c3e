"""The pose network, which finds a die's shape and its faces: its network, batches and loss."""

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from training import finder
from training.crops import cropped, crops, within
from training.labels import Role
from training.layers import Residual, convolution, started
from training.lottery import Lottery, legible_weight, plainest_face
from training.outlines import outlines
from training.recolouring import recoloured
from training.scenes import Scenes
from vision.arrays import Array
from vision.kinds import COLOURS, Shape
from vision.reader import marks
from vision.reader.finder import candidates_in
from vision.reader.formats import CELL, Pose, finder_input, pose_frames, pose_input, unpacked

_DICE, _LURES, _DECOYS = 98, 20, 10
_BATCH, _POINTS = _DICE + _LURES + _DECOYS, Pose.SIDE // CELL
EXAMPLE_SHAPE, FREE_AXES = (1, 3, Pose.SIDE, Pose.SIDE), {0: "crops"}
# By shape. Cubes abound, a d4's tip is slow to learn, and a d8 is much like a d10.
_EMPHASIS = np.array([0, 0.85, 1.6, 1, 1, 1.4, 1.3, 1, 1.4])
_IF_BLACK = 1.5  # its edges hardly show
_WEIGHT = Pose.MAPS  # one more map, for the loss alone
_LURING_EVERY = 2  # scenes
_LURING_SIDES = 320, 224, 160, 96, 64, 32, 160  # the finder's pixels


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(
            convolution(3, 16, 2, kernel=5),
            convolution(16, 40, 2),
            convolution(40, 40),
            Residual(40),
        )
        self.coarse = nn.Sequential(convolution(40, 72, 2), Residual(72), Residual(72))
        self.numbers = nn.Sequential(
            convolution(72, 64, 2),
            nn.Flatten(),
            nn.Linear(64 * 16, 128),
            nn.ReLU(),
            nn.Linear(128, Pose.NUMBERS),
        )
        self.from_coarse = convolution(72, 128, kernel=1)[:2]
        self.from_fine = nn.Conv2d(40, 128, 2, 2, bias=False)
        self.maps = nn.Conv2d(128, 4 * Pose.MAPS, 1)

    def forward(self, inputs: Tensor) -> Tensor:
        fine = self.fine(inputs)
        coarse = self.coarse(fine)
        maps = self.maps((self.from_coarse(coarse) + self.from_fine(fine)).relu())
        return torch.cat([self.numbers(coarse), maps.flatten(1)], 1)


def _marks_a_die(dice: Array, places: Array) -> Array:
    """For each place, whether one of its scene's `dice` of about that size is there."""
    others, size = dice["place"], places[:, 2:]
    near = np.linalg.norm(others[..., :2] - places[:, None, :2], axis=2) < 0.6 * others[..., 2]
    return np.asarray((near & (others[..., 2] < 1.7 * size) & (size < 1.7 * others[..., 2])).any(1))


def _roughly(places: Array, rng: Generator) -> Array:
    """As the finder would place them, or more closely, as a second look would."""
    places, looseness = places.copy(), rng.choice([0.04, 0.11], (len(places), 1))
    places[:, :2] += np.clip(rng.normal(0, looseness, (len(places), 2)), -0.3, 0.3) * places[:, 2:]
    places[:, 2] *= np.exp(np.clip(rng.normal(0, looseness[:, 0] + 0.03), -0.35, 0.35))
    return np.asarray(places)


def _maps(dice: Array, places: Array, frames: Array) -> Array:
    faces, each = dice["faces"], np.arange(_DICE)[:, None, None]
    centres = within(frames, faces["centre"] - places[:, None, :2]) / CELL + (_POINTS - 1) / 2
    normals = within(frames, faces["normal"][..., :2]) * places[:, 2, None, None] / Pose.SIZE
    steps = (centres[..., None] - np.arange(_POINTS)).astype(np.float32)
    across, down = np.moveaxis(np.exp(-(steps**2) / 0.9), 2, 0)
    shown = ((faces["normal"][..., 2] > 0.22) | faces["top"]) & (faces["role"] != Role.UNUSED)
    bumps = down[..., None] * (across * shown[..., None])[:, :, None]
    nearest, (rows, columns) = bumps.argmax(1), np.indices((_POINTS, _POINTS))
    strength, of_d4 = bumps.max(1), (faces["role"] == Role.D4_FACE)[each, nearest]
    maps = np.zeros((_DICE, Pose.MAPS + 1, _POINTS, _POINTS), np.float32)
    maps[:, Pose.FACE], maps[:, Pose.D4_FACE] = strength * ~of_d4, strength * of_d4
    top = bumps[each[:, 0, 0], faces["top"].argmax(1)]
    maps[:, Pose.TOP] = top / (top.sum((1, 2), keepdims=True) + 1e-6)
    maps[:, Pose.SHIFT.start] = steps[each, nearest, 0, columns]
    maps[:, Pose.SHIFT.start + 1] = steps[each, nearest, 1, rows]
    maps[:, Pose.NORMAL] = normals[each, nearest].transpose(0, 3, 1, 2)
    pips = np.where(np.isin(faces["mark"], marks.PIPS), faces["mark"] - marks.PIPS[0] + 1, 0)
    legible = (faces["visible"] > 0.7) & (faces["normal"][..., 2] > 0.4) & (faces["legible"] > 1)
    np.put_along_axis(maps[:, Pose.PIPS], pips[each, nearest][:, None], 1, 1)
    maps[:, Pose.PIPS] *= legible[each, nearest][:, None]
    # A face that is turned well aside matters less, and can be placed less exactly.
    care = np.maximum(faces["normal"][..., 2], 0.3) + faces["top"]
    maps[:, _WEIGHT] = strength * (strength > 0.15) * care[each, nearest]
    return maps


def _frame_closely(pictures: Array, rng: Generator) -> None:
    """As in a photo that was cropped round one die, or whose edge cuts through it."""
    for index in np.flatnonzero(rng.random(len(pictures)) < 0.08):
        margins = Pose.SIZE * rng.uniform(0.58, 1) * rng.uniform(0.95, 1.15, (2, 2))
        if rng.random() < 0.5:
            margins[:] = Pose.SIDE
            margins.flat[rng.integers(4)] = Pose.SIZE * rng.uniform(-0.35, 0.3)
        pictures[index] = cropped(pictures[index], Pose.SIDE / 2 + margins * [[-1], [1]])


def _lures(scenes: Scenes) -> Array:
    """Where the finder sees a die and there is none: rows of x, y, size and the scene."""
    network, found = started(finder.Network(), "finder").eval().requires_grad_(False), []
    for index in range(0, len(scenes), _LURING_EVERY):
        picture, side = scenes.picture(index), _LURING_SIDES[index % len(_LURING_SIDES)]
        shrunk = cv2.resize(picture, (side, side), interpolation=cv2.INTER_AREA)
        maps = unpacked(network(torch.from_numpy(finder_input(shrunk[None]))).numpy())[0]
        places = candidates_in(maps, CELL * len(picture) / side)[:, :3]
        places = places[~_marks_a_die(scenes.dice[[index]], places)]
        found.append(np.c_[places, np.full(len(places), index)])
    return np.vstack([*found, np.c_[scenes.spots[:1, 0], 0]])


class Batches:
    def __init__(self, scenes: Scenes) -> None:
        self._scenes, self._lures, dice = scenes, _lures(scenes), scenes.dice
        places, side = dice["place"], scenes.sides[:, None, None]
        # So small a scene has far more dice at its edge than a photo has.
        at_edge = np.minimum(places[..., :2], side - places[..., :2]).min(2) < places[..., 2] * 0.9
        weights = (dice["visible"] > 0.3) * (places[..., 2] < 140) * np.where(at_edge, 0.25, 1)
        weights *= legible_weight(plainest_face(dice))
        weights *= np.where(dice["colours"][..., 0] == COLOURS.index("black"), _IF_BLACK, 1)
        self._dice = Lottery(weights * (_EMPHASIS[dice["shape"]] + dice["stacked"]))
        self.lotteries = self._dice, Lottery(np.ones(len(self._lures)))
        self._any_die = Lottery(dice["visible"] > 0.5)

    def _lured(self, rng: Generator) -> tuple[Array, Array]:
        lures = self._lures[self.lotteries[1].draw(rng, _LURES)]
        indices, places = lures[:, 3].astype(int), _roughly(lures[:, :3], rng)
        strayed = _marks_a_die(self._scenes.dice[indices], places)
        return indices, np.where(strayed[:, None], lures[:, :3], places)

    def _decoys(self, rng: Generator) -> tuple[Array, Array]:
        """Places with no die of about their size: a gap, one face, a whole heap, clutter."""
        count, scenes = 3 * _DECOYS, self._scenes
        indices, columns = self._any_die.draw(rng, count)
        places, kind = scenes.dice["place"][indices, columns].copy(), rng.random(count)
        angles, gap = rng.uniform(0, 2 * np.pi, count), kind < 0.22
        reach = np.where(gap, rng.uniform(0.65, 1.1, count), rng.uniform(0, 0.5, count))
        places[:, :2] += np.c_[np.cos(angles), np.sin(angles)] * (reach * places[:, 2])[:, None]
        scale = np.where(kind < 0.36, rng.uniform(0.2, 0.55, count), rng.uniform(1.8, 4, count))
        places[:, 2] *= np.where(gap, 1, scale)
        spots = scenes.spots[indices, (rng.random(count) ** 2 * scenes.spots.shape[1]).astype(int)]
        places[kind > 0.44] = spots[kind > 0.44]
        places = _roughly(places, rng)
        unfit = _marks_a_die(scenes.dice[indices], places) | (places[:, 2] > 400)
        chosen = np.argsort(unfit | (places[:, 2] < 9), kind="stable")[:_DECOYS]
        return indices[chosen], places[chosen]

    def __call__(self, rng: Generator) -> tuple[Array, Array]:
        indices, columns = self._dice.draw(rng, _DICE)
        dice = self._scenes.dice[indices, columns]
        drawn = (indices, _roughly(dice["place"], rng)), self._lured(rng), self._decoys(rng)
        indices, places = map(np.concatenate, zip(*drawn, strict=True))
        # Photos are mirrored, and some are stretched to another shape.
        stretch = np.exp(rng.normal(0, rng.choice([0.015, 0.015, 0.015, 0.13], _BATCH)))
        frames = pose_frames(places, rng.uniform(0, 2 * np.pi, _BATCH))
        frames *= np.stack([stretch * rng.choice([-1, 1], _BATCH), 1 / stretch], 1)[:, None]
        pictures = crops(self._scenes, indices, places[:, :2], frames, Pose.SIDE)
        pictures, true_colours = recoloured(pictures, rng)
        _frame_closely(pictures, rng)

        numbers, rows = np.zeros((_BATCH, Pose.NUMBERS), np.float32), np.arange(_DICE)
        places, frames = places[:_DICE], frames[:_DICE]
        numbers[_DICE:, Shape.NO_DIE] = numbers[rows, dice["shape"]] = 1
        # The colour of a die with pips decides a game. Another's is only a guess.
        care = np.where(dice["shape"] == Shape.PIPS, 1, 0.2) * true_colours[:_DICE]
        numbers[rows[:, None], Pose.COLOUR.start + dice["colours"]] = care[:, None]
        numbers[rows, Pose.COCKED], numbers[rows, Pose.STACKED] = dice["cocked"], dice["stacked"]
        centres = within(frames, (dice["place"] - places)[:, None, :2])[:, 0]
        numbers[rows, Pose.CENTRE] = centres / Pose.SIZE
        numbers[rows, Pose.LOG_SCALE] = np.log(dice["place"][:, 2] / places[:, 2])
        maps, company = _maps(dice, places, frames), self._scenes.dice[indices[:_DICE]]
        maps[:, [Pose.OUTLINE, Pose.BENEATH]] = outlines(dice, company, places, frames)
        maps = np.pad(maps.reshape(_DICE, -1), ((0, _BATCH - _DICE), (0, 0)))
        return pose_input(pictures), np.hstack([numbers, maps])


def _maps_of(outputs: Tensor, targets: Tensor) -> tuple[Tensor, Tensor]:
    given = outputs[:_DICE, Pose.NUMBERS :].reshape(_DICE, -1, _POINTS // 2, _POINTS // 2)
    return unpacked(given), targets[:_DICE, Pose.NUMBERS :].reshape(_DICE, -1, _POINTS, _POINTS)


def loss(outputs: Tensor, targets: Tensor) -> Tensor:
    choice, either = functional.cross_entropy, functional.binary_cross_entropy_with_logits
    shape = choice(outputs[:, Pose.SHAPE], targets[:, Pose.SHAPE])
    (maps, wanted), outputs, targets = _maps_of(outputs, targets), outputs[:_DICE], targets[:_DICE]
    care, fair = targets[:, Pose.COLOUR].amax(1), targets[:, Pose.COLOUR] > 0
    colour = -(care * ((outputs[:, Pose.COLOUR].softmax(1) * fair).sum(1) + 1e-6).log()).mean()
    cocked, stacked = (either(outputs[:, n], targets[:, n]) for n in (Pose.COCKED, Pose.STACKED))
    body = slice(Pose.CENTRE.start, Pose.NUMBERS)
    placed = functional.smooth_l1_loss(outputs[:, body], targets[:, body], beta=0.02)
    faces = either(maps[:, : Pose.TOP], wanted[:, : Pose.TOP])
    cubes = targets[:, Shape.PIPS, None, None]
    outline = either(maps[:, Pose.OUTLINE], wanted[:, Pose.OUTLINE], cubes)
    beneath = either(maps[:, Pose.BENEATH], wanted[:, Pose.BENEATH])
    top = choice(maps[:, Pose.TOP].flatten(1), wanted[:, Pose.TOP].flatten(1))
    slips = functional.smooth_l1_loss(maps, wanted[:, :_WEIGHT], reduction="none", beta=0.03)
    pips = choice(maps[:, Pose.PIPS], wanted[:, Pose.PIPS], reduction="none")
    each = 0.7 * slips[:, Pose.SHIFT].sum(1) + 3 * slips[:, Pose.NORMAL].sum(1) + 1.5 * pips
    described = (each * wanted[:, _WEIGHT]).sum() / wanted[:, _WEIGHT].sum()
    of_body = 2 * shape + colour + cocked + 2 * stacked + 4 * placed + 8 * outline + 80 * beneath
    return of_body + 25 * faces + 0.6 * top + described


def errors(outputs: Tensor, targets: Tensor) -> Tensor:
    maps, wanted = _maps_of(outputs, targets)
    shape = (outputs[:_DICE, Pose.SHAPE].softmax(1) * targets[:_DICE, Pose.SHAPE]).sum(1)
    stacked = (outputs[:_DICE, Pose.STACKED].sigmoid() - targets[:_DICE, Pose.STACKED]).abs()
    pips = ((1 - maps[:, Pose.PIPS].softmax(1)) * wanted[:, Pose.PIPS]).sum(1) * wanted[:, Pose.TOP]
    of_dice = 1 - shape * (1 - stacked / 2) * (1 - pips.sum((1, 2)) / 2)
    # A lure that is always believed is not given up for lost, as such a die is.
    of_lures = 0.7 * (1 - outputs[_DICE:, Pose.SHAPE].softmax(1)[:, Shape.NO_DIE])
    return torch.cat([of_dice, of_lures])


def scores(outputs: Tensor, targets: Tensor) -> dict[str, Tensor]:
    maps, wanted = (each.flatten(2) for each in _maps_of(outputs, targets))
    rows, said, true = range(_DICE), maps[:, Pose.TOP].argmax(1), wanted[:, Pose.TOP].argmax(1)
    at_top, wanted_at_top = maps[rows, :, true], wanted[rows, :, true]
    pips = wanted_at_top[:, Pose.PIPS].argmax(1)
    slips = at_top[:, Pose.NORMAL] - wanted_at_top[:, Pose.NORMAL]
    return {
        "shapes right": outputs[:, Pose.SHAPE].argmax(1) == targets[:, Pose.SHAPE].argmax(1),
        "stacks noticed": outputs[targets[:, Pose.STACKED] > 0, Pose.STACKED] > 0,
        "tops right": wanted[rows, Pose.TOP, said] > 0.01,
        "pips right": (at_top[:, Pose.PIPS].argmax(1) == pips)[pips > 0],
        "normals within 0.1": slips.norm(dim=1) < 0.1,
    }
