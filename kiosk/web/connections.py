"""Keeps stalled connections from using up the server's room."""

import asyncio
from collections import defaultdict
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
    def follower(self) -> object:
        """The address and link of whoever is being answered, or none until their request is in."""
        if self.cycle is None or self.cycle.more_body or self.cycle.response_complete:
            return None
        return self.client and self.client[0], dict(self.cycle.scope["headers"]).get(
            b"authorization"
        )

    def _expect_more(self) -> None:
        if self._watchdog:
            self._watchdog.cancel()
        self.heard_at = self.loop.time()
        self._watchdog = self.loop.call_later(_SILENCE_SECONDS, self._drop_if_stalled)

    def _drop_if_stalled(self) -> None:
        if self.follower is None:
            self.transport.abort()

    def _make_room(self) -> None:
        """The largest group gives way, so the table's own pages are kept.

        Unfinished requests are one group, of which the longest silent go. The streams of one
        link at one address are another, of which the newest go.
        """
        groups: defaultdict[object, list[Connection]] = defaultdict(list)
        for each in self.connections:
            if isinstance(each, Connection) and each is not self:
                groups[each.follower].append(each)
        follower, crowd = max(groups.items(), key=lambda group: len(group[1]))
        crowd.sort(key=lambda each: each.heard_at, reverse=follower is not None)
        for dropped in crowd[: len(crowd) // 5 + 1]:
            self.connections.discard(dropped)
            dropped.transport.abort()
