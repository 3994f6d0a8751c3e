"""Edits carry only what changed, so that an open form cannot put back an old value."""

from collections.abc import Mapping
from typing import TypeVar

from rules.action import Outcome, State
from rules.events import Event
from rules.refusal import require

CHANGED_MEANWHILE = "Someone else has just changed that. Open it again."
Key = TypeVar("Key")
Item = TypeVar("Item")
Changes = tuple[tuple[Key, int], ...]  # the new numbers, for only those keys that changed


def changes(before: Mapping[Key, int], after: Mapping[Key, int]) -> Changes[Key]:
    return tuple((key, number) for key, number in after.items() if before.get(key) != number)


def edited(before: State, after: State, *events: Event) -> Outcome[State]:
    """An edit that changes nothing has nothing to tell."""
    return Outcome(after, () if after == before else events)


def rewritten(items: tuple[Item, ...], old: Item | None, new: Item | None) -> tuple[Item, ...]:
    """With no `old` it adds an item, and with no `new` it removes one."""
    require(old is None or old in items, CHANGED_MEANWHILE)
    at = len(items) if old is None else items.index(old)
    if new is None:
        return (*items[:at], *items[at + 1 :])
    return (*items[:at], new, *items[at + 1 :])
