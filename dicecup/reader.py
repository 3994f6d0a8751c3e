"""Reads dice from photos and videos, for programs."""

import io
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from dicecup.errors import InputError
from vision.kinds import ANY_KIND, Kind
from vision.lessons import Lesson
from vision.reading import MOST_DICE, Problem

if TYPE_CHECKING:
    from vision.arrays import Array
    from vision.files import FileReading
    from vision.photos import Photo
    from vision.tray import TrayReader

KINDS = {kind.value: frozenset({kind}) for kind in Kind} | {"any": ANY_KIND}


@dataclass(frozen=True)
class Die:
    """One die that was read. `x` and `y` are its top face's centre in the upright photo."""

    sides: int
    kind: str
    value: int
    colour: str
    x: int
    y: int
    sure: bool


@dataclass(frozen=True)
class Reading:
    """The dice of one roll. It is `sure` if it can be trusted unseen, and has `problems` if not."""

    dice: tuple[Die, ...]
    sure: bool
    problems: tuple[str, ...]
    ms: float = field(compare=False)  # the time that reading took, without decoding
    frame: int | None = None  # in a video, the frame at which the roll was accepted

    @property
    def advice(self) -> str:
        """What a person should do about the problems, in whole sentences."""
        return " ".join(Problem(problem).advice for problem in self.problems)

    def to_dict(self) -> dict[str, Any]:
        """What `dicecup read --json` prints, less the file's name."""
        frame = {} if self.frame is None else {"frame": self.frame}
        dice, problems = list(map(asdict, self.dice)), list(self.problems)
        return {**frame, "sure": self.sure, "ms": self.ms, "dice": dice, "problems": problems}


def _result(found: "FileReading") -> Reading:
    reading, scale = found.reading, found.photo.scale
    if Problem.TOO_MANY in reading.problems:
        raise InputError(f"too many dice: the most in one roll is {MOST_DICE}")
    dice = []
    for die in reading.dice:
        x, y = (round((each + 0.5) * scale - 0.5) for each in (die.x, die.y))
        dice.append(Die(die.kind.sides, die.kind.value, die.value, die.colour, x, y, die.sure))
    problems = tuple(problem.value for problem in reading.problems)
    return Reading(tuple(dice), reading.sure, problems, round(found.ms, 1), found.frame)


def _kinds(kind: object) -> frozenset[Kind]:
    names = kind if isinstance(kind, set | frozenset | list | tuple) and kind else [kind]
    try:
        return frozenset().union(*(KINDS[str(name).strip().lower()] for name in names))
    except KeyError:
        raise InputError(f"kind must be one of {', '.join(KINDS)}") from None


def _photo(given: object) -> "Photo":
    import numpy as np

    from vision.files import is_video
    from vision.photos import Photo, load_photo

    if isinstance(given, str | os.PathLike):
        if is_video(Path(given)):
            raise InputError("a video, not a photo: `rolls` reads those")
        return load_photo(Path(given))
    if isinstance(given, bytes | bytearray | memoryview):
        return load_photo(io.BytesIO(given))
    if not isinstance(given, np.ndarray):
        raise InputError("a photo is a path, the bytes of an image file or a BGR array")
    if given.dtype != np.uint8 or given.ndim != 3 or given.shape[2] != 3 or not given.size:
        raise InputError(
            f"an array must be uint8 with the shape (height, width, 3), "
            f"and this is {given.dtype} with the shape {given.shape}"
        )
    return Photo(np.ascontiguousarray(given))


@contextmanager
def _as_input_errors() -> Iterator[None]:
    from vision.photos import UnreadableError

    try:
        yield
    except UnreadableError as error:
        raise InputError(str(error)) from None


class Reader:
    """Reads the dice in photos and videos. Make one and keep it: threads may share it.

        reading = dicecup.Reader().read("roll.jpg", kind="d20")

    `kind` is what to expect: pips, d4, d6, d8, d10, d12, d20, tens or any, or a list of those.
    `lessons` are the faces that a table has taught.
    """

    def __init__(self, *, lessons: Iterable[Lesson] = ()) -> None:
        from vision.networks import Networks
        from vision.numerals.recall import Recall

        self._networks = Networks()
        self._recall = Recall(list(lessons), self._networks).study()

    def _expecting(self, kind: object) -> "TrayReader":
        from vision.tray import TrayReader

        return TrayReader(kinds=_kinds(kind), recall=self._recall, networks=self._networks)

    def read(
        self, photo: "str | os.PathLike[str] | bytes | Array", kind: str | Iterable[str] = "pips"
    ) -> Reading:
        """Reads a path, the bytes of an image file, or a BGR array such as OpenCV gives.

        Raises `InputError` if the photo cannot be opened, or shows more than 30 dice.
        """
        from vision.files import read_photo

        reader = self._expecting(kind)
        with _as_input_errors():
            return _result(read_photo(_photo(photo), reader))

    def rolls(
        self, file: str | os.PathLike[str], kind: str | Iterable[str] = "pips"
    ) -> Iterator[Reading]:
        """Each roll of a video as it settles, or the one roll of a photo.

        A video that is cut off gives the rolls that it has, and then raises `InputError`.
        """
        return (reading for reading, _ in self._rolls(file, kind))

    def annotated_rolls(
        self, file: str | os.PathLike[str], kind: str | Iterable[str] = "pips"
    ) -> Iterator[tuple[Reading, bytes]]:
        """As `rolls`, each with a PNG picture on which what was seen is drawn."""
        from vision.annotate import annotated_png

        for reading, found in self._rolls(file, kind):
            yield reading, annotated_png(found.photo.picture, found.reading)

    def _rolls(self, file: object, kind: object) -> Iterator[tuple[Reading, "FileReading"]]:
        from vision.files import read_file

        if not isinstance(file, str | os.PathLike):
            raise InputError("a video is given by its path")
        with _as_input_errors():
            for found in read_file(Path(file), self._expecting(kind)):
                yield _result(found), found
