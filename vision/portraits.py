"""Cuts the small picture of a die by which it can be taught."""

import cv2
import numpy as np

from vision.kinds import Shape
from vision.lessons import Portrait
from vision.model_format import cut_crop
from vision.numerals.model_format import PORTRAIT_SIDE, PORTRAIT_SIZE
from vision.pyramid import Pyramid, halvings_to_fit


def portrait(
    pyramid: Pyramid, shape: Shape, place: tuple[float, float, float], top: tuple[float, float]
) -> Portrait:
    x, y, size = place
    step = size / PORTRAIT_SIZE
    reach, halvings = step * (PORTRAIT_SIDE - 1) / 2, halvings_to_fit(step, 1.6)
    transform = np.array([[step, 0, x - reach], [0, step, y - reach]])
    crop = cut_crop(pyramid.level(halvings), transform, halvings, PORTRAIT_SIDE)
    jpeg = cv2.imencode(".jpg", crop)[1].tobytes()
    return Portrait(jpeg, shape, ((top[0] - x) / size, (top[1] - y) / size))
