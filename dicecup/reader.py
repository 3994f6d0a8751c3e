"""Reads dice from photos and videos, for programs."""

import io
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from dicecup.errors import InputError
from dicecup.rolls import PicturedRoll
from vision.kinds import ANY_KIND, Kind
from vision.lessons import Lesson
from vision.reading import MOST_DICE, Problem

if TYPE_CHECKING:
    from vision.arrays import Array
    from vision.photos import Photo
    from vision.tray import TrayReader
    from vision.watch.files import FileReading

KINDS = {kind.value: frozenset({kind}) for kind in Kind} | {"any": ANY_KIND}
_OTHER_DICE = "not the roll"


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
    roll: str | None = None  # the one that was expected, in its standard spelling
    total: int | None = None  # of that roll, unless the dice are not its own

    @property
    def advice(self) -> str:
        """What a person should do about the problems, in whole sentences."""
        other_dice = f"These are not the dice of {self.roll}."
        return " ".join(
            other_dice if each == _OTHER_DICE else Problem(each).advice for each in self.problems
        )

    def to_dict(self) -> dict[str, Any]:
        """What `dicecup read --json` prints, less the file's name."""
        frame = {} if self.frame is None else {"frame": self.frame}
        dice, problems = list(map(asdict, self.dice)), list(self.problems)
        read = {**frame, "sure": self.sure, "ms": self.ms, "dice": dice, "problems": problems}
        return read if self.roll is None else read | {"total": self.total}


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


def _totalled(found: "FileReading", roll: PicturedRoll | None) -> Reading:
    reading, dice = _result(found), found.reading.dice
    if roll is None:
        return reading
    total, problems = roll.total(dice), dict.fromkeys(reading.problems)
    if roll.rests_on_an_unclear_colour(dice):
        problems[Problem.COLOUR.value] = None
    if total is None:
        problems[_OTHER_DICE] = None
    return replace(reading, sure=not problems, problems=(*problems,), roll=str(roll), total=total)


def expected(kind: object, roll: object) -> tuple[frozenset[Kind], PicturedRoll | None]:
    if roll is None:
        return _kinds("pips" if kind is None else kind), None
    pictured = PicturedRoll(roll)
    return pictured.kinds(None if kind is None else _kinds(kind)), pictured


def _kinds(kind: object) -> frozenset[Kind]:
    names = kind if isinstance(kind, set | frozenset | list | tuple) and kind else [kind]
    try:
        return frozenset().union(*(KINDS[str(name).strip().lower()] for name in names))
    except KeyError:
        raise InputError(f"kind must be one of {', '.join(KINDS)}") from None


def _photo(given: object) -> "Photo":
    import numpy as np

    from vision.photos import Photo, load_photo
    from vision.watch.files import is_video

    if isinstance(given, str | os.PathLike):
        if is_video(Path(given)):
            raise InputError("a video, not a photo: `rolls` reads those")
        return load_photo(Path(given))
    if isinstance(given, bytes | bytearray | memoryview):
        return load_photo(io.BytesIO(given))
    if not isinstance(given, np.ndarray):
        raise InputError("a photo is a path, the bytes of an image file or a BGR array")
    if not given.size:
        raise InputError("the array has no pixels")
    if given.dtype != np.uint8 or given.ndim != 3 or given.shape[2] != 3:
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
    It is pips, unless a `roll` such as "2d20kh1+5" says otherwise, and gives the reading a `total`.
    `lessons` are the faces that a table has taught.
    """

    def __init__(self, *, lessons: Iterable[Lesson] = ()) -> None:
        from vision.reader.networks import Networks
        from vision.tray.recall import Recall

        self._networks = Networks()
        self._recall = Recall(list(lessons), self._networks).study()

    def _expecting(self, kinds: frozenset[Kind]) -> "TrayReader":
        from vision.tray import TrayReader

        return TrayReader(kinds=kinds, recall=self._recall, networks=self._networks)

    def read(
        self,
        photo: "str | os.PathLike[str] | bytes | Array",
        kind: str | Iterable[str] | None = None,
        *,
        roll: str | None = None,
    ) -> Reading:
        """Reads a path, the bytes of an image file, or a BGR array such as OpenCV gives.

        Raises `InputError` if the photo cannot be opened, or shows more than 30 dice.
        """
        from vision.watch.files import read_photo

        kinds, pictured = expected(kind, roll)
        reader = self._expecting(kinds)
        with _as_input_errors():
            return _totalled(read_photo(_photo(photo), reader), pictured)

    def rolls(
        self,
        file: str | os.PathLike[str],
        kind: str | Iterable[str] | None = None,
        *,
        roll: str | None = None,
    ) -> Iterator[Reading]:
        """Each roll of a video as it settles, or the one roll of a photo.

        A video that is cut off gives the rolls that it has, and then raises `InputError`.
        """
        return (reading for reading, _ in self._rolls(file, kind, roll))

    def annotated_rolls(
        self,
        file: str | os.PathLike[str],
        kind: str | Iterable[str] | None = None,
        *,
        roll: str | None = None,
    ) -> Iterator[tuple[Reading, bytes]]:
        """As `rolls`, each with a PNG picture on which what was seen is drawn."""
        from vision.annotate import annotated_png

        for reading, found in self._rolls(file, kind, roll):
            yield reading, annotated_png(found.photo.picture, found.reading)

    def _rolls(
        self, file: object, kind: object, roll: object
    ) -> Iterator[tuple[Reading, "FileReading"]]:
        from vision.watch.files import read_file

        if not isinstance(file, str | os.PathLike):
            raise InputError("a video is given by its path")
        kinds, pictured = expected(kind, roll)
        with _as_input_errors():
            for found in read_file(Path(file), self._expecting(kinds)):
                yield _totalled(found, pictured), found
