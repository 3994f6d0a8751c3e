"""What every game's actions have in common."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from enum import StrEnum
from inspect import isabstract
from types import ModuleType
from typing import Any, Generic, TypeVar

from rules.events import Audience, Event, worded

State = TypeVar("State")


class Undoing(StrEnum):
    """What undo does when it comes to an action."""

    ALLOWED = "allowed"
    BARRED = "barred"  # it showed something, so undo goes no further back
    PASSED_OVER = "passed over"  # it is private, so undo neither names nor loses it


@dataclass(frozen=True)
class Outcome(Generic[State]):
    """The state after an action, and the events that it brought about."""

    state: State
    events: tuple[Event, ...] = ()

    @property
    def told(self) -> tuple[str, ...]:
        """The lines for everyone."""
        return worded(self.events, Audience.EVERYONE)

    @property
    def secrets(self) -> tuple[str, ...]:
        """The lines for the record, which the Director may ask for."""
        return worded(self.events, Audience.DIRECTOR)


class Action(ABC, Generic[State]):
    """One step of a game, as a frozen dataclass.

    Journals store its class name and fields, so a released one is never renamed, and a new
    field has a default.
    """

    @property
    def undoing(self) -> Undoing:
        return Undoing.ALLOWED

    def by_id(self, state: State, /) -> "Action[State]":
        """The same action with ids in place of positions, for one that must wait."""
        return self

    @abstractmethod
    def apply(self, state: State, /) -> Outcome[State]:
        """Raises RuleError if the rules forbid it."""


def actions_in(*modules: ModuleType) -> dict[str, type[Action[Any]]]:
    return {
        name: member
        for module in modules
        for name, member in vars(module).items()
        if isinstance(member, type) and issubclass(member, Action) and not isabstract(member)
    }
