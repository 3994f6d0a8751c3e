"""Refuses requests that are foreign, oversized or too frequent, before any is read."""

import time
from dataclasses import dataclass

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kiosk.storage import exchange
from kiosk.storage.links import digest_of
from kiosk.web.page_streams import PageStreams

_MOST_BYTES = 32_000
_MOST_FILE_BYTES = {"/campaign": exchange.MOST_BYTES, "/photo": 16_000_000}
_ASSETS = ("/static/", "/fonts/")  # a page is no use without these, so they are never held back
_ROLL_FEED = "/api/rolls"  # it is meant for other sites, and has a token of its own
_BURST, _A_SECOND = 100, 15  # requests, for each seat and for each address without one
_MOST_SENDERS = 1000
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data: blob:; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def digest_in(headers: Headers) -> str:
    """A header, unlike a cookie, is never sent for another site; unlike a URL, it is not logged."""
    return digest_of(headers.get("authorization", "").removeprefix("Bearer "))


@dataclass
class _Allowance:
    left: float
    since: float


class Guard:
    """Stands before the routes, and adds the headers that every answer has."""

    def __init__(self, app: ASGIApp, streams: PageStreams) -> None:
        self._app, self._streams = app, streams
        self._allowances: dict[str, _Allowance] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
                if scope["path"].startswith(_ASSETS):
                    MutableHeaders(scope=message)["Cache-Control"] = "no-cache"
            await send(message)

        refusal = self._refusal(scope)
        answer = PlainTextResponse(*refusal, {"Connection": "close"}) if refusal else self._app
        await answer(scope, receive, with_headers)

    def _refusal(self, scope: Scope) -> tuple[str, int] | None:
        headers = Headers(scope=scope)
        own = f"http://{headers.get('host')}"
        if headers.get("origin", own) != own and scope["path"] != _ROLL_FEED:
            return "Only Dicecup's own pages may ask.", 403
        digest = digest_in(headers)
        sender = digest if digest in self._streams.published.pages else scope["client"][0]
        if not scope["path"].startswith(_ASSETS) and self._is_too_soon(sender):
            return "That is too many requests: wait a moment.", 429
        if "transfer-encoding" in headers:
            return "A request must give its length.", 411
        most = _MOST_FILE_BYTES.get(scope["path"], _MOST_BYTES)
        if int(headers.get("content-length", 0)) > most:
            return f"That is too large: the most is {most // 1000:,} kB.", 413
        return None

    def _is_too_soon(self, sender: str) -> bool:
        now = time.monotonic()
        if len(self._allowances) > _MOST_SENDERS:
            self._allowances.clear()
        allowance = self._allowances.setdefault(sender, _Allowance(_BURST, now))
        left = min(allowance.left + (now - allowance.since) * _A_SECOND, _BURST)
        allowance.left, allowance.since = left - 1 if left >= 1 else left, now
        return left < 1
