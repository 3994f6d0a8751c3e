"""The faces that were taught, one file each, so that one damaged file costs one lesson."""

from contextlib import suppress
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, ValidationError

from kiosk.faults import FaultError, explained
from kiosk.storage.files import write_whole
from vision.lessons import Lesson

MOST_LESSONS, _MOST_CORRECTIONS = 500, 100


class _Stored(BaseModel):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    format: Literal[1]
    lesson: Lesson


class Lessons:
    """The folder of faces that the reader has been taught, one file each."""

    def __init__(self, folder: Path, borrowed: tuple[Lesson, ...] = ()) -> None:
        """The `borrowed` ones are loaded with its own, and never changed."""
        self._folder, self._borrowed = folder, borrowed

    def _files(self) -> list[Path]:
        numbered = (file for file in self._folder.glob("*.json") if file.stem.isdecimal())
        return sorted(numbered, key=lambda file: int(file.stem))

    def _by_file(self) -> dict[Path, Lesson]:
        found = {}
        for file in self._files():
            with suppress(OSError, ValidationError):
                lesson = _Stored.model_validate_json(file.read_bytes()).lesson
                if lesson.value in lesson.kind.values:
                    found[file] = lesson
        return found

    def load(self) -> tuple[Lesson, ...]:
        return (*self._borrowed, *self._by_file().values())

    def add(self, *lessons: Lesson) -> None:
        """The oldest corrections make way for new ones. What was taught on purpose never does."""
        held, files = self._by_file(), self._files()
        lessons = tuple(each for each in lessons if each not in held.values())
        if sum(not each.corrected for each in (*held.values(), *lessons)) > MOST_LESSONS:
            raise FaultError(f"At most {MOST_LESSONS} faces can be taught: forget them first.")
        with explained("The lesson could not be saved"):
            self._folder.mkdir(exist_ok=True)
            for number, lesson in enumerate(lessons, int(files[-1].stem) + 1 if files else 1):
                file = self._folder / f"{number:05}.json"
                write_whole(file, _Stored(format=1, lesson=lesson).model_dump_json().encode())
                held[file] = lesson
            for file in [file for file in held if held[file].corrected][:-_MOST_CORRECTIONS]:
                file.unlink()

    def forget(self, *, corrections_only: bool) -> int:
        files = [f for f, each in self._by_file().items() if each.corrected or not corrections_only]
        with explained("The lessons could not be forgotten"):
            for file in files:
                file.unlink()
        return len(files)
