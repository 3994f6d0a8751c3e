"""The Director's inbox: what players' phones have asked, and what came of it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from pydantic import TypeAdapter, ValidationError

from kiosk.core.notices import Notices
from kiosk.storage.database import adapter, to_json
from kiosk.storage.journal import Journal
from kiosk.storage.notes import Note
from rules.action import Action
from rules.campaign import DIRECTOR
from rules.refusal import GoneError, RuleError, require

_MOST_FOR_A_SEAT = 10  # that wait, and as many again that have been answered


class Status(StrEnum):
    """What has come of a request."""

    WAITING = "waiting"
    APPROVED = "approved"
    DECLINED = "declined"
    LAPSED = "lapsed"
    UNDONE = "undone"


@dataclass(frozen=True)
class Request:
    """An action that waits for the Director. It lapses if its `basis` changes meanwhile."""

    seat: int
    number: int  # among that seat's requests
    action: Action[Any]
    asked: str
    basis: str
    status: Status = Status.WAITING


# As a request is stored: its seat, number, action's name and fields, words, basis and status.
_Row = tuple[int, int, str, str, str, str, Status]
_ROWS = TypeAdapter(list[_Row])


class Requests:
    """Requests, oldest first. An answered one stays until its asker has seen the answer."""

    def __init__(self, journal: Journal[Any], notices: Notices) -> None:
        self._journal, self._notices = journal, notices
        self._note = Note(journal.path, "requests", _ROWS, [])
        self._all: list[Request] = []
        self._approving: Request | None = None
        self._approved: dict[int, Request] = {}  # by the entry that each became
        for seat, number, name, fields, asked, basis, status in self._note.value:
            with suppress(KeyError, ValidationError):  # another release's action
                action = adapter(journal.game.actions[name]).validate_json(fields)
                with suppress(RuleError):  # it is about to lapse
                    action = action.by_id(journal.state)
                self._all.append(Request(seat, number, action, asked, basis, status))
        self.drop_lapsed()

    @property
    def waiting(self) -> list[Request]:
        return [each for each in self._all if each.status is Status.WAITING]

    def of(self, seat: int) -> list[Request]:
        return [each for each in self._all if each.seat == seat]

    def in_words(self, request: Request) -> str:
        """What it would do now, which is what is being approved."""
        try:
            told = request.action.apply(self._journal.state).told
        except RuleError as refusal:
            return f"{request.asked} ({refusal})"
        return f"If approved: {' '.join(told) or 'nothing changes.'}"

    def ask(self, seat: int, action: Action[Any]) -> None:
        table = self._journal.state
        action = action.by_id(table)
        asked = " ".join(action.apply(table).told)
        require(asked, "That changes nothing.")
        mine = [each.action for each in self.waiting if each.seat == seat]
        require(action not in mine, "That is already waiting for approval.")
        require(len(mine) < _MOST_FOR_A_SEAT, f"{len(mine)} requests are already waiting.")
        number = max((each.number for each in self.of(seat)), default=0) + 1
        self._keep([*self._all, Request(seat, number, action, asked, self._basis(seat, action))])
        notice = f"{self._journal.game.seats(table)[seat]} asks for approval."
        self._notices[seat].show("Sent for approval.")
        self._notices[DIRECTOR].show(notice)
        self._notices[None].show(f"{notice} It is in the menu.")

    def approve(self, request: Request, do: Callable[[Action[Any]], object]) -> None:
        """If the rules refuse it, it goes on waiting."""
        self._approving, entry = request, self._journal.next_seq
        try:
            do(request.action)
        finally:
            self._approving = None
        self._approved[entry] = request
        self._hold(self._answered(request, Status.APPROVED))
        self._tell_asker(request, Status.APPROVED)

    def decline(self, request: Request) -> None:
        self._keep(self._answered(request, Status.DECLINED))
        self._tell_asker(request, Status.DECLINED)

    def note_undone(self, entry: int) -> None:
        """Its asker is told, even if they have put the approval away."""
        request = self._approved.pop(entry, None)
        if request and request.seat in self._journal.game.seats(self._journal.state):
            approval = replace(request, status=Status.APPROVED)
            number = max((each.number for each in self.of(request.seat)), default=0) + 1
            undone = replace(request, number=number, status=Status.UNDONE)
            self._hold([*(each for each in self._all if each != approval), undone])
            self._tell_asker(request, Status.UNDONE)

    def remove(self, request: Request) -> None:
        """Its asker has withdrawn it, or has seen its answer."""
        self._keep([each for each in self._all if each != request])

    def drop_lapsed(self) -> None:
        seats = self._journal.game.seats(self._journal.state)
        self._hold([self._as_it_stands(each) for each in self._all if each.seat in seats])

    def _as_it_stands(self, request: Request) -> Request:
        if request.status is not Status.WAITING:
            return request
        basis = self._basis(request.seat, request.action)
        # Whoever asked for two things meant the second to follow the first.
        follows = self._approving and self._approving.seat == request.seat
        if (basis == request.basis or follows) and not self._is_about_nothing(request):
            return replace(request, basis=basis)
        self._notices[request.seat].show("Things have changed since you asked, so ask again.")
        return replace(request, status=Status.LAPSED)

    def _is_about_nothing(self, request: Request) -> bool:
        try:
            request.action.apply(self._journal.state)
        except RuleError as refusal:
            return isinstance(refusal, GoneError)
        return False

    def _answered(self, request: Request, status: Status) -> list[Request]:
        earlier = [each for each in self.of(request.seat) if each.status is not Status.WAITING]
        too_old = earlier[: 1 - _MOST_FOR_A_SEAT]
        return [
            replace(each, status=status)
            if (each.seat, each.number) == (request.seat, request.number)
            else each
            for each in self._all
            if each not in too_old
        ]

    def _tell_asker(self, request: Request, status: Status) -> None:
        if self.of(request.seat):  # unless it was a request to leave
            self._notices[request.seat].show(f"{status.title()}: “{request.asked}”")

    def _keep(self, requests: list[Request]) -> None:
        """If it cannot be saved, nothing has changed."""
        self._note.keep(list(map(_row, requests)))
        self._all = requests

    def _hold(self, requests: list[Request]) -> None:
        """For what follows from an action that has been saved already."""
        self._note.hold(list(map(_row, requests)))
        self._all = requests

    def _basis(self, seat: int, action: Action[Any]) -> str:
        basis_of = self._journal.game.approved.get(type(action))
        return repr(basis_of and basis_of(self._journal.state, seat))


def _row(request: Request) -> _Row:
    name, fields = type(request.action).__name__, to_json(request.action)
    return request.seat, request.number, name, fields, request.asked, request.basis, request.status
