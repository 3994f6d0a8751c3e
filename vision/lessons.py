"""Faces that a table has taught. They are kept as pictures, so that they outlast any model."""

from dataclasses import dataclass, field

from vision.kinds import Kind, Shape


@dataclass(frozen=True)
class Portrait:
    """One die, in the middle of a small square."""

    jpeg: bytes = field(repr=False)
    shape: Shape
    top: tuple[float, float]  # from the middle, in sizes of the die


@dataclass(frozen=True)
class Lesson:
    """A portrait, and the kind and value that a person gave it."""

    kind: Kind
    value: int
    portrait: Portrait
    corrected: bool = False  # it came from a correction in play
