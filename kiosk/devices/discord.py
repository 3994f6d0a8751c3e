"""Posts rolls to a Discord webhook from a thread of its own, so that the table never waits.

The webhook's address is a password. No message here quotes it, or an error that might hold it.
"""

import json
import re
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPResponse, HTTPSConnection
from threading import Condition, Event, Thread
from typing import Any
from urllib.parse import urlsplit

from rules.events import ShownDie, ShownRoll
from rules.polyhedra import marked

MOST_CONTENT = 2000  # Discord's limit for one message
_MOST_WAITING, _MOST_NAME, _MOST_ANSWER_BYTES = 200, 80, 10_000
_ANSWER_SECONDS, _LONGEST_RETRY, _LONGEST_LIMIT, _PARTING_SECONDS = 10, 60, 86_400, 0.5
_NO_LINK_PREVIEWS = 4  # a message flag
_AGENT = "DiscordBot (http://dicecup.local, 2)"  # Discord requires a URL in it
_HEADERS = {"Content-Type": "application/json", "User-Agent": _AGENT}
_NEEDS_A_THREAD = 220001  # Discord's code for a forum's webhook
# Discord bans an address that goes on asking after one of these.
_FOR_GOOD = (HTTPStatus.UNAUTHORIZED, HTTPStatus.NOT_FOUND)


def _as_text(written: str) -> str:
    """What people wrote cannot format, link or look like a mention."""
    short = written if len(written) <= _MOST_NAME else f"{written[:_MOST_NAME]}…"
    return re.sub(r"[\\*_~`|<>\[\]()#:-]", r"\\\g<0>", short).replace("@", "@\u200b")


def _die(die: ShownDie) -> str:
    shown = f"{'less ' if die.subtracted else ''}{die.role or die.kind} {die.value}"
    return shown if die.counts else f"~~{shown}~~"


def _notation(notation: str) -> str:
    """Its labels and its comment are what people wrote."""
    is_plain = not re.search(r"[#\[]", notation)
    return f"`{notation}`" if notation and is_plain else _as_text(notation)


def line_of(roll: ShownRoll) -> str:
    what = " ".join(filter(None, (_as_text(roll.label), _notation(roll.notation))))
    verb = "really rolled" if roll.corrects else "rerolls" if roll.again else "rolls"
    modifier = f", {roll.modifier:+}" if roll.modifier else ""
    dice = f"{', '.join(map(_die, roll.dice))}{modifier}"
    lead = " ".join(filter(None, (f"**{_as_text(roll.who)}**", verb, what)))
    outcome = f", {_as_text(roll.outcome)}" if roll.outcome else ""
    line = f"{lead}: **{roll.total}**{outcome} [{dice}]{marked(roll.source)}"
    return line[: MOST_CONTENT // 2]


@dataclass(frozen=True)
class _Answer:
    status: int = 0  # none if Discord could not be reached
    wait: float = 0  # what its rate limit asks for before the next request
    code: object = None  # of its error


def _fields(response: HTTPResponse) -> dict[str, Any]:
    with suppress(ValueError, TypeError):
        return dict(json.loads(response.read(_MOST_ANSWER_BYTES)))
    return {}


def _rate_limit(response: HTTPResponse, fields: dict[str, Any]) -> float:
    asked = []
    if response.getheader("X-RateLimit-Remaining") == "0":
        asked.append(response.getheader("X-RateLimit-Reset-After"))
    if response.status == HTTPStatus.TOO_MANY_REQUESTS:
        asked.append(fields.get("retry_after", response.getheader("Retry-After")))
    seconds = [0.0]
    for each in asked:
        with suppress(ValueError, TypeError):
            seconds.append(float(each or 0))
    return min(max(seconds), _LONGEST_LIMIT)


def _post(address: str, content: str) -> _Answer:
    url = urlsplit(address)
    message = {"content": content, "allowed_mentions": {"parse": []}, "flags": _NO_LINK_PREVIEWS}
    # Without a version, Discord may answer as its old one did, with waits in milliseconds.
    is_discord = re.search(r"(^|\.)discord(app)?\.com$", url.hostname or "")
    path = url.path.replace("/api/webhooks/", "/api/v10/webhooks/") if is_discord else url.path
    query = "&".join(filter(None, (url.query, "wait=true")))
    connect = HTTPSConnection if url.scheme == "https" else HTTPConnection
    try:
        with closing(connect(url.netloc, timeout=_ANSWER_SECONDS)) as connection:
            connection.request("POST", f"{path}?{query}", json.dumps(message), _HEADERS)
            response = connection.getresponse()
            fields = _fields(response)
            return _Answer(response.status, _rate_limit(response, fields), fields.get("code"))
    except (OSError, HTTPException, ValueError):
        return _Answer()


class Discord:
    """Sends lines in order. Those that gather while it must wait go as one message."""

    def __init__(
        self,
        address: str,
        unsent: Sequence[str] = (),
        keep: Callable[[Sequence[str]], None] = lambda lines: None,
        first_retry_seconds: float = 1.0,
    ) -> None:
        """`keep` is given all the lines that are still unsent, whenever they change."""
        self.address, self._keep, self._first_retry = address, keep, first_retry_seconds
        self.fault = ""
        self._waiting: deque[str] = deque(unsent, _MOST_WAITING)  # the oldest give way
        self._sending: list[str] = []
        self._changed, self._closed = Condition(), Event()
        Thread(target=self._run, daemon=True).start()

    def post(self, roll: ShownRoll) -> None:
        with self._changed:
            self._waiting.append(line_of(roll))
            self._keep([*self._sending, *self._waiting])
            self._changed.notify_all()

    def close(self) -> None:
        """Gives the last roll a moment to leave."""
        with self._changed:
            self._changed.wait_for(
                lambda: self.fault or not (self._waiting or self._sending), _PARTING_SECONDS
            )
            self._closed.set()
            self._changed.notify_all()

    def _next_message(self) -> str:
        """Empty once it is closed."""

        def fits(line: str) -> bool:  # Discord counts an emoji as two characters
            return len("\n".join([*self._sending, line]).encode("utf-16-le")) <= 2 * MOST_CONTENT

        with self._changed:
            self._changed.notify_all()
            self._changed.wait_for(lambda: self._waiting or self._sending or self._closed.is_set())
            while self._waiting and (not self._sending or fits(self._waiting[0])):
                self._sending.append(self._waiting.popleft())
        return "" if self._closed.is_set() else "\n".join(self._sending)

    def _forget_what_was_sent(self) -> None:
        with self._changed:
            self._sending = []
            if not self._closed.is_set():  # by now, another sender may have the queue
                self._keep(self._waiting)

    def _run(self) -> None:
        retry = self._first_retry
        while content := self._next_message():
            answer = _post(self.address, content)
            wait, is_limited = answer.wait, answer.status == HTTPStatus.TOO_MANY_REQUESTS
            if answer.status in _FOR_GOOD:
                self.fault = "Discord does not know this webhook. Put a new one in the settings."
                return
            if answer.code == _NEEDS_A_THREAD:
                self.fault = "This webhook is a forum's. Add ?thread_id= and a post's id to it."
                return
            if answer.status == HTTPStatus.FORBIDDEN:  # a block, which may pass
                self.fault = "Discord is blocking the kiosk for now. Trying again."
                wait, retry = wait or retry, min(2 * retry, _LONGEST_RETRY)
            elif is_limited or not 0 < answer.status < HTTPStatus.INTERNAL_SERVER_ERROR:
                self.fault = "" if is_limited else "Discord cannot be reached. Trying again."
                wait, retry = wait or retry, min(2 * retry, _LONGEST_RETRY)
            else:
                is_sent = answer.status < HTTPStatus.MULTIPLE_CHOICES
                self.fault = "" if is_sent else f"Discord refused a roll (HTTP {answer.status})."
                retry = self._first_retry
                self._forget_what_was_sent()
            self._closed.wait(wait)
