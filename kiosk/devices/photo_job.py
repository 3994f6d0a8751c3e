"""What the reader of phones' photos is given, and what it gives back."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from kiosk.signals import Sighted
from vision.kinds import Kind
from vision.lessons import Lesson


@dataclass(frozen=True)
class PhotoJob:
    """An image file, and what the reader is to expect in it."""

    content: bytes = field(repr=False)
    kinds: frozenset[Kind]
    colours: Mapping[str, str]  # by role
    lessons: tuple[Lesson, ...] = ()


PhotoResult = Sighted | str  # or why it could not be read
