"""The token that opens the feed of public rolls. Without one, the feed is off."""

import re
import secrets
from pathlib import Path

from kiosk.storage.small_file import DamagedFileError, SmallFile

_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"  # with no two that look alike
_GROUPS = _GROUP_LENGTH = 4


def _plain(token: str) -> bytes:
    return re.sub(r"[\s-]", "", token).lower().encode("ascii", "replace")


def _parse(text: str) -> str:
    """A token that was cut short would be easy to guess."""
    if len(_plain(text)) < _GROUPS * _GROUP_LENGTH or not text.strip().isprintable():
        raise ValueError
    return text.strip()


class FeedToken:
    """Short enough to type from the kiosk's screen, and kept as it is, to be shown again.

    Its file is read at each use, so that a command can revoke it while the kiosk runs.
    """

    def __init__(self, data: Path) -> None:
        self._file = SmallFile(data / "feed-token", _parse, "{}\n".format)

    @property
    def current(self) -> str:
        """Empty while the feed is off, as it is if the file is damaged."""
        try:
            return self._file.read() or ""
        except DamagedFileError:
            return ""

    @property
    def fault(self) -> str:
        try:
            self._file.read()
        except DamagedFileError as damage:
            return f"{damage}, so the feed is off: turn it on again under Share rolls."
        return ""

    def admits(self, given: str) -> bool:
        token = _plain(self.current)
        return bool(token) and secrets.compare_digest(token, _plain(given))

    def renew(self) -> None:
        """Makes a token, in place of any that there was."""
        groups = (
            "".join(secrets.choice(_ALPHABET) for _ in range(_GROUP_LENGTH)) for _ in range(_GROUPS)
        )
        self._file.write_even_if_full("-".join(groups))

    def revoke(self) -> None:
        self._file.remove()
