"""Shows parts of one picture to the networks."""

import math
from dataclasses import dataclass

import numpy as np

from vision import model_format as fmt
from vision.arrays import Array
from vision.networks import Networks
from vision.pyramid import Pyramid, halvings_to_fit

_LARGEST_SAMPLED_EDGE = 48  # beyond it, a halved picture is sampled, as in training
TURN = math.pi * (3 - math.sqrt(5))  # the golden angle: no two looks see a square alike


@dataclass(frozen=True)
class Glance:
    """A square cut from the picture, and what a network made of it."""

    crop: Array
    transform: Array  # from crop pixels to picture pixels
    outputs: Array


@dataclass(frozen=True)
class Inspector:
    """The picture that is being read, with the networks that look at it."""

    pyramid: Pyramid
    networks: Networks

    def glance(self, model: str, x: float, y: float, size: float, turn: float) -> Glance:
        cos, sin = math.cos(turn) * size / fmt.FACE, math.sin(turn) * size / fmt.FACE
        half = (fmt.CROP - 1) / 2
        transform = np.array(
            [[cos, -sin, x - half * (cos - sin)], [sin, cos, y - half * (sin + cos)]]
        )
        halvings = halvings_to_fit(size, _LARGEST_SAMPLED_EDGE)
        crop = fmt.cut_crop(self.pyramid.level(halvings), transform, halvings)
        return Glance(
            crop, transform, self.networks.run(model, fmt.classifier_input(crop[None]))[0]
        )
