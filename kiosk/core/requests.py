"""What players' phones have asked the Director to approve. A restart drops them."""

from collections.abc import Container
from dataclasses import dataclass, field
from typing import Any

from rules.action import Action
from rules.refusal import RuleError, require

_MOST_FOR_A_SEAT = 5


@dataclass(frozen=True)
class Request:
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


@dataclass
class Requests:
    waiting: list[Request] = field(default_factory=list)

    def add(self, request: Request) -> None:
        require(request not in self.waiting, "That is already waiting for approval.")
        mine = sum(each.seat == request.seat for each in self.waiting)
        require(mine < _MOST_FOR_A_SEAT, f"{mine} requests are already waiting.")
        self.waiting.append(request)

    def keep_only(self, seats: Container[int]) -> None:
        self.waiting = [each for each in self.waiting if each.seat in seats]
