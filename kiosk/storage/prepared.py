"""A campaign that was prepared in a text file, built by the same actions as at the table."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Generic, TypeVar

from pydantic import model_validator

from kiosk.storage.listing import Rulebooks
from kiosk.tomlfile import AnyCase, Section, TomlFile, Where
from rules.action import Action, State
from rules.campaign import NameCampaign
from rules.refusal import RuleError


class _OfAGame(Section):
    format: int = 1
    game: AnyCase[str] | None = None


class _Heading(_OfAGame):
    """What must be known before the rest of a file can be read."""

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, given: Any) -> Any:
        plain = {key.strip().lower(): value for key, value in given.items()}
        return {key: plain[key] for key in plain.keys() & cls.model_fields}


class Prepared(_OfAGame):
    """What every game's file begins with."""

    name: str


Given = TypeVar("Given", bound=Prepared)
Item = TypeVar("Item")


class Builder(ABC, Generic[State, Given]):
    """It keeps its place in the file, so that a refusal can name its line."""

    shape: type[Given]

    def __init__(self, table: State) -> None:
        self.table = table
        self._section: Where = ()
        self._where: Where = ()

    def read(self, file: TomlFile) -> State:
        given = file.parse(self.shape)
        try:
            self.do(NameCampaign(given.name), "name")
            self.build(given)
        except RuleError as refusal:
            raise file.refusal(self._where, str(refusal)) from None
        return self.table

    @abstractmethod
    def build(self, given: Given) -> None: ...

    def at(self, *where: str | int) -> None:
        self._where = (*self._section, *where)

    def each(self, key: str, entries: Sequence[Item]) -> Iterator[Item]:
        for index, entry in enumerate(entries):
            self._section = self._where = key, index
            yield entry
        self._section = ()

    def do(self, action: Action[State], *where: str | int) -> None:
        if where:
            self.at(*where)
        self.table = action.apply(self.table).state


def read_prepared(path: Path, games: Rulebooks, text: str | None = None) -> Any:
    """A file names its game by the registry's name or title. With neither, it is the main game."""
    file = TomlFile(path, text)
    heading = file.parse(_Heading)
    if heading.format > 1:
        raise file.refusal(("format",), "it is for a newer Dicecup: upgrade to import it")
    given = heading.game
    names = {title.lower(): name for name, title in games.titles.items()}
    name = games.main if given is None else names.get(given, given)
    if name not in games.listed:
        raise file.refusal(("game",), f"game should be one of {', '.join(games.listed)}")
    return games.named(name).records.prepared(file)
