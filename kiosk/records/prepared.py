"""A campaign that was prepared in a text file, built by the same actions as at the table."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any, Generic, TypeVar

from pydantic import field_validator, model_validator

from kiosk.games import MAIN_GAME, TITLES, game_named
from kiosk.tomlfile import AnyCase, Section, TomlFile, Where
from rules.action import Action, State
from rules.campaign import NameCampaign
from rules.refusal import RuleError


class _OfAGame(Section):
    game: AnyCase[str] = MAIN_GAME

    @field_validator("game")
    @classmethod
    def _known(cls, game: str) -> str:
        names = {title.lower(): name for name, title in TITLES.items()}
        if names.get(game, game) not in TITLES:
            raise ValueError(f"should be one of {', '.join(TITLES)}")
        return names.get(game, game)


class _GameAlone(_OfAGame):
    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, given: Any) -> Any:
        return {key.strip().lower(): v for key, v in given.items() if key.strip().lower() == "game"}


class Prepared(_OfAGame):
    """What every game's file begins with."""

    name: str


Given = TypeVar("Given", bound=Prepared)
Entry = TypeVar("Entry")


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

    def each(self, key: str, entries: Sequence[Entry]) -> Iterator[Entry]:
        for index, entry in enumerate(entries):
            self._section = self._where = key, index
            yield entry
        self._section = ()

    def do(self, action: Action[State], *where: str | int) -> None:
        if where:
            self.at(*where)
        self.table = action.apply(self.table).state


def read_prepared(path: Path) -> Any:
    file = TomlFile(path)
    return game_named(file.parse(_GameAlone).game).records.prepared(file)


def example_of(game: str) -> Path:
    return Path(str(files(f"kiosk.{game}") / "campaign-example.toml"))
