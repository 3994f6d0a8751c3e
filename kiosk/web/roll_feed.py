"""`GET /api/rolls`, the feed of public rolls, and the overlay that shows it."""

import asyncio
import json
import re
from collections.abc import AsyncIterator
from contextlib import suppress

from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response, StreamingResponse
from starlette.routing import Route

from kiosk.faults import FaultError
from kiosk.web import markup
from kiosk.web.sharing import Sharing

_HEARTBEAT_SECONDS = 10
_LATEST_ID = "Dicecup-Latest-Id"  # by it, a reader knows a roll that it missed from a new one
_MOST_STREAMS = 20  # so that they cannot crowd out the phones
# The token is all that admits a reader, so a page of any origin may ask.
_ANY_ORIGIN = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Allow-Headers": "Authorization, Last-Event-ID, Cache-Control",
    "Access-Control-Expose-Headers": _LATEST_ID,
    "Access-Control-Allow-Private-Network": "true",
}


def _refusal(status: int, cause: str) -> Response:
    challenge = {"WWW-Authenticate": "Bearer"} if status == 401 else {}
    return PlainTextResponse(cause, status, _ANY_ORIGIN | challenge)


def _event(number: int, roll: str) -> str:
    return f"id: {number}\ndata: {json.dumps({'id': number, **json.loads(roll)})}\n\n"


class RollFeed:
    """The server's side of the feed. Each stream reads the log at its own pace."""

    def __init__(self, sharing: Sharing) -> None:
        self._token, self._log = sharing.token, sharing.log
        self._loop: asyncio.AbstractEventLoop | None = None
        self._streams: set[asyncio.Event] = set()
        self._open = True
        sharing.on_news = self._wake_soon

    def routes(self) -> list[Route]:
        return [
            Route("/api/rolls", self._rolls, methods=["GET", "OPTIONS"]),
            Route("/overlay", self._overlay),
        ]

    def close(self) -> None:
        self._open = False
        self._wake_soon()

    async def _overlay(self, request: Request) -> Response:
        return HTMLResponse(markup.document("overlay.html"))

    async def _rolls(self, request: Request) -> Response:
        if request.method != "GET":
            return Response(status_code=204, headers=_ANY_ORIGIN)
        headers, query = request.headers, request.query_params
        token = query.get("token") or headers.get("authorization", "").partition(" ")[2]
        if not self._token.admits(token):
            return _refusal(401, "That token opens no feed. See Menu, then Share rolls.")
        if len(self._streams) >= _MOST_STREAMS:
            return _refusal(503, f"The feed has {_MOST_STREAMS} readers already.")
        resumed = (headers.get("last-event-id") or query.get("after", "")).strip()
        if not re.fullmatch(r"[0-9]{0,18}", resumed):
            return _refusal(400, "Last-Event-ID must be the id of a roll, which is a number.")
        try:
            latest = self._log.latest
        except FaultError as fault:
            return _refusal(503, f"{fault}.")
        start = max(latest - 1, 0) if "latest" in query else latest
        stream = self._stream(token, min(int(resumed or start), latest))
        answered = _ANY_ORIGIN | {_LATEST_ID: str(latest)}
        return StreamingResponse(stream, headers=answered, media_type="text/event-stream")

    async def _stream(self, token: str, last: int) -> AsyncIterator[str]:
        self._loop, news = asyncio.get_running_loop(), asyncio.Event()
        self._streams.add(news)
        try:
            # With no data, this is no event. It lets a reader resume before its first roll.
            yield f"retry: 1000\nid: {last}\n\n"
            while self._open and self._token.admits(token):
                news.clear()
                if rolls := self._log.after(last):
                    yield "".join(_event(number, roll) for number, roll in rolls)
                    last = rolls[-1][0]
                    continue
                try:
                    await asyncio.wait_for(news.wait(), _HEARTBEAT_SECONDS)
                except TimeoutError:
                    yield ":\n\n"
        finally:
            self._streams.discard(news)

    def _wake_soon(self) -> None:
        """From any thread. It never waits for a reader."""
        if self._loop:
            with suppress(RuntimeError):  # the server has stopped
                self._loop.call_soon_threadsafe(self._wake)

    def _wake(self) -> None:
        for news in self._streams:
            news.set()
