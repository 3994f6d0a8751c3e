"""What storage must know of a game."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic

from kiosk.storage import history
from kiosk.tomlfile import TomlFile
from rules import campaign_events
from rules.action import Action, State
from rules.events import events_in

ActionTypes = tuple[type[Action[Any]], ...]


def no_basis(table: object, seat: int) -> None:
    """For a request that means the same whenever it is approved."""


def nothing_hidden(table: State, seat: int | None) -> State:
    return table


@dataclass(frozen=True)
class Records(Generic[State]):
    """How a campaign is summed up, and goes to and from files."""

    progress: Callable[[State], tuple[str, int]]  # what the game counts, and how many so far
    unfinished: Callable[[State], str]  # the round in progress, by name
    exported: Callable[[State, bool], State]  # less that round, and with secrets or without
    require_sound: Callable[[State], None]
    prepared: Callable[[TomlFile], State]
    chronicle: Callable[[State, bool], Mapping[str, list[str]]]  # Markdown, by heading


@dataclass(frozen=True)
class Rulebook(Generic[State]):
    """A game without its pages: enough to store, replay and retell a campaign of it."""

    name: str
    state: type[State]  # a frozen dataclass, of which the first field is the campaign's name
    actions: Mapping[str, type[Action[State]]]
    round_ends: ActionTypes
    # From a player's phone, these wait for the Director. Each lapses if its basis changes.
    approved: Mapping[type[Action[State]], Callable[[State, int], object]]
    seats: Callable[[State], Mapping[int, str]]
    seen_by: Callable[[State, int | None], State]  # less what a seat, or the public, may not know
    records: Records[State]
    past_undo: str  # what to do about a mistake that undo cannot reach
    old_scene_starts: ActionTypes = ()  # format 1 has no events to say where a scene begins

    @cached_property
    def events(self) -> history.EventTypes:
        """The shared ones, and those defined in the package that holds the game's state."""
        package = self.state.__module__.rpartition(".")[0]
        return events_in(history.__name__, campaign_events.__name__, package)
