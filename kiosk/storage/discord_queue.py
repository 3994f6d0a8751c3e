"""The lines that Discord has yet to accept, kept so that they outlast a restart."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from pydantic import TypeAdapter

from kiosk.faults import FaultError
from kiosk.storage.small_file import SmallFile

_LINES = TypeAdapter(list[str])


class DiscordQueue:
    """A full disk or a damaged file must stop neither play nor posting. History has every roll."""

    def __init__(self, data: Path) -> None:
        self._file: SmallFile[list[str]] = SmallFile(
            data / "discord-queue.json",
            _LINES.validate_json,
            lambda lines: _LINES.dump_json(lines).decode(),
        )

    def load(self) -> list[str]:
        with suppress(FaultError):
            return self._file.read() or []
        return []

    def keep(self, lines: Sequence[str]) -> None:
        with suppress(FaultError):
            if lines:
                self._file.write(list(lines))
            elif self._file.path.exists():
                self._file.remove()
