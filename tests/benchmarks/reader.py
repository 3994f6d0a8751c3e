"""The reader's accuracy, speed and memory, on one thread."""

import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import cv2
import numpy as np

from kiosk.devices.photo_reader import PhotoJob
from kiosk.devices.photo_sighting import sight
from tests.benchmarks.blob_reader import read_blobs
from tests.benchmarks.memory import peak_megabytes
from tests.photos import POOLS, counted_photos, kinds_of, total_score
from tests.trays import FACES, calibration_of, read_pips, reader, throw, tray_picture
from vision.kinds import PIPS_ONLY
from vision.lessons import Lesson
from vision.reading import Tray
from vision.watch.settle import Watcher

PHOTOS = Path(os.environ["DICECUP_PHOTOS"]) if "DICECUP_PHOTOS" in os.environ else None


def milliseconds(read, picture):
    began = time.process_time()
    read(picture)
    return 1000 * (time.process_time() - began)


def accuracy(folder):
    total = total_score(folder)
    dice, rolls, sure = (
        f"{total[part] / total[whole]:.1%}"
        for part, whole in (("dice_right", "dice"), ("exact", "rolls"), ("sure", "rolls"))
    )
    return f"{dice}, {rolls}, {sure}, {total['sure_but_wrong']} of {total['rolls']}"


def on_photos(name):
    """The first round only loads the models."""
    photos = list(counted_photos(PHOTOS / name))
    photos = [(p, kinds_of(label)) for p, label in photos[:: max(len(photos) // 25, 1)]]
    for _ in range(2):
        times = [
            (milliseconds(reader(kinds=k).read, p), milliseconds(read_blobs, p)) for p, k in photos
        ]
    ours, blobs = map(median, zip(*times, strict=True))
    return f"{ours:.1f} ms, {blobs:.1f} ms"


def as_camera_sees(picture, width, seed=0):
    """The simulator's tray, enlarged and with a sensor's noise."""
    large = cv2.resize(picture, (width, width * 3 // 4))
    noise = np.random.default_rng(seed).normal(0, 3, large.shape)
    return np.clip(large + noise, 0, 255).astype(np.uint8)


def calibrated_reader(width):
    def seen(faces):
        return as_camera_sees(tray_picture(faces), width)

    samples = {word: seen([(word, 2), (word, 5)]) for word, _ in FACES[::2]}
    return reader(calibration=calibration_of(seen([]), samples))


def against_the_baseline(calibrated, width):
    frames = [as_camera_sees(tray_picture(seed=seed), width) for seed in range(15)]
    times = [(milliseconds(calibrated.read, f), milliseconds(read_blobs, f)) for f in frames]
    ours, blobs = map(median, zip(*times, strict=True))
    return f"{ours:.1f} ms, {blobs:.1f} ms: {ours / blobs:.2f}"


def from_stopping_to_result(calibrated, width, frame_ms=1000 / 15):
    """The frames that must be waited for, and the work on the last of them."""
    watcher, tumble = Watcher(calibrated), [tray_picture([]), *throw()]
    for index, picture in enumerate(tumble + tumble[-1:] * 15):
        frame, began = as_camera_sees(picture, width, index), time.process_time()
        sighting = watcher.see(frame, index * frame_ms / 1000)
        if sighting and sighting.tray is Tray.ROLLED:
            work = 1000 * (time.process_time() - began)
            return f"{(index + 1 - len(tumble)) * frame_ms + work:.0f} ms"
    return "never"


def idle_share(faces):
    """Half a minute of noisy 720p frames at 15 a second. Capture itself is not counted."""
    still, rng = cv2.resize(tray_picture(faces), (1280, 720)), np.random.default_rng(0)
    frames = [
        np.clip(still + rng.normal(0, 3, still.shape), 0, 255).astype(np.uint8) for _ in range(8)
    ]
    watcher, began = Watcher(reader()), time.process_time()
    for index in range(450):
        watcher.see(frames[index % 8], index / 15)
    return (time.process_time() - began) / 30


def memory_to_read(size):
    """The peak of a whole `dicecup read`."""
    program = "import sys, kiosk.cli.main as cli; cli.main(sys.argv[1:])\n"
    program += "print(open('/proc/self/status').read())"
    with TemporaryDirectory() as folder:
        cv2.imwrite(photo := f"{folder}/large.jpg", cv2.resize(tray_picture(), size))
        status = subprocess.check_output([sys.executable, "-c", program, "read", photo], text=True)
    return peak_megabytes(status)


def after_one_more_lesson():
    """What a phone's photo takes with 499 lessons, and then with one more."""
    pictures = [tray_picture(FACES[:1] * 25, seed) for seed in range(20)]
    dice = [die for each in pictures for die in reader().read(each, closely=True).dice]
    lessons = tuple(Lesson(die.kind, die.value, die.portrait) for die in dice)
    content = cv2.imencode(".jpg", tray_picture())[1].tobytes()
    jobs = [PhotoJob(content, PIPS_ONLY, {}, lessons[:count]) for count in (499, 499, 500)]
    return (
        " and ".join(f"{ms:.0f}" for ms in [milliseconds(sight, job) for job in jobs][1:]) + " ms"
    )


def figures():
    cv2.setNumThreads(1)
    sets = [*(name for pool in POOLS.values() for name in pool), "once-silent"]
    for name in sets if PHOTOS else ():
        yield f"{name}: dice, rolls, sure, wrongly", accuracy(PHOTOS / name), ""
    for name in ("pips", "numerals", "handfuls-slanted") if PHOTOS else ():
        yield f"Reading {name}, and blobs", on_photos(name), ""
    for width in (640, 1152):
        calibrated = calibrated_reader(width)
        measured = against_the_baseline(calibrated, width)
        yield f"Six calibrated dice and blobs, {width} wide", measured, "1.5"
    yield (
        "From the dice stopping to the result",
        from_stopping_to_result(calibrated, width),
        "200 ms",
    )
    pictures = [tray_picture((FACES * 5)[:count]) for count in (2, 10, 20, 30)]
    times = [median(milliseconds(read_pips, picture) for _ in range(5)) for picture in pictures]
    yield "Reading 2, 10, 20 and 30 dice", ", ".join(f"{ms:.0f}" for ms in times) + " ms", "linear"
    yield (
        "Watching a still tray: empty, 30 dice",
        f"{idle_share([]):.1%}, {idle_share(FACES * 5):.1%} of a core",
        "10%",
    )
    yield "A photo with 499 lessons, and with one more", after_one_more_lesson(), ""
    if sys.platform == "linux":
        peaks = (f"{memory_to_read(size):.0f}" for size in ((4000, 3000), (8160, 6144)))
        yield "Peak memory for 12 and 50 megapixels", " and ".join(peaks) + " MB", "400 MB"
    models = Path(__file__).parents[2].glob("vision/models/*")
    yield "The models", f"{sum(model.stat().st_size for model in models) / 1e6:.1f} MB", "15 MB"
