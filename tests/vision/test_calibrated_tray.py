from dataclasses import replace

import cv2
import numpy as np
import pytest

from tests.trays import FACES, calibration_of, cubes, reader, tray_picture, with_hand
from vision.kinds import COLOURS
from vision.reader.colours import Palette
from vision.reader.lighting import Cast
from vision.reading import Problem
from vision.render.tray import picture_of
from vision.tray.survey import survey

EMPTY, DICE = tray_picture([]), tray_picture()
BAY = np.full_like(EMPTY, (150, 155, 160))


def learn(*words):
    samples = {label: tray_picture([(word, 2), (word, 4), (word, 6)]) for label, word in words}
    return calibration_of(EMPTY, samples)


@pytest.fixture(scope="module")
def fixed():
    return learn(*[(word, word) for word in ("white", "black", "red")])


@pytest.fixture(scope="module")
def cups(fixed):
    return replace(fixed, no_cup=survey(BAY).thumbnail)


def shifted(picture, by):
    return np.hstack([BAY[:, :by], picture[:, :-by]])


def test_the_trays_floor_is_found(fixed):
    assert fixed.tray == pytest.approx((26 / 640, 26 / 480, 614 / 640, 454 / 480), abs=0.025)


def test_the_focus_meter_falls_with_blur():
    meter = [survey(cv2.GaussianBlur(DICE, (0, 0), blur)).focus for blur in (0.3, 1.2, 2.2)]
    assert meter[0] > meter[1] + 0.1 > meter[2] + 0.2


def test_a_calibrated_tray_reads_by_its_own_labels():
    reading = reader(
        calibration=learn(("good", "yellow"), ("bad", "blue"), ("trouble", "purple"))
    ).read(tray_picture([("yellow", 1), ("blue", 2), ("purple", 3)]))
    assert (reading.faces, reading.sure) == ([("bad", 2), ("good", 1), ("trouble", 3)], True)


def test_dice_too_like_each_other_or_the_felt_are_warned_of(fixed):
    assert fixed.warnings() == []
    assert learn(("bad", "red"), ("trouble", "red")).warnings() == [
        "The bad and trouble dice look too alike."
    ]
    assert replace(fixed, felt=fixed.swatches["black"].lab).warnings() == [
        "The black dice look too like the felt."
    ]


def test_a_learnt_colour_that_an_unlearnt_label_has_is_warned_of():
    words = {"good": "white", "bad": "black"}
    assert not learn(("good", "yellow")).warnings(words)
    assert len(learn(("good", "black")).warnings(words)) == 1


def test_a_strange_die_is_doubted_and_never_dropped(fixed):
    first, *rest = cubes()
    for strange in (replace(first, size=26), cubes([("blue", 6)])[0]):
        reading = reader(calibration=fixed).read(picture_of([strange, *rest[:2]]))
        assert (len(reading.dice), sum(die.sure for die in reading.dice)) == (3, 2)


def test_a_die_beyond_the_tray_is_no_part_of_the_roll(fixed):
    left_half = reader(calibration=replace(fixed, tray=(0.04, 0.05, 0.5, 0.95)))
    inside, outside = (replace(cube, x=x) for cube, x in zip(cubes()[:2], (150, 500), strict=True))
    assert left_half.read(picture_of([inside, outside])).faces == FACES[:1]


@pytest.mark.parametrize(
    ("problem", "picture"),
    [
        (Problem.NO_CUP, BAY),
        (Problem.CUP_SLIDING, shifted(DICE, 110)),
        (Problem.LID, np.full_like(EMPTY, (60, 40, 30))),
        (Problem.HAND, with_hand(DICE)),
        (Problem.DARK, DICE // 12),
        (Problem.LIGHT_CHANGED, (DICE * 0.6).astype(np.uint8)),
        (Problem.LIGHT_CHANGED, (DICE * (0.7, 0.9, 1)).astype(np.uint8)),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_what_is_amiss_with_the_cup_is_named(cups, problem, picture):
    assert reader(calibration=cups).read(picture).problems[0] is problem


def test_a_cup_need_not_come_to_rest_in_quite_the_same_place(cups):
    reading = reader(calibration=cups).read(np.roll(DICE, (4, -6), (0, 1)))
    assert (reading.faces, reading.problems) == (sorted(FACES), [])


def test_a_moved_camera_is_noticed_and_the_dice_are_still_read(fixed):
    reading = reader(calibration=fixed).read(shifted(DICE, 40))
    assert (reading.faces, reading.problems[0]) == (sorted(FACES), Problem.CAMERA_MOVED)


@pytest.mark.parametrize("colour", ["black", "red"])
def test_a_face_that_mirrors_the_lamp_keeps_its_colour(fixed, colour):
    (cube,) = cubes([(colour, 4)])
    light = (picture_of([cube]) / 255) ** 2.2
    rows, columns = np.indices(light.shape[:2])
    light[np.hypot(columns - cube.x, rows - cube.y) < 0.44 * cube.size] += 0.45
    picture = (np.minimum(light, 1) ** (1 / 2.2) * 255).astype(np.uint8)
    assert reader(calibration=fixed).read(picture).faces == [(colour, 4)]


def test_a_black_die_that_mirrors_the_lamp_is_no_sure_white(fixed):
    palette, white = Palette({}, fixed.swatches), fixed.swatches["white"].lab

    def named(**chances):
        return palette.name(np.array([chances.get(word, 0) for word in COLOURS]), white, Cast.NONE)

    assert named(white=0.4, black=0.6)[1] < 0.5 < named(white=0.99, black=0.01)[1]
