from dataclasses import replace

import cv2
import numpy as np
import pytest

from tests.trays import FACES, cubes, throw, tray_picture, with_hand
from vision.reading import Problem, Tray
from vision.render.tray import picture_of
from vision.settle import Watcher
from vision.tray import TrayReader

EMPTY, DICE = tray_picture([]), tray_picture()


class Film:
    def __init__(self, **options):
        self.watcher, self.now, self.sightings = Watcher(TrayReader(), **options), 0, []

    def show(self, *frames, hold=6):
        for frame in [*frames, *frames[-1:] * hold]:
            self.now += 1 / 15
            self.sightings += filter(None, [self.watcher.see(frame, self.now)])
        return self

    @property
    def rolls(self):
        return [each.reading.faces for each in self.sightings if each.tray is Tray.ROLLED]


def test_moving_dice_are_named_and_then_read_once():
    film = Film().show(EMPTY).show(*throw(), hold=0)
    assert (film.sightings[-1].reading.problems, film.rolls) == ([Problem.MOVING], [])
    assert film.show(DICE, hold=100).rolls == [sorted(FACES)]


def test_a_hand_that_passes_over_is_no_new_roll():
    passing = [with_hand(DICE, (x, 240)) for x in (150, 300, 450)]
    assert Film().show(DICE).show(*passing).show(DICE).rolls == [sorted(FACES)]


def test_nothing_is_read_under_a_resting_hand():
    film = Film().show(with_hand(DICE))
    assert (film.rolls, film.sightings[-1].reading.problems[0]) == ([], Problem.HAND)
    assert film.show(DICE).rolls == [sorted(FACES)]


def test_taking_out_one_die_is_no_new_roll():
    assert Film().show(DICE).show(picture_of(cubes()[1:])).rolls == [sorted(FACES)]


def test_the_same_faces_count_again_once_the_tray_was_cleared():
    assert Film().show(DICE).show(EMPTY).show(tray_picture(seed=1)).rolls == [sorted(FACES)] * 2


def test_dice_that_were_there_at_the_start_wait_to_be_asked_for():
    film = Film(wary=True).show(DICE)
    assert (film.rolls, film.sightings[-1].tray) == ([], Tray.LINGERING)
    film.watcher.look_again()
    assert film.show(DICE).rolls == [sorted(FACES)]


@pytest.mark.parametrize("flicker", [0, 0.05])
def test_noise_and_flicker_are_not_motion(flicker):
    rng = np.random.default_rng(0)
    frames = [
        np.clip(DICE * (1 + flicker * (-1) ** index) + rng.normal(0, 4, DICE.shape), 0, 255).astype(
            np.uint8
        )
        for index in range(8)
    ]
    assert Film().show(*frames, hold=0).rolls == [sorted(FACES)]


def test_a_soft_shadow_that_creeps_in_is_not_motion():
    columns = np.arange(DICE.shape[1])[:, None]
    shades = (1 - 0.3 * np.exp(-(((columns - 25 * index) / 90) ** 2)) for index in range(8))
    frames = [(DICE * shade).astype(np.uint8) for shade in shades]
    assert Film().show(*frames, hold=0).rolls == [sorted(FACES)]


def test_a_trembling_camera_is_not_motion():
    nudged = cv2.warpAffine(
        DICE,
        np.float32([[1, 0, 1], [0, 1, 0.5]]),
        DICE.shape[1::-1],
        None,
        cv2.INTER_LINEAR,
        cv2.BORDER_REPLICATE,
    )
    assert Film().show(*[DICE, nudged] * 4, hold=0).rolls == [sorted(FACES)]


def test_one_die_that_still_spins_holds_the_roll_back():
    first, *rest = cubes()
    frames = [picture_of([replace(first, spin=0.4 * index), *rest]) for index in range(8)]
    assert Film().show(*frames, hold=0).rolls == []
