"""What passes between the loop and the server's thread."""

from collections.abc import Mapping
from concurrent.futures import Future
from dataclasses import dataclass, field
from enum import Enum, auto


@dataclass(frozen=True)
class SeatPage:
    seat: int
    message: bytes


@dataclass(frozen=True)
class Published:
    """All that the server knows of the game: each viewer's page, ready to send."""

    campaign: int
    board: str
    message: bytes  # the table view's
    pages: Mapping[str, SeatPage]  # by the digest of the seat's token


class Answer(Enum):
    TAKEN = auto()
    STALE = auto()
    REVOKED = auto()


@dataclass(frozen=True)
class PhoneTap:
    digest: str
    edition: str  # of the page that was tapped
    target: int | str
    text: str
    answer: Future[Answer] = field(default_factory=Future)
