"""Prints millions of instructions. On this machine a nanosecond of CPU time is one instruction."""

import json
import sys
import time
from pathlib import Path

import cv2

import dicecup
from vision.photos import open_photo
from vision.tray import TrayReader


def millions(work):
    began = time.process_time_ns()
    result = work()
    return round((time.process_time_ns() - began) / 1e6), result


def advise(director):
    return dicecup.advise(
        "g6 g3 g3 g1 b4 b2", director=director, allies=["3/2/0", "4/1/0"], play_for="party"
    )


cv2.setNumThreads(1)
reader, picture = TrayReader(), open_photo(Path(sys.argv[1]))
reader.read(picture)  # the first of each loads its libraries
advise(director=2)
read, reading = millions(lambda: reader.read(picture))
solve, advice = millions(lambda: advise(director=6))
values = sorted(die.value for die in reading.dice)
print(json.dumps({"read": read, "values": values, "solve": solve, "worth": advice.game_value}))
