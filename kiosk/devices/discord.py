"""Posts rolls to a Discord webhook from a thread of its own, so that the table never waits.

The webhook's address is a password. No message here quotes it, or an error that might hold it.
"""

import json
import re
from collections import deque
from contextlib import closing, suppress
from dataclasses import dataclass
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPResponse, HTTPSConnection
from threading import Condition, Event, Thread
from urllib.parse import urlsplit

from rules.events import ShownDie, ShownRoll
from rules.polyhedra import marked

MOST_CONTENT = 2000  # Discord's limit for one message
_MOST_WAITING, _MOST_NAME, _MOST_ANSWER_BYTES = 200, 80, 10_000
_ANSWER_SECONDS, _LONGEST_RETRY, _LONGEST_LIMIT, _PARTING_SECONDS = 10, 60, 86_400, 0.5
_NO_LINK_PREVIEWS = 4  # a message flag
_HEADERS = {"Content-Type": "application/json", "User-Agent": "DiscordBot (dicecup, 1)"}
# Discord bans an address that goes on asking after one of these.
_FOR_GOOD = (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND)


def _as_text(written: str) -> str:
    """What people wrote cannot format, link or look like a mention."""
    short = written if len(written) <= _MOST_NAME else f"{written[:_MOST_NAME]}…"
    return re.sub(r"[\\*_~`|<>\[\]()#:-]", r"\\\g<0>", short).replace("@", "@\u200b")


def _die(die: ShownDie) -> str:
    shown = f"{die.role or ('tens' if die.tens else f'd{die.sides}')} {die.value}"
    return shown if die.counts else f"~~{shown}~~"


def line_of(roll: ShownRoll) -> str:
    what = " ".join(filter(None, (_as_text(roll.label), roll.notation and f"`{roll.notation}`")))
    verb = "really rolled" if roll.corrects else "rolls"
    modifier = f", {roll.modifier:+}" if roll.modifier else ""
    dice = f"{', '.join(map(_die, roll.dice))}{modifier}"
    lead = " ".join(filter(None, (f"**{_as_text(roll.who)}**", verb, what)))
    return f"{lead}: **{roll.total}** [{dice}]{marked(roll.source)}"


@dataclass(frozen=True)
class _Answer:
    status: int = 0  # none if Discord could not be reached
    wait: float = 0  # what its rate limit asks for before the next request


def _rate_limit(response: HTTPResponse) -> float:
    asked, body = [], response.read(_MOST_ANSWER_BYTES)
    if response.getheader("X-RateLimit-Remaining") == "0":
        asked.append(response.getheader("X-RateLimit-Reset-After"))
    if response.status == HTTPStatus.TOO_MANY_REQUESTS:
        try:
            asked.append(json.loads(body)["retry_after"])
        except (ValueError, KeyError, TypeError):
            asked.append(response.getheader("Retry-After"))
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
            return _Answer(response.status, _rate_limit(response))
    except (OSError, HTTPException, ValueError):
        return _Answer()


class Discord:
    """Sends lines in order. Those that gather while it must wait go as one message."""

    def __init__(self, address: str, first_retry_seconds: float = 1.0) -> None:
        self.address, self._first_retry = address, first_retry_seconds
        self.fault = ""
        self._waiting: deque[str] = deque(maxlen=_MOST_WAITING)  # the oldest give way
        self._sending: list[str] = []
        self._changed, self._closed = Condition(), Event()
        Thread(target=self._run, daemon=True).start()

    def post(self, roll: ShownRoll) -> None:
        with self._changed:
            self._waiting.append(line_of(roll))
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

    def _run(self) -> None:
        retry = self._first_retry
        while content := self._next_message():
            answer = _post(self.address, content)
            wait, is_limited = answer.wait, answer.status == HTTPStatus.TOO_MANY_REQUESTS
            if answer.status in _FOR_GOOD:
                self.fault = "Discord does not know this webhook. Put a new one in the settings."
                return
            if is_limited or not 0 < answer.status < HTTPStatus.INTERNAL_SERVER_ERROR:
                self.fault = "" if is_limited else "Discord cannot be reached. Trying again."
                wait, retry = wait or retry, min(2 * retry, _LONGEST_RETRY)
            else:
                is_sent = answer.status < HTTPStatus.MULTIPLE_CHOICES
                self.fault = "" if is_sent else f"Discord refused a roll (HTTP {answer.status})."
                self._sending, retry = [], self._first_retry
            self._closed.wait(wait)
