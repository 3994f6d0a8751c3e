import cv2
import numpy as np
import pytest

from tests.trays import FACES, calibration_of, read_pips, reader, tray_picture
from vision.reader.lighting import is_banded
from vision.reader.pyramid import Pyramid
from vision.reading import Problem

DICE = tray_picture()
# What each does to blue, green and red. A NoIR camera adds infrared, mostly as red and blue.
LAMPS = {
    "purple": np.diag([0.95, 0.5, 0.85]),
    "red": np.diag([0.4, 0.45, 1.0]),
    "NoIR": np.array([[0.6, 0, 0.2, 45], [0, 0.6, 0.1, 22], [0, 0, 0.8, 62]]),
}


@pytest.mark.parametrize("axis", [0, 1])
@pytest.mark.parametrize(("period", "darkest"), [(60, 0.3), (160, 0.05), (420, 0.1)])
def test_dark_bands_are_named(period, darkest, axis):
    wave = np.sin(np.arange(DICE.shape[axis]) * 2 * np.pi / period + 1)
    light = np.expand_dims(np.clip(0.8 + wave, darkest, 1), (1 - axis, 2))
    assert Problem.BANDS in read_pips((DICE * light).astype(np.uint8)).problems


def test_dark_bands_are_named_on_a_tray_that_lies_on_black():
    framed = cv2.copyMakeBorder(DICE, 40, 40, 160, 160, cv2.BORDER_CONSTANT)
    light = np.clip(0.8 + np.sin(np.arange(len(framed)) / 12), 0.3, 1)[:, None, None]
    assert Problem.BANDS in read_pips((framed * light).astype(np.uint8)).problems
    assert Problem.BANDS not in read_pips(framed).problems


def test_a_faint_sheen_on_black_felt_is_no_band():
    sheen = 14 + 12 * np.cos(np.arange(DICE.shape[1]) / 50)
    felt = np.zeros_like(DICE) + sheen[:, None].astype(np.uint8)
    assert not is_banded(Pyramid(felt))


@pytest.mark.parametrize("lamp", LAMPS)
def test_colour_is_doubted_under_a_coloured_lamp_until_calibration_learns_it(lamp):
    def lit(faces):
        return cv2.transform(tray_picture(faces), LAMPS[lamp])

    unlearned = read_pips(lit(FACES))
    assert unlearned.problems == [Problem.COLOURED_LIGHT, Problem.COLOUR]
    assert not any(die.sure for die in unlearned.dice)
    samples = {word: lit([(word, 2), (word, 5)]) for word in ("white", "black", "red")}
    calibration = calibration_of(lit([]), samples)
    learned = reader(calibration=calibration).read(lit(FACES))
    assert (learned.faces, learned.problems) == (sorted(FACES), [])
