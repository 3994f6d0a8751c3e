"""What every game's actions have in common."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from enum import StrEnum
from inspect import isabstract
from types import ModuleType
from typing import Any, Generic, TypeVar

State = TypeVar("State")


class Undoing(StrEnum):
    ALLOWED = "allowed"
    BARRED = "barred"  # it showed something, so undo goes no further back
    PASSED_OVER = "passed over"  # it is private, so undo neither names nor loses it


@dataclass(frozen=True)
class Outcome(Generic[State]):
    state: State
    told: tuple[str, ...] = ()  # for everyone
    secrets: tuple[str, ...] = ()  # for the record, when the Director asks


class Action(ABC, Generic[State]):
    """Journals store an action's class name and fields: released ones are never renamed."""

    @property
    def undoing(self) -> Undoing:
        return Undoing.ALLOWED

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
