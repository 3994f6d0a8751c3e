"""Tells systemd that the kiosk is up, and that its loop still turns. See sd_notify(3)."""

import os
import socket
import sys
from contextlib import suppress

_BEAT_SECONDS = 2.0


class Supervisor:
    """The line to systemd's watchdog. Outside the service it does nothing."""

    def __init__(self) -> None:
        self._address, self._due = os.environ.get("NOTIFY_SOCKET", ""), float("-inf")

    def beat(self, now: float) -> None:
        if sys.platform == "linux" and self._address and now >= self._due:
            self._due = now + _BEAT_SECONDS
            abstract = self._address.startswith("@")
            address = "\0" + self._address[1:] if abstract else self._address
            with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line:
                line.sendto(b"READY=1\nWATCHDOG=1", socket.MSG_DONTWAIT, address)
