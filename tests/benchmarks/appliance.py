"""The running kiosk, drawing 1280 by 720 on its side: its start, its answers and its memory."""

import compileall
import multiprocessing
import os
import socket
import statistics
import subprocess
import sys
import time
from pathlib import Path
from queue import SimpleQueue
from tempfile import TemporaryDirectory

import numpy as np

from kiosk import signals
from kiosk.devices.simulator import SimulatedTray
from kiosk.devices.tray_watcher import TrayWatcher
from kiosk.settings.sections import Colours
from kiosk.signals import Press
from tests.bot import OK, Bot, seat_two_players
from tests.live import Live
from tests.trays import FACES, tray_picture, write_video

_TOUCH_DISPLAY = "[display]\nwidth = 1280\nheight = 720\nrotation = 90"
_ROUNDS, _ROLLS, _PRESSES = 1000, 200, 400


def pss(process):
    lines = Path(f"/proc/{process}/smaps_rollup").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith("Pss:")) / 1000


def rss():
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 1e6


def table(folder, settings=_TOUCH_DISPLAY):
    data = seat_two_players(Path(folder))
    (data / "settings.toml").write_text(settings)
    return data


def launch(data, *arguments, then=lambda process: None):
    """The seconds until it tells systemd that its first screen is drawn."""
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(f"\0dicecup-bench-{os.getpid()}")
        command = [Path(sys.executable).with_name("dicecup"), "run", "--data", data, *arguments]
        told = {"NOTIFY_SOCKET": f"@dicecup-bench-{os.getpid()}", "GPIOZERO_PIN_FACTORY": "mock"}
        began = time.perf_counter()
        with subprocess.Popen(command, env=os.environ | told, stderr=subprocess.DEVNULL) as kiosk:
            systemd.recv(99)
            seconds, result = time.perf_counter() - began, then(kiosk.pid)
            kiosk.terminate()
    return seconds, result


def peak_of_family(process):
    peak = 0
    for _ in range(32):
        time.sleep(0.25)
        children = Path(f"/proc/{process}/task/{process}/children").read_text().split()
        peak = max(peak, sum(map(pss, [process, *children])))
    return peak


def button_to_frame(data):
    """From a mock pin's edge to the end of the flip. The data is in memory, so no sync counts."""
    live, drawn, waits = Live(data, camera=str(data / "rolls.avi")), SimpleQueue(), []
    bot, in_motion = Bot(live, 1), []
    live.on_screen = lambda screen: drawn.put((time.perf_counter(), screen))

    def person(live):
        time.sleep(3)
        while len(waits) < _PRESSES:
            for move in bot.moves(live.screen):
                time.sleep(0.035)
                before = live.screen
                while not drawn.empty():
                    drawn.get()
                if not isinstance(move, signals.Press | signals.Release):
                    live.console.post(move)
                    drawn.get()
                    continue
                pin = live.pin(move.button)
                if pin.state == isinstance(move, signals.Release):
                    continue
                began = time.perf_counter()
                pin.drive_low() if isinstance(move, signals.Press) else pin.drive_high()
                ended, screen = drawn.get()
                while screen.progress < 1 and screen.view == before.view and move == Press(OK):
                    ended, screen = drawn.get()  # that frame was the animation's own
                if screen != before and (before.progress == 1 or move == Press(OK)):
                    waits.append(1000 * (ended - began))
                    if before.progress < 1:
                        in_motion.append(waits[-1])

    live.run(person)
    return *np.percentile(waits, [50, 99]), max(in_motion), len(in_motion)


def memory_of_play(data):
    live, sizes = Live(data, sim=True), {}
    bot = Bot(live, 1)

    def move(screen):
        if (done := live.viewer.public.round_number - 1) in (_ROUNDS // 10, _ROUNDS):
            sizes[done] = rss()
        live.close_window() if done >= _ROUNDS else bot(screen)

    live.on_screen = move
    live.run()
    return sizes[_ROUNDS // 10], sizes[_ROUNDS]


def memory_of_reading():
    tray, sizes = SimulatedTray(), []
    watcher, empty = TrayWatcher(tray, Colours().model_dump(), False), tray_picture([])
    rolls = [tray_picture(FACES[: 2 + seed % 5], seed) for seed in range(20)]
    while len(sizes) < _ROLLS:
        for picture, wanted in ((empty, False), (rolls[len(sizes) % 20], True)):
            tray.show(picture)
            while not any(
                isinstance(each, signals.Sighted) and bool(each.picture) == wanted
                for each in watcher.step()
            ) and (sizes or wanted):
                pass
        sizes.append(rss())
    return sizes[_ROLLS // 10 - 1], sizes[-1]


def _send(pipe, work, *arguments):
    pipe.send(work(*arguments))


def afresh(*call):
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_send, args=(theirs, *call))
    process.start()
    theirs.close()
    result = ours.recv()
    process.join()
    return result


def figures():
    os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    for package in ("dicecup", "firmware", "kiosk", "rules", "vision"):  # as an install does
        compileall.compile_dir(package, quiet=1)
    with TemporaryDirectory(dir="/dev/shm") as folder:
        data = table(folder)
        starts = [launch(data)[0] for _ in range(10)]
        yield (
            "Launch to first screen, median; worst of 10",
            f"{statistics.median(starts):.2f} s; {max(starts):.2f} s",
            "1 s",
        )
        video = write_video(data / "rolls.avi", [FACES[:5], FACES * 2, FACES * 4])
        yield (
            "Summed PSS, reading and solving",
            f"{launch(data, '--camera', video, then=peak_of_family)[1]:.0f} MB",
            "350 MB",
        )
    with TemporaryDirectory(dir="/dev/shm") as folder:
        write_video(Path(folder, "rolls.avi"), [[]])
        median, worst, in_motion, count = afresh(button_to_frame, table(folder))
        yield (
            "Button to frame, median; 99th percentile",
            f"{median:.1f} ms; {worst:.1f} ms",
            "30 ms",
        )
        yield f"Button to frame in an animation, worst of {count}", f"{in_motion:.1f} ms", "30 ms"
    with TemporaryDirectory(dir="/dev/shm") as folder:
        early, late = afresh(memory_of_play, table(folder, "[display]\nwidth = 480\nheight = 320"))
        yield (
            f"The loop's RSS after {_ROUNDS // 10} and {_ROUNDS:,} rounds",
            f"{early:.1f} MB; {late:.1f} MB",
            "flat",
        )
    early, late = afresh(memory_of_reading)
    yield (
        f"The reader's RSS after {_ROLLS // 10} and {_ROLLS} rolls",
        f"{early:.1f} MB; {late:.1f} MB",
        "flat",
    )
