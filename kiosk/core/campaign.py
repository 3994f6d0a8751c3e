"""The campaign that is open. Every change to it is made here."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any, Generic, TypeVar

from kiosk.core.notices import Notice, Notices
from kiosk.core.requests import Requests
from kiosk.core.uncounted import UncountedThrows
from kiosk.storage.journal import Journal
from rules.action import Action, Outcome, State

Part = TypeVar("Part")


class Campaign(Generic[State]):
    """Applies and commits each action, and only then tells those who follow it."""

    def __init__(self, journal: Journal[State], tell: Callable[[str], None]) -> None:
        """`tell` is given each line of the public transcript."""
        self.journal, self.rules, self._tell = journal, journal.game, tell
        self.number = int(journal.path.stem)
        self.notices: Notices = defaultdict(Notice)
        self.requests = Requests(journal, self.notices)
        self.uncounted = UncountedThrows(journal.path)
        self._followers: list[Callable[[], object]] = [
            self.requests.drop_lapsed,
            lambda: self.uncounted.keep_only(self.seats),
        ]
        self._projections: dict[int | None, tuple[State, State]] = {}  # each after its table
        self._shared: dict[type[Any], Any] = {}

    @property
    def table(self) -> State:
        """Secrets and all. It is for no page."""
        return self.journal.state

    def seen_by(self, seat: int | None) -> State:
        """The table as that seat may know it or, with none, as everyone may."""
        if seat not in self._projections or self._projections[seat][0] is not self.table:
            self._projections[seat] = self.table, self.rules.seen_by(self.table, seat)
        return self._projections[seat][1]

    @property
    def seats(self) -> Mapping[int, str]:
        return self.rules.seats(self.table)

    def follow(self, follower: Callable[[], object]) -> None:
        """Has it called after every change."""
        self._followers.append(follower)

    def shared(self, kind: type[Part]) -> Part:
        """The one object of this class that all viewers share. A restart begins it afresh."""
        if kind not in self._shared:
            self._shared[kind] = kind()
        part: Part = self._shared[kind]
        return part

    def do(self, action: Action[State]) -> Outcome[State]:
        outcome = self.journal.record(action)
        self._changed(*outcome.told)
        return outcome

    def undo(self, seq: int) -> str:
        told = self.journal.undo(seq)
        self.requests.note_undone(seq)
        self._changed(told)
        return told

    def _changed(self, *told: str) -> None:
        for line in told:
            self._tell(line)
        for follower in self._followers:
            follower()
