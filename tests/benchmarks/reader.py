"""The reader's accuracy, speed and memory, on one thread."""

import os
import subprocess
import sys
import time
from collections import Counter, defaultdict
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import cv2
import numpy as np

from tests.benchmarks.blob_reader import read_blobs
from tests.photos import read_told, score, top_views
from tests.trays import FACES, read_pips, tray_picture
from vision.kinds import ANY_KIND
from vision.settle import Watcher
from vision.tray import TrayReader


def timed(read, picture):
    began = time.perf_counter()
    return read(picture), 1000 * (time.perf_counter() - began)


def real_photos(folder):
    total, times, baseline_times = Counter(), [], []
    for picture, label in top_views(folder):
        (reading, ms), (values, baseline_ms) = timed(read_pips, picture), timed(read_blobs, picture)
        total.update(
            score(label, reading),
            baseline=int(values == sorted(die["value"] for die in label["dice"])),
        )
        times.append(ms)
        baseline_times.append(baseline_ms)

    def share(part, whole):
        return (
            f"{total[part]}/{total[whole]}, {total[part] / total[whole]:.1%}"
            if total[whole]
            else "no labels"
        )

    yield "dice right", share("dice_right", "dice"), "99.5%"
    yield "rolls exact", share("exact", "rolls"), "97%"
    yield "colour right", share("colour_right", "coloured"), "99.5%"
    yield "sure", share("sure", "rolls"), "90%"
    yield "sure but wrong", str(total["sure_but_wrong"]), "0"
    yield "median time", f"{median(times):.1f} ms", "20 ms"
    yield (
        "blob baseline, rolls exact and time",
        f"{share('baseline', 'rolls')}, {median(baseline_times):.1f} ms",
        "",
    )


def numerals(folder):
    groups, times = defaultdict(Counter), defaultdict(list)
    for picture, label in top_views(folder, ("pips", "numerals")):
        reading, ms = timed(partial(read_told, label=label), picture)
        kind = f"d{label['dice'][0]['sides']}" if len(label["dice"]) == 1 else "ten dice"
        for group in ("told", label["file"].split("/")[0], kind):
            groups[group].update(score(label, reading))
        groups["untold"].update(score(label, TrayReader(kinds=ANY_KIND).read(picture)))
        times[len(label["dice"])].append(ms)
    for name, counts in sorted(groups.items()):
        rolls = "{exact}, {sure}, {sure_but_wrong} of {rolls}; dice {dice_right}/{dice}"
        yield f"{name}: right, sure, wrongly", rolls.format_map(counts), ""
    yield (
        "median time, 1 and 10 dice",
        f"{median(times[1]):.0f}, {median(times[10]):.0f} ms",
        "40, 200 ms",
    )


def idle_share(faces):
    """A minute of noisy 720p frames at 15 a second. Capture itself is not counted."""
    still, rng = cv2.resize(tray_picture(faces), (1280, 720)), np.random.default_rng(0)
    frames = [
        np.clip(still + rng.normal(0, 3, still.shape), 0, 255).astype(np.uint8) for _ in range(8)
    ]
    watcher, began = Watcher(TrayReader()), time.process_time()
    for index in range(900):
        watcher.see(frames[index % 8], index / 15)
    return (time.process_time() - began) / 60


def peak_megabytes():
    """Of a whole `dicecup read`. Linux alone keeps a peak that does not include the parent's."""
    program = "import sys, kiosk.cli.main as cli; cli.main(sys.argv[1:])\n"
    program += "print(open('/proc/self/status').read())"
    with TemporaryDirectory() as folder:
        cv2.imwrite(photo := f"{folder}/large.jpg", cv2.resize(tray_picture(), (4000, 3000)))
        status = subprocess.check_output([sys.executable, "-c", program, "read", photo], text=True)
    return int(status.split("VmHWM:")[1].split()[0]) / 1000


def figures():
    cv2.setNumThreads(1)
    for name in ("pips", "pips-crowded") if "DICECUP_PHOTOS" in os.environ else ():
        for figure, *rest in real_photos(Path(os.environ["DICECUP_PHOTOS"], name)):
            yield f"{name}: {figure}", *rest
    if "DICECUP_PHOTOS" in os.environ:
        for figure, *rest in numerals(Path(os.environ["DICECUP_PHOTOS"], "numerals")):
            yield f"numerals, {figure}", *rest
    pictures = [tray_picture((FACES * 5)[:count]) for count in (2, 10, 20, 30)]
    times = [median(timed(read_pips, picture)[1] for _ in range(9)) for picture in pictures]
    yield "Reading 2, 10, 20 and 30 dice", ", ".join(f"{ms:.0f}" for ms in times) + " ms", "linear"
    yield (
        "Watching a still tray: empty, 30 dice",
        f"{idle_share([]):.1%}, {idle_share(FACES * 5):.1%} of a core",
        "10%",
    )
    if sys.platform == "linux":
        yield "Peak memory for 12 megapixels", f"{peak_megabytes():.0f} MB", "400 MB"
