"""The passing message on each viewer's screen."""

from collections import defaultdict
from dataclasses import dataclass

_SECONDS = 6.0


@dataclass
class Notice:
    """One viewer's latest message, which goes by itself after a while."""

    text: str = ""
    private_to: str = ""  # on the kiosk, it is shown only with this person's secrets
    _ends: float | None = None

    def show(self, text: str, private_to: str = "") -> None:
        self.text, self.private_to, self._ends = text, private_to, None

    def tick(self, now: float) -> bool:
        """Whether it has just gone."""
        self._ends = self._ends or now + _SECONDS
        expired = bool(self.text) and now >= self._ends
        if expired:
            self.show("")
        return expired


Notices = defaultdict[int | None, Notice]  # by the seat of each phone, with None for the kiosk
