"""What the server answers."""

import asyncio
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from pydantic import BaseModel, Field, ValidationError
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from kiosk.faults import FaultError
from kiosk.storage.exchange import export, read_campaign
from kiosk.storage.folder import DataFolder
from kiosk.web import markup
from kiosk.web.feed import Feed
from kiosk.web.guard import digest_in
from kiosk.web.messages import Answer, PhoneTap, Published
from rules.campaign import DIRECTOR

_LONGEST_WAIT = 5.0  # for the loop to take a tap
_NO_SEAT = "This link opens no seat. Ask for a new one at the kiosk: Menu, then Phones."


class _Tap(BaseModel, strict=True):
    edition: str
    target: Annotated[int, Field(ge=0)] | str
    text: str = ""


class Routes:
    def __init__(self, feed: Feed, folder: DataFolder, post: Callable[[PhoneTap], None]) -> None:
        self._feed, self._folder, self._post = feed, folder, post

    def app(self) -> Starlette:
        routes = [
            Route("/", self._phone),
            Route("/table", self._table),
            Route("/table/events", self._table_events),
            Route("/events", self._events),
            Route("/tap", self._tap, methods=["POST"]),
            Route("/campaign", self._download),
            Route("/campaign", self._upload, methods=["POST"]),
            Mount("/static", StaticFiles(packages=[("kiosk.web", "static")])),
            Mount("/fonts", StaticFiles(packages=[("kiosk.ui", "fonts")])),
        ]
        refusals = dict.fromkeys((FaultError, ClientDisconnect), self._refused)
        return Starlette(routes=routes, exception_handlers=refusals)

    async def _refused(self, request: Request, fault: Exception) -> Response:
        return PlainTextResponse(str(fault).replace(f"{self._folder.path}/", ""), 400)

    def _admit(self, request: Request, *, director: bool = False) -> str:
        digest = digest_in(request.headers)
        page = self._feed.published.pages.get(digest)
        if page is None:
            raise HTTPException(401, _NO_SEAT, {"WWW-Authenticate": "Bearer"})
        if director and page.seat != DIRECTOR:
            raise HTTPException(403, "That is for the Director alone.")
        return digest

    def _stream(self, page_in: Callable[[Published], bytes | None]) -> Response:
        return StreamingResponse(self._feed.stream(page_in), media_type="text/event-stream")

    async def _phone(self, request: Request) -> Response:
        return HTMLResponse(markup.document("phone.html"))

    async def _table(self, request: Request) -> Response:
        return HTMLResponse(markup.document("table.html", self._feed.published.board))

    async def _table_events(self, request: Request) -> Response:
        return self._stream(lambda published: published.message)

    async def _events(self, request: Request) -> Response:
        digest = self._admit(request)
        return self._stream(lambda now: now.pages[digest].message if digest in now.pages else None)

    async def _tap(self, request: Request) -> Response:
        digest = self._admit(request)
        try:
            given = _Tap.model_validate_json(await request.body())
        except ValidationError:
            raise HTTPException(400, "That is not a tap.") from None
        self._post(tap := PhoneTap(digest, given.edition, given.target, given.text))
        try:
            answer = await asyncio.wait_for(asyncio.wrap_future(tap.answer), _LONGEST_WAIT)
        except TimeoutError:
            raise HTTPException(503, "The kiosk is busy: try again.") from None
        if answer is Answer.REVOKED:
            raise HTTPException(401, _NO_SEAT)
        if answer is Answer.STALE:
            raise HTTPException(409, "The table had moved on, so that tap did nothing.")
        return Response(status_code=204)

    def _download(self, request: Request) -> Response:
        campaign = self._feed.published.campaign
        self._admit(request, director=True)
        with closing(self._folder.open(campaign, read_only=True)) as journal:
            content = export(journal, "secrets" in request.query_params)
        return Response(content, media_type="application/json")

    async def _upload(self, request: Request) -> Response:
        self._admit(request, director=True)
        is_export = request.query_params.get("name", "").lower().endswith(".json")
        return PlainTextResponse(
            await run_in_threadpool(self._add, await request.body(), is_export)
        )

    def _add(self, content: bytes, is_export: bool) -> str:
        with TemporaryDirectory() as scratch:
            file = Path(scratch, "upload.json" if is_export else "upload.toml")
            file.write_bytes(content)
            try:
                table, history = read_campaign(file, self._folder.games)
            except FaultError as fault:
                raise FaultError(str(fault).replace(str(file), "That file")) from None
        number = self._folder.add_campaign(table, history)
        return f"{table.name} is campaign {number}. Open it from the kiosk's menu, under Campaigns."
