"""Streams each viewer's page to its browsers, as server-sent events."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import suppress

from kiosk.web.messages import Published

_HEARTBEAT_SECONDS = 10  # live.js reconnects after 25 of silence


class PageStreams:
    """Holds what the loop last published, and wakes the streams when that changes."""

    def __init__(self) -> None:
        self.published, self._open = Published(), True
        self._loop: asyncio.AbstractEventLoop | None = None
        self._news = asyncio.Event()

    def publish(self, published: Published) -> None:
        """From any thread. It never waits for a browser."""
        if published != self.published:
            self.published = published
            self._wake_soon()

    def close(self) -> None:
        self._open = False
        self._wake_soon()

    async def stream(self, page_in: Callable[[Published], bytes | None]) -> AsyncIterator[bytes]:
        """Only when this page changes. A slow browser skips to the latest, and nothing piles up."""
        self._loop = loop = asyncio.get_running_loop()
        sent, due = None, 0.0
        while self._open and (message := page_in(self.published)):
            if message != sent or loop.time() >= due:
                yield b":\n\n" if message == sent else message
                sent, due = message, loop.time() + _HEARTBEAT_SECONDS
                continue
            with suppress(TimeoutError):
                async with asyncio.timeout_at(due):
                    await self._news.wait()

    def _wake_soon(self) -> None:
        if self._loop:
            self._loop.call_soon_threadsafe(self._wake)

    def _wake(self) -> None:
        news, self._news = self._news, asyncio.Event()
        news.set()
