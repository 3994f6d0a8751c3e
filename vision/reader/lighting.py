"""Names the light that is behind a doubt: darkness, glare, flicker or a coloured lamp."""

from collections.abc import Sequence
from enum import Enum, auto

import cv2
import numpy as np

from vision.arrays import Array
from vision.reader import settings
from vision.reader.pyramid import Pyramid
from vision.reading import Problem

_Place = tuple[float, float, float]  # x, y and size


class Cast(Enum):
    """What keeps a picture from showing the dice's own colours."""

    NONE = auto()
    GREY = auto()
    LAMP = auto()


def _overview(pyramid: Pyramid) -> Array:
    return pyramid.level(max(int(np.log2(pyramid.long_side / 100)), 0))


def is_dark(pyramid: Pyramid) -> bool:
    return bool(_overview(pyramid).max() < settings.DARK)


def _has_dark_rows(grey: Array) -> bool:
    """Whether some rows are far darker than those above and below, from one side to the other."""
    unshaded = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, np.ones((len(grey) // 2 | 1, 1), np.uint8))
    # No band can show on black, such as lies round a tray.
    bright = unshaded > settings.DARK
    shaded = bright & (grey < settings.BAND_DEPTH * unshaded - 4)
    dark = shaded.sum(1) > settings.BAND_BREADTH * np.maximum(bright.sum(1), grey.shape[1] / 2)
    lit = np.flatnonzero(~dark)
    # A dark strip along the picture's edge is only the table's end.
    return bool(lit.size and dark[lit[0] : lit[-1]].sum() > settings.BANDED_SHARE * len(grey))


def is_banded(pyramid: Pyramid) -> bool:
    """A camera exposes row after row, so a flickering lamp leaves stripes across the picture."""
    grey = cv2.cvtColor(_overview(pyramid), cv2.COLOR_BGR2GRAY)
    return _has_dark_rows(grey[:, ::4].copy()) or _has_dark_rows(grey[::4].T.copy())


def burnt(pyramid: Pyramid, shape: tuple[int, ...], dice: Array) -> Array:
    """A map of where the picture is pure white. Where that encloses a die, it is only paper."""
    grey = cv2.cvtColor(_overview(pyramid), cv2.COLOR_BGR2GRAY)
    white = (cv2.resize(grey, shape[::-1]) > settings.BURNT).astype(np.uint8)
    places = (dice[:, :3] * shape[1] / pyramid.width).tolist()
    for outline in cv2.findContours(white, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        if any(cv2.pointPolygonTest(outline, (x, y), True) > size for x, y, size in places):
            cv2.drawContours(white, [outline], 0, 0, cv2.FILLED)
    return np.asarray(white)


def veil_in(pyramid: Pyramid) -> Problem:
    if is_banded(pyramid):
        return Problem.BANDS
    return (
        Problem.GLARE if _overview(pyramid).min(2).max() > settings.BURNT else Problem.UNEXPLAINED
    )


def _pixels(pyramid: Pyramid, dice: Sequence[_Place]) -> Array:
    """In CIELAB: an overview of the picture, and a closer view of the dice for their pips."""
    patches = [pyramid.scaled(32 / pyramid.long_side)]
    for x, y, size in dice[:8]:
        halvings = max(int(np.log2(size / 16)), 0)
        centre = x / 2**halvings, y / 2**halvings
        patches.append(cv2.getRectSubPix(pyramid.level(halvings), (20, 20), centre))
    pixels = np.vstack([patch.reshape(-1, 3) for patch in patches])
    return np.asarray(
        cv2.cvtColor(pixels[None], cv2.COLOR_BGR2Lab)[0] - np.array([0, 128, 128], "f4")
    )


def _has_a_coloured_lamp(pyramid: Pyramid, dice: Sequence[_Place]) -> bool:
    """Nearly every die has white in its body or its pips. Under a coloured lamp, nothing has."""
    lightness, redness, yellowness = _pixels(pyramid, dice).T
    bright = lightness >= 0.75 * lightness.max()
    pinkness = np.sort((redness - np.maximum(yellowness, 0) / 4)[bright])
    chroma = np.sort(np.hypot(redness, yellowness)[bright])
    count = len(chroma)
    return bool(
        pinkness[count // 3] > settings.LAMP_PINKNESS or chroma[count // 10] > settings.LAMP_CHROMA
    )


def cast_of(pyramid: Pyramid, dice: Sequence[_Place]) -> Cast:
    blue, green, red = cv2.split(pyramid.scaled(160 / pyramid.long_side))
    if max(cv2.absdiff(blue, green).max(), cv2.absdiff(red, green).max()) <= settings.GREY:
        return Cast.GREY
    return Cast.LAMP if dice and _has_a_coloured_lamp(pyramid, dice) else Cast.NONE
