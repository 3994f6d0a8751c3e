"""The printed mark on a cup, which says whose it is: an ArUco square whose number is the seat."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.arrays import Array
from vision.reading import Problem, Reading
from vision.tray import TrayReader

MARKS = range(9)  # the Director's, and one for each player
CELLS = 6  # across a mark, with its black border
_DICTIONARY = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50)
_LONGEST_SIDE = 640  # a 12 mm mark in the kiosk still has six pixels a cell
_MARGIN = 1.35  # of its size, with the white paper around it
_OF_SUSPECTS = {Problem.UNEXPLAINED, Problem.CUT_OFF}


@dataclass(frozen=True)
class CupMark:
    """A mark that was found, with its four corners in pixels."""

    seat: int
    corners: Array

    def covers(self, x: float, y: float) -> bool:
        centre = self.corners.mean(0)
        paper = (centre + (self.corners - centre) * _MARGIN).astype(np.float32)
        return cv2.pointPolygonTest(paper, (float(x), float(y)), False) >= 0


def mark_picture(seat: int, side: int) -> Array:
    """In grey, without the white margin that it needs."""
    # OpenCV 4.7 renamed both this call and the detector's.
    draw = getattr(cv2.aruco, "generateImageMarker", None) or vars(cv2.aruco)["drawMarker"]
    return np.asarray(draw(_DICTIONARY, seat, side))


def find_marks(picture: Array) -> list[CupMark]:
    scale = min(_LONGEST_SIDE / max(picture.shape[:2]), 1)
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    grey = cv2.resize(grey, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    if hasattr(cv2.aruco, "ArucoDetector"):
        corners, numbers, _ = cv2.aruco.ArucoDetector(_DICTIONARY).detectMarkers(grey)
    else:
        corners, numbers, _ = vars(cv2.aruco)["detectMarkers"](grey, _DICTIONARY)
    found = zip(np.ravel(numbers), corners, strict=True) if corners else ()
    return [CupMark(int(seat), at.reshape(4, 2) / scale) for seat, at in found if seat in MARKS]


def without_marks(reading: Reading, marks: list[CupMark]) -> Reading:
    """Black squares on white paper can pass for a die."""

    def is_clear(x: float, y: float) -> bool:
        return not any(mark.covers(x, y) for mark in marks)

    dice = tuple(die for die in reading.dice if is_clear(die.x, die.y))
    suspects = tuple(each for each in reading.suspects if is_clear(*each[:2]))
    explained = _OF_SUSPECTS if reading.suspects and not suspects else set()
    problems = reading.picture_problems - explained
    return replace(reading, dice=dice, suspects=suspects, picture_problems=problems)


class MarkedCupReader(TrayReader):
    """Reads a tray that may bear a mark. `cup` is the seat that the last frame's mark named."""

    cup: int | None = None

    def read(self, frame: Array, *, closely: bool = False) -> Reading:
        reading = super().read(frame, closely=closely)
        marks = find_marks(frame) if reading.dice or reading.suspects else []
        seats = {mark.seat for mark in marks}
        self.cup = seats.pop() if len(seats) == 1 else None
        return without_marks(reading, marks)
