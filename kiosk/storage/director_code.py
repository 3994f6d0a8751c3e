"""The four buttons that guard the Director's secrets."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from kiosk.faults import FaultError
from kiosk.signals import CODE_LENGTH, Button
from kiosk.storage.files import write_whole
from kiosk.storage.small_file import DamagedFileError, SmallFile

_NO_CODE = "none"


class DirectorCode:
    """The file `director-code`. It says so if there is no code, so an empty one is damage."""

    def __init__(self, data: Path) -> None:
        self._file = SmallFile(data / "director-code", self._parse, self._spell)
        # Until this is there, an empty file may be the first release's way to say "no code".
        self._migrated = data / ".code-migrated"

    @property
    def is_set(self) -> bool:
        """A damaged code still guards everything."""
        try:
            return bool(self._file.read())
        except DamagedFileError:
            return True

    def buttons(self, holder: str) -> list[str]:
        """None if there is no code. A refusal names its `holder`."""
        try:
            return self._file.read() or []
        except DamagedFileError:
            remedy = "delete director-code from the data folder"
            raise DamagedFileError(f"The {holder}'s code is damaged: {remedy}.") from None

    def set(self, buttons: Sequence[str]) -> None:
        self._file.write(list(buttons))
        self.migrate()

    def migrate(self) -> None:
        with suppress(FaultError):  # the next start tries again
            if not self._migrated.exists():
                with suppress(DamagedFileError):
                    if self._file.read() == []:
                        self._file.write([])
                write_whole(self._migrated, b"")

    def _parse(self, text: str) -> list[str]:
        words = text.lower().split()
        if words == [_NO_CODE] or not (text or self._migrated.exists()):
            return []
        if len(words) != CODE_LENGTH:
            raise ValueError
        return [Button(word).value for word in words]

    @staticmethod
    def _spell(buttons: list[str]) -> str:
        return " ".join(buttons) or _NO_CODE
