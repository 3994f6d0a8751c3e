"""Reads the dice in a photo, or each roll in a video."""

import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from vision.arrays import Array
from vision.photos import VIDEO_SUFFIXES, Photo, UnreadableError, Video, load_photo
from vision.reading import Problem, Reading, Tray
from vision.settle import Watcher
from vision.tray import TrayReader

_STEP_SECONDS, _MOST_REPEATS = 0.1, 5


@dataclass(frozen=True)
class FileReading:
    """One roll, with the picture in which it was read."""

    reading: Reading
    photo: Photo
    ms: float  # reading alone, without decoding
    frame: int | None = None


def read_photo(photo: Photo, reader: TrayReader) -> FileReading:
    began = time.perf_counter()
    reading = reader.read(photo.picture)
    return FileReading(reading, photo, 1000 * (time.perf_counter() - began))


def _as_shown(frames: Iterable[tuple[Array, float]]) -> Iterator[tuple[int, Array, float]]:
    """A video may store a still scene as one long frame. That frame is shown several times."""
    last = None
    for index, (frame, now) in enumerate(frames):
        if last and now - last[2] > 2 * _STEP_SECONDS:
            for repeat in range(1, min(int((now - last[2]) / _STEP_SECONDS), _MOST_REPEATS)):
                yield last[0], last[1], last[2] + repeat * _STEP_SECONDS
        last = index, frame, now
        yield last


def read_video(path: Path, reader: TrayReader) -> Iterator[FileReading]:
    watcher = Watcher(reader)
    for index, frame, now in _as_shown(Video(path).timed()):
        began = time.perf_counter()
        sighting = watcher.see(frame, now)
        if sighting and (
            sighting.tray is Tray.ROLLED or Problem.TOO_MANY in sighting.reading.problems
        ):
            ms = 1000 * (time.perf_counter() - began)
            yield FileReading(sighting.reading, Photo(frame), ms, index)


def is_video(path: Path) -> bool:
    """A GIF is a video only if it moves."""
    if path.suffix.lower() == ".gif" and path.is_file():
        with suppress(UnreadableError):
            load_photo(path)
            return False
    return path.suffix.lower() in VIDEO_SUFFIXES


def read_file(path: Path, reader: TrayReader) -> Iterator[FileReading]:
    if is_video(path):
        yield from read_video(path, reader)
    else:
        yield read_photo(load_photo(path), reader)
