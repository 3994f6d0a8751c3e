"""What storage must know of a game, and the registry that finds one by its name."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from importlib.resources import files
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from kiosk.faults import FaultError
from kiosk.storage import history
from kiosk.tomlfile import TomlFile
from rules import campaign_events
from rules.action import Action, State
from rules.events import events_in

ActionTypes = tuple[type[Action[Any]], ...]


def no_basis(table: object, seat: int) -> None:
    """For a request that means the same whenever it is approved."""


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
    records: Records[State]
    past_undo: str  # what to do about a mistake that undo cannot reach
    old_scene_starts: ActionTypes = ()  # format 1 has no events to say where a scene begins

    @cached_property
    def events(self) -> history.EventTypes:
        """The shared ones, and those defined in the package that holds the game's state."""
        package = self.state.__module__.rpartition(".")[0]
        return events_in(history.__name__, campaign_events.__name__, package)


Book = TypeVar("Book", bound=Rulebook[Any], covariant=True)


class Listed(NamedTuple):
    """A game's line in the registry. Its package has a module `game`, which defines `GAME`."""

    title: str
    package: str


@dataclass(frozen=True)
class Registry(Generic[Book]):
    """The games, by name, with the main one first. Each is loaded only when it is needed."""

    listed: Mapping[str, Listed]

    @property
    def titles(self) -> dict[str, str]:
        return {name: each.title for name, each in self.listed.items()}

    @property
    def main(self) -> str:
        return next(iter(self.listed))

    def named(self, name: str) -> Book:
        game: Book = import_module(f"{self.listed[name].package}.game").GAME
        if game.name != name:
            raise FaultError(f"The game that is listed as {name} calls itself {game.name}")
        return game

    def of(self, table: object) -> Book:
        return next(game for game in map(self.named, self.listed) if isinstance(table, game.state))

    def example(self, name: str) -> Path:
        """The game's commented campaign file. Its demo script lies beside it."""
        return Path(str(files(self.listed[name].package) / "campaign-example.toml"))


Rulebooks = Registry[Rulebook[Any]]
