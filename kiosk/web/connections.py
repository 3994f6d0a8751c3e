"""Keeps stalled connections from using up the server's room."""

import asyncio
from typing import Any

from uvicorn.protocols.http.h11_impl import H11Protocol

MOST_CONNECTIONS = 300
_SILENCE_SECONDS = 10.0  # in the middle of a request, or before one


class Connection(H11Protocol):
    """One that is dropped if its request stalls, or if a newcomer needs its place."""

    _watchdog: asyncio.TimerHandle | None = None

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self._expect_more()
        if len(self.connections) > MOST_CONNECTIONS:
            self._make_room()

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        self._expect_more()

    def connection_lost(self, exc: Exception | None) -> None:
        if self._watchdog:
            self._watchdog.cancel()
        super().connection_lost(exc)

    @property
    def is_being_answered(self) -> bool:
        return bool(self.cycle and not self.cycle.more_body and not self.cycle.response_complete)

    def _expect_more(self) -> None:
        if self._watchdog:
            self._watchdog.cancel()
        self.heard_at = self.loop.time()
        self._watchdog = self.loop.call_later(_SILENCE_SECONDS, self._drop_if_stalled)

    def _drop_if_stalled(self) -> None:
        if not self.is_being_answered:
            self.transport.abort()

    def _make_room(self) -> None:
        """Whichever kind has filled the server gives way, so the table's own pages are kept.

        Of unfinished requests the longest silent goes. Of streams the newest does.
        """
        others = [each for each in self.connections if isinstance(each, Connection)]
        others.remove(self)
        others.sort(key=lambda each: each.heard_at)
        streams = [each for each in others if each.is_being_answered]
        unfinished = [each for each in others if not each.is_being_answered]
        dropped = streams[-1] if len(streams) > len(unfinished) else unfinished[0]
        self.connections.discard(dropped)
        dropped.transport.abort()
