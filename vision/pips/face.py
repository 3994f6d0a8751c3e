"""Measures a top face in its own pixels, as a check on what the classifier says of it."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array
from vision.pips import model_format as fmt
from vision.pips.classifier import Glance

_CROP_POINTS = np.indices((fmt.CROP, fmt.CROP), np.float32)[::-1].reshape(2, -1)
_SYMMETRY = 0.13  # in edges: how far a pip may be from opposite another
_FAINTEST_PIP = 0.3  # of the plainest pip's contrast with the face


@dataclass(frozen=True)
class Face:
    pips: int | None  # none if they make no layout that a die has
    lab: tuple[float, float, float]
    washed_out: float  # the share of it that is pure white


def _pip_places(glance: Glance) -> Array:
    """Faint marks count if they complete a layout. If not, they are glints or the far side's."""
    heat = glance.pip_map
    sharp = heat - cv2.GaussianBlur(heat, (0, 0), 1.5)  # or a six's close pips make one ridge
    rows, columns = np.nonzero((sharp >= cv2.dilate(sharp, np.ones((3, 3)))) & (heat > 0.3))
    marks = np.column_stack([columns, rows]).astype(np.float32) * 2 + 0.5
    return marks if _is_layout(marks, glance) else marks[heat[rows, columns] > 0.5]


def _is_layout(pips: Array, glance: Glance) -> bool:
    """Every face of a die looks the same after a half turn about its centre."""
    if not len(pips):
        return False
    offsets = (pips - pips.mean(0)) / glance.edge
    mismatch = np.linalg.norm(offsets[:, None] + offsets, axis=2).min(1).max()
    off_centre = np.linalg.norm(pips.mean(0) - glance.centre) / glance.edge
    return bool(mismatch < _SYMMETRY and off_centre < _SYMMETRY)


def measure(glance: Glance) -> Face:
    pips, pixels = _pip_places(glance), glance.crop.reshape(-1, 3)
    on_face = np.hypot(*(_CROP_POINTS - glance.centre[:, None])) < 0.42 * glance.edge
    points, face = _CROP_POINTS[:, on_face], pixels[on_face]
    if not len(face):
        return Face(None, (0.0, 0.0, 0.0), 0.0)
    to_pips = np.hypot(*(points[:, None] - pips.T[..., None])) / glance.edge
    clearance = to_pips.min(0, initial=1.0)
    body = np.median(face[clearance >= np.median(clearance)], axis=0)
    lab = cv2.cvtColor((body[None, None] / 255).astype(np.float32), cv2.COLOR_BGR2Lab)[0, 0]
    count = None
    if _is_layout(pips, glance):
        inside = to_pips < 0.08
        contrast = inside @ np.abs(face - body).max(1) / np.maximum(inside.sum(1), 1)
        count = len(pips) if contrast.min() > _FAINTEST_PIP * contrast.max() else None
    washed_out = float((face.min(1) > 245).mean())
    return Face(count, (float(lab[0]), float(lab[1]), float(lab[2])), washed_out)
