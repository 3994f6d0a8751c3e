"""What players' phones have asked the Director to approve. A restart drops them."""

from collections.abc import Container
from dataclasses import dataclass
from typing import Any

from kiosk.core.notices import Notices
from kiosk.storage.journal import Journal
from rules.action import Action
from rules.campaign import DIRECTOR
from rules.refusal import RuleError, require

_MOST_FOR_A_SEAT = 5


@dataclass(frozen=True)
class Request:
    """An action that waits for the Director. It lapses if its `basis` changes meanwhile."""

    seat: int
    action: Action[Any]
    asked: str
    basis: object

    def in_words(self, table: object) -> str:
        """What it would do now, which is what is being approved."""
        try:
            return f"If approved: {' '.join(self.action.apply(table).told)}"
        except RuleError as refusal:
            return f"{self.asked} ({refusal})"


class Requests:
    """The requests that are waiting, oldest first."""

    def __init__(self, journal: Journal[Any], notices: Notices) -> None:
        self._journal, self._notices = journal, notices
        self.waiting: list[Request] = []

    def ask(self, seat: int, action: Action[Any]) -> None:
        table = self._journal.state
        asked = " ".join(action.apply(table).told)
        if not asked:
            return  # it would change nothing
        request = Request(seat, action, asked, self._basis(seat, action))
        require(request not in self.waiting, "That is already waiting for approval.")
        mine = sum(each.seat == seat for each in self.waiting)
        require(mine < _MOST_FOR_A_SEAT, f"{mine} requests are already waiting.")
        self.waiting.append(request)
        notice = f"{self._journal.game.seats(table)[seat]} asks for approval."
        self._notices[seat].show("Sent for approval.")
        self._notices[DIRECTOR].show(notice)
        self._notices[None].show(f"{notice} It is in the menu.")

    def close(self, request: Request, approved: bool) -> None:
        if request in self.waiting:
            self.waiting.remove(request)
        answer = "Approved" if approved else "Declined"
        self._notices[request.seat].show(f"{answer}: “{request.asked}”")

    def keep_only(self, seats: Container[int]) -> None:
        self.waiting = [each for each in self.waiting if each.seat in seats]

    def drop_lapsed(self) -> None:
        self.keep_only(self._journal.game.seats(self._journal.state))
        for request in list(self.waiting):
            if request.basis != self._basis(request.seat, request.action):
                self.waiting.remove(request)
                notice = "Things have changed since you asked, so ask again."
                self._notices[request.seat].show(notice)

    def _basis(self, seat: int, action: Action[Any]) -> object:
        return self._journal.game.approved[type(action)](self._journal.state, seat)
