"""The kiosk's data folder: its campaigns, calibration, Director's code and saved corrections."""

import json
import os
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import TypeAdapter, ValidationError

from kiosk.faults import FaultError
from kiosk.games import SAMSARA
from kiosk.storage.journal import Entry, Journal
from kiosk.tomlfile import read_text
from rules.samsara.table import Table
from vision.calibration import Calibration


@dataclass(frozen=True)
class _StoredCalibration:
    format: Literal[1]
    calibration: Calibration


@dataclass(frozen=True)
class Shelved:
    number: int
    table: Table | None  # none if its file cannot be opened

    @property
    def name(self) -> str:
        return self.table.name if self.table else "(cannot be opened)"


def write_whole(path: Path, content: bytes) -> None:
    """After a power cut the file is the old one or the new one, never part of either."""
    draft = path.with_name(f".{path.name}.draft")
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise FaultError(f"{path} could not be saved: {error.strerror}") from None


class DataFolder:
    def __init__(self, path: Path) -> None:
        self.path, self._campaigns = path, path / "campaigns"
        self._current, self._code = path / "current-campaign", path / "director-code"
        self._calibration = path / "calibration.json"
        self._campaigns.mkdir(parents=True, exist_ok=True)

    def _numbers(self) -> list[int]:
        stems = (file.stem for file in self._campaigns.glob("*.sqlite"))
        return sorted(int(stem) for stem in stems if stem.isdecimal())

    def _file(self, number: int) -> Path:
        return self._campaigns / f"{number}.sqlite"

    def open(self, number: int) -> Journal[Table]:
        if number not in self._numbers():
            raise FaultError(f"There is no campaign {number} in {self.path}")
        return Journal(self._file(number), SAMSARA)

    def campaigns(self) -> list[Shelved]:
        shelved = []
        for number in self._numbers():
            try:
                with closing(self.open(number)) as journal:
                    shelved.append(Shelved(number, journal.state))
            except FaultError:
                shelved.append(Shelved(number, None))
        return shelved

    def add_campaign(self, start: Table | None = None, history: Sequence[Entry] = ()) -> int:
        number = max(self._numbers(), default=0) + 1
        draft = self._file(number).with_suffix(".draft")
        draft.unlink(missing_ok=True)
        Journal(draft, SAMSARA, start or Table(f"Campaign {number}"), history).close()
        draft.rename(self._file(number))
        return number

    @property
    def current(self) -> int | None:
        """The campaign that was last chosen or, failing that, the first."""
        chosen = read_text(self._current).strip() if self._current.exists() else ""
        return next(iter(sorted(self._numbers(), key=lambda number: str(number) != chosen)), None)

    def choose(self, number: int) -> Journal[Table]:
        journal = self.open(number)
        write_whole(self._current, f"{number}\n".encode())
        return journal

    @property
    def code(self) -> list[str]:
        return read_text(self._code).lower().split() if self._code.exists() else []

    def set_code(self, buttons: Sequence[str]) -> None:
        write_whole(self._code, " ".join(buttons).encode())

    def load_calibration(self) -> Calibration | None:
        if not self._calibration.exists():
            return None
        try:
            return (
                TypeAdapter(_StoredCalibration)
                .validate_json(read_text(self._calibration))
                .calibration
            )
        except ValidationError:
            raise FaultError("The saved calibration is damaged: calibrate again.") from None

    def save_calibration(self, calibration: Calibration) -> None:
        stored = _StoredCalibration(1, calibration)
        write_whole(self._calibration, TypeAdapter(_StoredCalibration).dump_json(stored))

    def save_correction(self, jpeg: bytes, label: dict[str, object]) -> None:
        folder = self.path / "corrections"
        folder.mkdir(exist_ok=True)
        taken = (int(file.stem) for file in folder.glob("*.jpg") if file.stem.isdecimal())
        photo = folder / f"{max(taken, default=0) + 1:05}.jpg"
        write_whole(photo, jpeg)
        write_whole(photo.with_suffix(".json"), json.dumps({"file": photo.name, **label}).encode())
