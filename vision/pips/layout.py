"""Measures a top face in its own pixels, as a check on what the classifier says of it."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision import model_format as fmt
from vision.arrays import Array
from vision.calibration import Lab
from vision.inspector import Glance
from vision.networks import sigmoid
from vision.pips.classifier import centre_in, edge_in

# Points are complex numbers, which makes their distances quick to take.
_CROP_POINTS = (np.arange(fmt.CROP) + 1j * np.arange(fmt.CROP)[:, None]).astype("c8").ravel()
_SYMMETRY = 0.13  # in edges: how far a pip may be from opposite another
_FAINTEST_PIP = 0.3  # of the plainest pip's contrast with the face
_AROUND = np.ones((3, 3), np.uint8)


@dataclass(frozen=True)
class Measured:
    """What the pixels of a face show."""

    pips: int | None  # none if they make no layout that a die has
    lab: Lab
    washed_out: float  # the share of it that is pure white


def _is_layout(pips: list[complex], centre: complex, edge: float) -> bool:
    """Every face of a die looks the same after a half turn about its centre."""
    if not pips:
        return False
    middle, slack = sum(pips) / len(pips), _SYMMETRY * edge
    misses = np.abs(np.add.outer(pips, pips) - 2 * middle)
    return abs(middle - centre) < slack and bool(misses.min(1).max() < slack)


def _pips(glance: Glance, centre: complex, edge: float) -> tuple[list[complex], bool]:
    """With whether they make a layout. Faint marks that do not are glints, or the far side's."""
    cells = glance.outputs[fmt.PIP_MAP].reshape(4, 4, 6, 6).transpose(2, 0, 3, 1)
    heat = sigmoid(cells.reshape(fmt.PIP_MAP_SIDE, fmt.PIP_MAP_SIDE))
    sharp = heat - cv2.GaussianBlur(heat, (0, 0), 1.5)  # or a six's close pips make one ridge
    rows, columns = np.nonzero((sharp >= cv2.dilate(sharp, _AROUND)) & (heat > 0.3))
    marks = (columns + 1j * rows) * 2 + (0.5 + 0.5j)
    if _is_layout(marks.tolist(), centre, edge):
        return marks.tolist(), True
    plain = marks[heat[rows, columns] > 0.5].tolist()
    return plain, _is_layout(plain, centre, edge)


def _median(values: Array) -> Array:
    """Far quicker than NumPy's own, on so few."""
    return np.asarray(np.sort(values, axis=0)[len(values) // 2])


def measure(glance: Glance) -> Measured:
    centre, edge = complex(*centre_in(glance)), edge_in(glance)
    pips, laid_out = _pips(glance, centre, edge)
    on_face = np.flatnonzero(np.abs(_CROP_POINTS - centre) < 0.42 * edge)
    if not len(on_face):
        return Measured(None, (0.0, 0.0, 0.0), 0.0)
    face = glance.crop.reshape(-1, 3)[on_face].astype(np.float32)
    to_pips = np.abs(_CROP_POINTS[on_face] - np.array(pips, "c8")[:, None]) / edge
    clearance = to_pips.min(0, initial=1.0)
    body = _median(face[clearance >= _median(clearance)])
    lightness, a, b = cv2.cvtColor(body[None, None] / 255, cv2.COLOR_BGR2Lab)[0, 0].tolist()
    channels, count = face.T.copy(), None
    if laid_out:
        inside = to_pips < 0.08
        contrast = inside @ np.abs(channels - body[:, None]).max(0) / np.maximum(inside.sum(1), 1)
        count = len(pips) if contrast.min() > _FAINTEST_PIP * contrast.max() else None
    return Measured(count, (lightness, a, b), np.count_nonzero(channels.min(0) > 245) / len(face))
