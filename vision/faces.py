"""What the pipeline asks of each kind of face."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

from vision.arrays import Array
from vision.colour import Palette
from vision.finder import Level
from vision.kinds import PIPS_ONLY, Kind
from vision.reading import SeenDie, Suspect


@dataclass(frozen=True)
class Expected:
    """What is known of the dice beforehand. It can raise doubt, but never adds or drops a die."""

    kinds: frozenset[Kind] = PIPS_ONLY
    palette: Palette = field(default_factory=Palette)
    sizes: tuple[float, float] | None = None  # the least and greatest edge, in pixels


class Placed(Protocol):
    """A die that has been found, and may not have been read yet."""

    x: float
    y: float
    size: float

    @property
    def lean(self) -> Array: ...


class FaceReader(Protocol):
    """Reads the dice of one picture, by their pips or by their numerals."""

    finder: str  # the model that finds such dice
    breadth: float  # of such a die, in sizes

    @property
    def dice(self) -> Sequence[Placed]:
        """What has proved to be a die so far."""

    @property
    def bears_a_numeral(self) -> bool:
        """Whether one of them plainly does, which no tray with dice in it can seem to."""

    def examine(self, places: Array) -> None:
        """Looks closely at each row of x, y, size and score."""

    def suspects(self, size: float) -> list[Suspect]:
        """What was neither proved nor disproved, among dice of that size, once they are read."""

    def read(self, size: float, level: Level) -> list[SeenDie]:
        """Each die's value and doubt. `level` is the one that sees such dice best."""
