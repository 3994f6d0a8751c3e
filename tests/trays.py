"""Pictures and videos of the simulator's tray."""

import cv2
import numpy as np

from vision.calibration import Calibration
from vision.networks import Networks
from vision.render.clutter import draw_hand
from vision.render.lens import develop
from vision.render.tray import HEIGHT, WIDTH, picture_of, scatter, tumbling
from vision.survey import survey
from vision.tray import TrayReader

FACES = [("white", 6), ("white", 1), ("black", 4), ("black", 2), ("red", 5), ("red", 3)]


NETWORKS = Networks()  # shared, so that each model is loaded once


def reader(*arguments, **options):
    return TrayReader(*arguments, networks=NETWORKS, **options)


def read_pips(picture, words=None):
    return reader(words).read(picture)


def calibration_of(empty, samples):
    """From a picture of the empty tray, and one of a few dice for each label."""
    tray = survey(empty, networks=NETWORKS)
    dice = {label: survey(each, networks=NETWORKS).reading.dice for label, each in samples.items()}
    return Calibration().with_tray(tray).with_colours(dice, tray.width)


def cubes(faces=FACES, seed=0):
    return scatter(np.random.default_rng(seed), faces)


def tray_picture(faces=FACES, seed=0):
    return picture_of(cubes(faces, seed))


def with_hand(picture, palm=(300, 240), seed=0):
    canvas = (picture.astype(np.float32) / 255) ** 2.2
    draw_hand(np.random.default_rng(seed), canvas, np.array(palm), 36)
    return develop(canvas)


def throw(faces=FACES, seed=0):
    return [
        picture_of([tumbling(cube, step / 4) for cube in cubes(faces, seed)])
        for step in range(1, 5)
    ]


def write_frames(path, frames):
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter_fourcc(*"MJPG"), 15, (WIDTH, HEIGHT))
    for frame in frames:
        writer.write(frame)
    writer.release()
    return path


def write_video(path, rolls):
    frames = []
    for seed, faces in enumerate(rolls):
        tumble = throw(faces, seed)
        frames += [tray_picture([])] * 5 + tumble + tumble[-1:] * 12
    return write_frames(path, frames)
