"""The baseline: threshold, keep the round blobs, and count each cluster of them as a die."""

import cv2
import numpy as np
from scipy.sparse.csgraph import connected_components


def read_blobs(picture):
    grey = cv2.GaussianBlur(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), (5, 5), 0)
    pips = []
    for shade in (grey, 255 - grey):
        mask = cv2.adaptiveThreshold(
            shade, 255, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY, 31, -25
        )
        for outline in cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
            (x, y), radius = cv2.minEnclosingCircle(outline)
            if radius > 2.5 and cv2.contourArea(outline) > 0.65 * np.pi * radius**2:
                pips.append((x, y, radius))
    if not pips:
        return []
    x, y, radius = np.array(pips).T[..., None]
    clusters = connected_components(np.hypot(x - x.T, y - y.T) < 8.5 * np.median(radius))[1]
    return sorted(np.bincount(clusters).tolist())
