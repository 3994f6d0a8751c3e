"""Dice that were read, and have been neither counted nor discarded by whoever sent them."""

from collections.abc import Container, Iterable
from dataclasses import dataclass
from pathlib import Path

from pydantic import TypeAdapter

from kiosk.signals import Sighted
from kiosk.storage.notes import Note
from rules.polyhedra import Source
from vision.kinds import Kind
from vision.reading import Problem, Reading, SeenDie, Sighting, Tray


@dataclass(frozen=True, eq=False)
class UncountedThrow:
    """A throw that is in doubt, or that came too late for its call."""

    phone: int | None  # whose it is to answer for, with None for the kiosk
    call: str
    secret_to: int | None
    seen: Sighted
    roller: int | None = None  # the seat that threw it, if it was any one's


# A stored die: its value, colour, x, y, size, doubt, kind, likeliest values and sureness of colour.
_Die = tuple[int, str, float, float, float, Problem | None, Kind, tuple[int, ...], bool]
# As a throw is: its phone, call, secret_to, roller, source, dice, problems and kinds. No picture.
_Row = tuple[int | None, str, int | None, int | None, Source, list[_Die], list[Problem], list[Kind]]
_ROWS = TypeAdapter(list[_Row])


def _row(throw: UncountedThrow) -> _Row:
    seen, reading = throw.seen, throw.seen.sighting.reading
    dice = [
        (d.value, d.colour, d.x, d.y, d.size, d.doubt, d.kind, d.likeliest, d.colour_sure)
        for d in reading.dice
    ]
    problems = sorted(reading.picture_problems)
    whose = throw.phone, throw.call, throw.secret_to, throw.roller
    return *whose, seen.source, dice, problems, sorted(seen.kinds)


def _throw(row: _Row) -> UncountedThrow:
    phone, call, secret_to, roller, source, stored, problems, kinds = row
    dice = tuple(
        SeenDie(value, colour, x, y, size, doubt, kind=kind, likeliest=likeliest, colour_sure=sure)
        for value, colour, x, y, size, doubt, kind, likeliest, sure in stored
    )
    sighting = Sighting(Tray.ROLLED, Reading(dice, frozenset(problems)))
    seen = Sighted(sighting, kinds=frozenset(kinds), source=source)
    return UncountedThrow(phone, call, secret_to, seen, roller)


class UncountedThrows:
    """Oldest first. They are kept in the campaign's file, so they outlast a restart."""

    def __init__(self, campaign_file: Path) -> None:
        self._note = Note(campaign_file, "uncounted", _ROWS, [])
        self._all = list(map(_throw, self._note.value))

    def __contains__(self, throw: UncountedThrow) -> bool:
        return throw in self._all

    def of(self, phone: int | None) -> list[UncountedThrow]:
        return [each for each in self._all if each.phone == phone]

    def add(self, throw: UncountedThrow) -> None:
        self._keep([*self._all, throw])

    def remove(self, throws: Iterable[UncountedThrow]) -> None:
        gone = list(throws)
        self._keep([each for each in self._all if each not in gone])

    def keep_only(self, seats: Container[int]) -> None:
        """Whoever next takes a seat must not be shown its last holder's dice, or given them."""

        def has_left(seat: int | None) -> bool:
            return seat is not None and seat not in seats

        self.remove(each for each in self._all if has_left(each.phone) or has_left(each.roller))

    def _keep(self, throws: list[UncountedThrow]) -> None:
        if throws != self._all:
            self._all = throws
            self._note.hold(list(map(_row, throws)))
