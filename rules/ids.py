"""Ids, by which a thing is known wherever it lies in its list and whatever it is called."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from rules.refusal import GoneError

Thing = TypeVar("Thing", bound="Identified")
State = TypeVar("State")


@dataclass(frozen=True)
class Id:
    """Names one thing in an action. Formats 1 and 2 stored a position or a name in its place."""

    id: int


@dataclass(frozen=True)
class Identified:
    """A thing that gets an id as it enters the state. Two that differ only in it are alike."""

    id: int = field(default=0, compare=False, kw_only=True)


@dataclass(frozen=True)
class GivesIds:
    """A state that never gives one id twice, even after an undo."""

    last_id: int = field(default=0, compare=False, kw_only=True)


class Numbering:
    """Gives ids to things that are new, were stored without one, or were copied in a file."""

    def __init__(self, last_id: int, known: Iterable[int]) -> None:
        self.last_id, self._taken = max([last_id, *known]), {0}

    def id_for(self, held: int) -> int:
        if held in self._taken:
            held = self.last_id = self.last_id + 1
        self._taken.add(held)
        return held

    def of(self, things: Iterable[Thing]) -> tuple[Thing, ...]:
        numbered = ((each, self.id_for(each.id)) for each in things)
        return tuple(each if each.id == new else replace(each, id=new) for each, new in numbered)


def lack_ids(ids: Sequence[int], last_id: int) -> bool:
    return 0 in ids or len(set(ids)) < len(ids) or max(ids, default=0) > last_id


def fill_in(state: GivesIds, **fields: Any) -> None:
    """For `__post_init__`, where a frozen state may still be finished."""
    for name, value in fields.items():
        object.__setattr__(state, name, value)


def find(things: Iterable[Thing], wanted: Id, noun: str) -> Thing:
    for each in things:
        if each.id == wanted.id:
            return each
    raise GoneError(f"That {noun} is no longer there.")


def with_ids_used(earlier: State, later: State) -> State:
    """What undo goes back to. A page or a photo may still name a thing that it takes away."""
    if isinstance(earlier, GivesIds) and isinstance(later, GivesIds):
        return replace(earlier, last_id=max(earlier.last_id, later.last_id))
    return earlier
