"""A small file of the data folder, kept with a campaign's care.

Its owner writes a change before applying it. A damaged one is named, and is never taken for a
missing one, so that its owner can fail closed.
"""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from kiosk.faults import FaultError, explained
from kiosk.storage.files import sync_folder, write_whole

Value = TypeVar("Value")


class DamagedFileError(FaultError):
    """A small file is there, but cannot be understood."""


@dataclass(frozen=True)
class SmallFile(Generic[Value]):
    """One value, as text. `parse` raises ValueError for a text that is no such value."""

    path: Path
    parse: Callable[[str], Value]
    spell: Callable[[Value], str]

    def read(self) -> Value | None:
        """None only if there is no file."""
        try:
            return self.parse(self.path.read_text("utf-8-sig"))
        except FileNotFoundError:
            return None
        except (OSError, ValueError):
            raise DamagedFileError(f"{self.path.name} is damaged") from None

    def write(self, value: Value) -> None:
        with explained(f"{self.path} could not be saved"):
            self.path.parent.mkdir(exist_ok=True)
        write_whole(self.path, self.spell(value).encode())

    def write_even_if_full(self, value: Value) -> None:
        """For a change that takes access away. A full disk still lets a file be overwritten.

        A power cut could then leave it damaged, which takes access away too.
        """
        try:
            self.write(value)
        except FaultError:
            if not self.path.exists():
                raise
            with explained(f"{self.path} could not be saved"), self.path.open("r+b") as file:
                file.write(self.spell(value).encode())
                file.truncate()
                os.fsync(file.fileno())

    def remove(self) -> None:
        with explained(f"{self.path} could not be removed"):
            self.path.unlink(missing_ok=True)
            sync_folder(self.path.parent)
