"""The token that opens the feed of public rolls. Without one, the feed is off."""

import re
import secrets
from pathlib import Path

from kiosk.faults import explained
from kiosk.storage.files import sync_folder, write_whole

_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"  # with no two that look alike
_GROUPS = _GROUP_LENGTH = 4


def _plain(token: str) -> bytes:
    return re.sub(r"[\s-]", "", token).lower().encode("ascii", "replace")


class FeedToken:
    """Short enough to type from the kiosk's screen, and kept as it is, to be shown again.

    Its file is read at each use, so that a command can revoke it while the kiosk runs.
    """

    def __init__(self, data: Path) -> None:
        self._path = data / "feed-token"

    @property
    def current(self) -> str:
        try:
            return self._path.read_text("utf-8-sig").strip()
        except (OSError, UnicodeDecodeError):
            return ""

    def admits(self, given: str) -> bool:
        token = _plain(self.current)
        return bool(token) and secrets.compare_digest(token, _plain(given))

    def renew(self) -> None:
        """Makes a token, in place of any that there was."""
        groups = (
            "".join(secrets.choice(_ALPHABET) for _ in range(_GROUP_LENGTH)) for _ in range(_GROUPS)
        )
        write_whole(self._path, f"{'-'.join(groups)}\n".encode())

    def revoke(self) -> None:
        with explained(f"{self._path} could not be removed"):
            self._path.unlink(missing_ok=True)
            sync_folder(self._path.parent)
