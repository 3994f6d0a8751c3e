"""One campaign's backups. They are numbered, since a Pi with no network has no reliable date."""

from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from filelock import FileLock

from kiosk.faults import FaultError, explained
from kiosk.storage.files import sync_folder, write_whole
from kiosk.storage.journal import Journal
from kiosk.storage.listing import Rulebooks

_KEPT = 10  # of the newest, and of every tenth before them


@dataclass(frozen=True)
class Backup:
    """A backup that has been read back and found sound."""

    path: Path
    table: Any
    last_told: str

    @property
    def number(self) -> int:
        return int(self.path.stem)


def _verified(path: Path, games: Rulebooks) -> Backup:
    with closing(Journal[Any](path, games, read_only=True)) as journal:
        journal.verify()
        told = [line for entry in journal.history(last=1) for line in entry.told]
        return Backup(path, journal.state, told[-1] if told else "")


class Backups:
    """The folder of one campaign's backups."""

    def __init__(self, folder: Path, games: Rulebooks) -> None:
        self._folder, self._games = folder, games

    def files(self) -> list[Path]:
        """Newest first."""
        numbered = (file for file in self._folder.glob("*.sqlite") if file.stem.isdecimal())
        return sorted(numbered, key=lambda file: -int(file.stem))

    def sound(self) -> Iterator[Backup]:
        """Newest first."""
        for file in self.files():
            with suppress(FaultError):
                yield _verified(file, self._games)

    def newest(self) -> Backup | None:
        return next(self.sound(), None)

    def add(self, snapshot: bytes) -> Path | None:
        """An old backup goes only when the new one has been read back and found sound."""
        with explained(f"{self._folder} could not be written"):
            self._folder.mkdir(parents=True, exist_ok=True)
            with FileLock(self._folder / ".lock"):  # the timer and a closing kiosk may meet
                files = self.files()
                if files and files[0].read_bytes() == snapshot:
                    return None
                path = self._folder / f"{int(files[0].stem) + 1 if files else 1:06}.sqlite"
                unverified = self._folder / "unverified"
                try:
                    write_whole(unverified, snapshot)
                    _verified(unverified, self._games)
                    unverified.rename(path)
                finally:
                    unverified.unlink(missing_ok=True)
                sync_folder(self._folder)
                self._thin_out()
                return path

    def add_and_keep(self, snapshot: bytes, old_format: int) -> None:
        """A second copy is never thinned out, since an older release can open no later backup."""
        self.add(snapshot)
        write_whole(self._folder / f"format-{old_format}.sqlite", snapshot)

    def _thin_out(self) -> None:
        older = self.files()[_KEPT:]
        tenths = [file for file in older if int(file.stem) % 10 == 0][:_KEPT]
        for file in set(older) - set(tenths):
            file.unlink()
