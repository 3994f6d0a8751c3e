"""The kiosk's data folder: its campaigns, calibration, Director's code and saved corrections."""

import json
import os
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any, Literal

from filelock import FileLock, Timeout
from pydantic import TypeAdapter, ValidationError

from kiosk.faults import FaultError, explained
from kiosk.signals import Button
from kiosk.storage.backups import Backup, Backups
from kiosk.storage.database import FORMAT
from kiosk.storage.dice_log import DiceLog
from kiosk.storage.files import sync_folder, write_whole
from kiosk.storage.journal import DamagedError, Entry, Journal
from kiosk.storage.lessons import Lessons
from kiosk.storage.links import Links
from kiosk.storage.listing import Rulebooks
from kiosk.storage.nights import Clock, system_clock
from kiosk.tomlfile import read_text
from rules.campaign import MOST_PLAYERS
from vision.calibration import Calibration

_EMPTIED = "(emptied)"


class InUseError(FaultError):
    """Another kiosk has the data folder."""


@dataclass(frozen=True)
class _Stored:
    format: int


@dataclass(frozen=True)
class _StoredCalibration:
    format: Literal[1]
    calibration: Calibration


@dataclass(frozen=True)
class Shelved:
    """One campaign in the list of those that the folder holds."""

    number: int
    table: Any  # none if its file cannot be opened
    title: str = ""  # of its game

    @property
    def name(self) -> str:
        return self.table.name if self.table else "(cannot be opened)"


class DataFolder:
    """The folder in which one kiosk keeps everything."""

    def __init__(self, path: Path, games: Rulebooks, clock: Clock = system_clock) -> None:
        self.games, self.clock = games, clock
        self.path, self._campaigns = path, path / "campaigns"
        self._current, self._code = path / "current-campaign", path / "director-code"
        self._calibration = path / "calibration.json"
        self._backups, self._damaged = path / "backups", path / "damaged"
        self.dice_log = DiceLog(path / "thrown-dice.jsonl")
        self.lessons = Lessons(path / "lessons")
        with explained(f"{self._campaigns} could not be made"):
            self._campaigns.mkdir(parents=True, exist_ok=True)

    @contextmanager
    def reserved(self) -> Iterator[None]:
        """For one kiosk at a time. The lock ends with the process, however that ends."""
        lock = FileLock(self.path / ".kiosk.lock")
        with explained(f"Nothing can be saved in {self.path}"):
            try:
                lock.acquire(blocking=False)
            except Timeout:
                raise InUseError(f"Another Dicecup is using {self.path}: close it first") from None
        try:
            yield
        finally:
            lock.release()

    def numbers(self) -> list[int]:
        """A campaign whose file is gone keeps its number while it can still be brought back."""
        names = [file.stem for file in self._campaigns.glob("*.sqlite")]
        names += [file.stem for file in self._damaged.glob("*/*.sqlite")]
        names += [file.parent.name for file in self._backups.glob("*/*.sqlite")]
        return sorted({int(name) for name in names if name.isdecimal()})

    def _file(self, number: int) -> Path:
        return self._campaigns / f"{number}.sqlite"

    def is_missing(self, number: int) -> bool:
        return not self._file(number).exists()

    def open(self, number: int, *, read_only: bool = False) -> Journal[Any]:
        file = self._file(number)
        if number not in self.numbers():
            raise FaultError(f"There is no campaign {number} in {self.path}")
        if self.is_missing(number):
            raise DamagedError(f"The file of campaign {number} is gone, or set aside", file)
        if not read_only:
            self._back_up_an_old_format(number)
        return Journal(file, self.games, read_only=read_only, clock=self.clock)

    def _back_up_an_old_format(self, number: int) -> None:
        """Opening it to write will migrate it, which must wait if this fails."""
        with closing(self.open(number, read_only=True)) as journal:
            if journal.format < FORMAT:
                journal.verify()
                self.backups(number).add_and_keep(journal.snapshot(), journal.format)

    def verify(self, number: int) -> None:
        with closing(self.open(number, read_only=True)) as journal:
            journal.verify()

    def unwritable(self) -> list[Path]:
        """As a file is after it was copied in by another user."""
        return [file for file in self._campaigns.glob("*.sqlite*") if not os.access(file, os.W_OK)]

    def campaigns(self) -> list[Shelved]:
        shelved = []
        for number in self.numbers():
            try:
                with closing(self.open(number, read_only=True)) as journal:
                    title = self.games.titles[journal.game.name]
                    shelved.append(Shelved(number, journal.state, title))
            except FaultError:
                shelved.append(Shelved(number, None))
        return shelved

    def add_campaign(
        self, start: object = None, history: Sequence[Entry] = (), game: str | None = None
    ) -> int:
        """A running kiosk and an import may both be adding one."""
        with explained("The campaign could not be saved"), FileLock(self._campaigns / ".lock"):
            number = max(self.numbers(), default=0) + 1
            Links(self.path).forget_unbound(number)
            table = start or self.games.named(game or self.games.main).state(f"Campaign {number}")
            with closing(Journal(Path(":memory:"), self.games, table, history)) as journal:
                write_whole(self._file(number), journal.snapshot())
        return number

    @property
    def current(self) -> int | None:
        """The campaign that was last chosen or, failing that, the first."""
        chosen = b""
        with suppress(OSError):
            chosen = self._current.read_bytes().strip()
        return min(self.numbers(), key=lambda number: b"%d" % number != chosen, default=None)

    def make_current(self, number: int) -> None:
        if number != self.current or not self._current.exists():
            write_whole(self._current, f"{number}\n".encode())

    def choose(self, number: int) -> Journal[Any]:
        self.verify(number)
        self.make_current(number)
        return self.open(number)

    def backups(self, number: int) -> Backups:
        return Backups(self._backups / str(number), self.games)

    def back_up(self, number: int) -> Path | None:
        """The new backup, or none if nothing has changed since the last."""
        with closing(self.open(number, read_only=True)) as journal:
            return self.backups(number).add(journal.snapshot())

    def set_aside(self, number: int) -> None:
        """Before its journal is closed: SQLite leaves a file alone once it has been moved."""
        file = self._file(number)
        if parts := sorted(self._campaigns.glob(f"{file.name}*")):
            places = (self._damaged / f"{number}-{attempt}" for attempt in count(1))
            place = next(each for each in places if not each.exists())
            with explained(f"{file} could not be set aside"):
                place.mkdir(parents=True)
                for part in parts:
                    part.rename(place / part.name)
                sync_folder(place)
                sync_folder(self._campaigns)

    def restore(self, number: int, backup: Backup) -> None:
        with self.reserved(), explained(f"{backup.path} could not be restored"):
            Links(self.path).forget_unbound(number)
            self.set_aside(number)
            write_whole(self._file(number), backup.path.read_bytes())
            self.make_current(number)

    @property
    def code(self) -> list[str]:
        """None is set only if there is no file. A damaged or empty one cannot be pressed."""
        if not self._code.exists():
            return []
        return self._code.read_bytes().decode("utf-8-sig", "replace").lower().split() or [_EMPTIED]

    def require_sound_code(self, holder: str) -> None:
        if not set(self.code) <= set(Button):
            fault = "empty" if self.code == [_EMPTIED] else "damaged"
            raise FaultError(
                f"The {holder}'s code is {fault}: delete director-code from the data folder."
            )

    def set_code(self, buttons: Sequence[str]) -> None:
        if buttons:
            write_whole(self._code, " ".join(buttons).encode())
            return
        with explained(f"{self._code} could not be deleted"):
            self._code.unlink(missing_ok=True)
            sync_folder(self.path)

    def load_calibration(self) -> Calibration | None:
        if not self._calibration.exists():
            return None
        try:
            text = read_text(self._calibration)
            if TypeAdapter(_Stored).validate_json(text).format <= 1:
                return TypeAdapter(_StoredCalibration).validate_json(text).calibration
        except (ValidationError, FaultError):
            raise FaultError("The saved calibration is damaged: calibrate again.") from None
        raise FaultError("A newer Dicecup saved the calibration: upgrade, or calibrate again.")

    def save_calibration(self, calibration: Calibration) -> None:
        stored = _StoredCalibration(1, calibration)
        write_whole(self._calibration, TypeAdapter(_StoredCalibration).dump_json(stored))

    def _correction_photo(self, jpeg: bytes) -> Path:
        """A roll that is corrected again keeps its file."""
        folder = self.path / "corrections"
        taken = sorted(file for file in folder.glob("*.jpg") if file.stem.isdecimal())
        for file in taken[-MOST_PLAYERS - 1 :]:
            if file.read_bytes() == jpeg:
                return file
        return folder / f"{max((int(file.stem) for file in taken), default=0) + 1:05}.jpg"

    def forget_correction(self, jpeg: bytes) -> None:
        with explained("A correction could not be removed"):
            photo = self._correction_photo(jpeg)
            photo.with_suffix(".json").unlink(missing_ok=True)
            photo.unlink(missing_ok=True)

    def save_correction(self, jpeg: bytes, label: dict[str, object]) -> None:
        with explained("The correction could not be saved"):
            photo = self._correction_photo(jpeg)
            photo.parent.mkdir(exist_ok=True)
        write_whole(photo, jpeg)
        write_whole(photo.with_suffix(".json"), json.dumps({"file": photo.name, **label}).encode())
