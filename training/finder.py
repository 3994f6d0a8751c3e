"""The finder, which marks every die in a picture: its network, its batches and its loss."""

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from training.crops import cropped
from training.labels import MASK_CELL
from training.layers import Residual, convolution
from training.lottery import LEGIBLE_ENOUGH, Lottery, plainest_face
from training.recolouring import recoloured
from training.scenes import Scenes
from vision.arrays import Array
from vision.reader.formats import CELL, Finder, finder_input, unpacked

_TILE, _BATCH = 128, 24
_SMALL_SHARE = 0.3  # of the batches, whose tiles are as small as a coarse search's pictures
EXAMPLE_SHAPE, FREE_AXES = (1, 3, _TILE, _TILE), {2: "height", 3: "width"}
_WEIGHT, _JUDGED = Finder.MAPS, Finder.MAPS + 1  # two more maps, for the loss alone
_SOUGHT, _TOLERATED = (8, 56), (5.5, 76)  # sizes in pixels; a larger die is for a coarser search


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(
            convolution(3, 16, 2),
            convolution(16, 24, 2),
            convolution(24, 40, 2),
            convolution(40, 40),
        )
        self.middle = nn.Sequential(convolution(40, 64, 2), Residual(64))
        self.coarse = nn.Sequential(convolution(64, 64, 2), convolution(64, 64))
        self.from_middle = convolution(64, 40, kernel=1)
        self.maps = nn.Sequential(convolution(40, 48), nn.Conv2d(48, 4 * Finder.MAPS, 1))

    def forward(self, pictures: Tensor) -> Tensor:
        fine = self.fine(pictures)
        middle = self.middle(fine)
        middle = middle + functional.interpolate(self.coarse(middle), scale_factor=2)
        return self.maps(fine + functional.interpolate(self.from_middle(middle), scale_factor=2))


def _targets(places: Array, plain: Array, box: Array, points: int) -> Array:
    """A die that the picture's `box` cuts off is marked at the nearest point inside it."""
    maps = np.zeros((Finder.MAPS + 2, points, points), np.float32)
    maps[_JUDGED] = 1
    inside, sizes = np.clip(places[:, :2], box[0] + 1, box[1] - 2), places[:, 2]
    beyond = np.hypot(*(inside - places[:, :2]).T) / np.maximum(sizes, 1)
    near = (beyond < 0.9) & (sizes > _TOLERATED[0]) & (sizes < _TOLERATED[1])
    if not near.any():
        return maps
    sought = ((beyond < 0.4) & plain & (sizes > _SOUGHT[0]) & (sizes < _SOUGHT[1]))[near]
    centres, sizes = (inside[near] + 0.5) / CELL - 0.5, sizes[near]
    steps = (centres[..., None] - np.arange(points)).astype(np.float32)
    spread = np.maximum(sizes / CELL * 0.19, 0.65).astype(np.float32)[:, None, None]
    across, down = np.exp(-(steps**2) / (2 * spread**2)).swapaxes(0, 1)
    bumps = down[:, :, None] * across[:, None]
    bumps /= bumps.max((1, 2), keepdims=True)
    maps[_JUDGED] = bumps[~sought].sum(0) < 0.05
    bumps[~sought] = 0
    nearest, (rows, columns) = bumps.argmax(0), np.indices((points, points))
    maps[Finder.CENTRE] = bumps.max(0)
    maps[_WEIGHT] = maps[Finder.CENTRE] * (maps[Finder.CENTRE] > 0.25)
    maps[Finder.LOG_SIZE] = np.log(sizes / Finder.SIZE)[nearest]
    maps[Finder.SHIFT] = steps[nearest, 0, columns], steps[nearest, 1, rows]
    return maps


def _window(picture: Array, zoom: Array, corner: Array, side: int) -> Array:
    while zoom.mean() < 0.56:
        picture, zoom = cv2.resize(picture, None, None, 0.5, 0.5, cv2.INTER_AREA), 2 * zoom
    transform = np.c_[np.diag(zoom), corner + zoom / 2 - 0.5]
    return cv2.warpAffine(picture, transform, (side, side), borderMode=cv2.BORDER_REPLICATE)


class Batches:
    def __init__(self, scenes: Scenes) -> None:
        self._scenes, self.lotteries = scenes, (Lottery(np.ones(len(scenes))),)
        self._plain = (scenes.dice["visible"] > 0.3) & (plainest_face(scenes.dice) > LEGIBLE_ENOUGH)

    def _tile(self, rng: Generator, index: int, side: int) -> tuple[Array, Array]:
        points, small = side // CELL, side < _TILE
        picture, masks = self._scenes.picture(index), self._scenes.masks(index)
        dice = self._scenes.dice[index]
        used = dice["place"][:, 2] > 0
        dice, plain = dice[used], self._plain[index, used]
        size = dice["place"][:, 2].mean() if len(dice) else 40
        wanted = np.exp(rng.uniform(*np.log((9, 52) if rng.random() < 0.95 else (56, 200))))
        zoom = float(np.clip(wanted / size, 0.8 * side / len(picture), 2.5))
        if small and rng.random() < 0.5:  # a whole tray, whose dice may be no larger than pips
            zoom = rng.uniform(0.5, 1.3) * side / len(picture)
        zooms = zoom * np.exp(rng.normal(0, 0.15) * (rng.random() < 0.15) * np.array([1, -1]))
        corner = np.rint(rng.uniform(0, 1, 2) * (side - len(picture) * zooms))
        places = dice["place"] * np.r_[zooms, zoom] + np.r_[corner + zooms / 2 - 0.5, 0]
        box = np.clip([corner, corner + len(picture) * zooms], 0, side)
        cropped_round_a_die = rng.random() < (0.25 if small else 0.03)
        if len(dice) and cropped_round_a_die:
            x, y, size = places[np.abs(places[:, :2] - side / 2).max(1).argmin()]
            margins = rng.uniform(0.55, 1.1) * size * rng.uniform(0.9, 1.2, (2, 2)) * [[-1], [1]]
            box = np.clip(margins + np.clip((x, y), box[0] + 4, box[1] - 4), *box)
        tile, targets = _window(picture, zooms, corner, side), _targets(places, plain, box, points)
        shown = _window(masks, zooms * MASK_CELL / CELL, corner / CELL, points)
        tile, shown = cropped(tile, box), cropped(shown, box / CELL)
        targets[Finder.BODY : Finder.MAPS] = shown.transpose(2, 0, 1) / 255
        targets[Finder.BODY] *= size * zoom < _TOLERATED[1]
        return tile, targets

    def __call__(self, rng: Generator) -> tuple[Array, Array]:
        side, count = (_TILE // 2, 3 * _BATCH) if rng.random() < _SMALL_SHARE else (_TILE, _BATCH)
        made = [self._tile(rng, index, side) for index in self.lotteries[0].draw(rng, count)[0]]
        tiles, targets = map(np.stack, zip(*made, strict=True))
        if rng.random() < 0.5:
            tiles, targets = tiles[:, :, ::-1], targets[..., ::-1].copy()
            targets[:, Finder.SHIFT.start] *= -1
        if rng.random() < 0.5:
            tiles, targets = tiles.swapaxes(1, 2), targets.swapaxes(2, 3).copy()
            targets[:, Finder.SHIFT] = targets[:, Finder.SHIFT][:, ::-1]
        return finder_input(recoloured(np.ascontiguousarray(tiles), rng)[0]), targets


def loss(outputs: Tensor, targets: Tensor) -> Tensor:
    maps, cross_entropy = unpacked(outputs), functional.binary_cross_entropy_with_logits
    centre, wanted, weight = maps[:, Finder.CENTRE], targets[:, Finder.CENTRE], targets[:, _WEIGHT]
    focus = (torch.sigmoid(centre) - wanted).abs() * targets[:, _JUDGED]
    found = (cross_entropy(centre, wanted, reduction="none") * focus).sum()
    slips = (maps - targets[:, : Finder.MAPS]).abs()
    placed = (weight * (slips[:, Finder.LOG_SIZE] + 0.15 * slips[:, Finder.SHIFT].sum(1))).sum()
    outlined = cross_entropy(maps[:, Finder.BODY :], targets[:, Finder.BODY : Finder.MAPS])
    return (2 * found + placed) / (weight.sum() + 1) + 3 * outlined


def errors(outputs: Tensor, targets: Tensor) -> Tensor:
    gaps = unpacked(outputs)[:, Finder.CENTRE].sigmoid() - targets[:, Finder.CENTRE]
    return (gaps.abs() * targets[:, _JUDGED]).amax((1, 2)) ** 2


def scores(outputs: Tensor, targets: Tensor) -> dict[str, Tensor]:
    chance, wanted = unpacked(outputs)[:, Finder.CENTRE].sigmoid(), targets[:, Finder.CENTRE]
    best = functional.max_pool2d(chance, 3, 1, 1)
    marked = (chance == best) & (chance > 0.3) & (targets[:, _JUDGED] > 0)
    return {"dice found": best[wanted == 1] > 0.3, "marks on a die": wanted[marked] > 0.1}
