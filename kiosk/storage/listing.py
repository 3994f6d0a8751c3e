"""Finds a game by its name. Every command imports this, so it loads no game and no storage."""

from collections.abc import Mapping
from dataclasses import dataclass
from importlib import import_module
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from kiosk.faults import FaultError

if TYPE_CHECKING:
    from kiosk.storage.rulebook import Rulebook

Book = TypeVar("Book", bound="Rulebook[Any]", covariant=True)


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


Rulebooks = Registry["Rulebook[Any]"]
