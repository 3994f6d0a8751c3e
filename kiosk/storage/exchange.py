"""A campaign as one JSON file, to move between kiosks."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, Literal

from pydantic import TypeAdapter, ValidationError

from kiosk.faults import FaultError
from kiosk.storage.journal import Entry, Journal
from kiosk.storage.prepared import read_prepared
from kiosk.storage.rulebook import Rulebook, Rulebooks
from kiosk.tomlfile import read_text
from rules.action import State
from rules.refusal import RuleError, require

_MOST_BYTES = 200_000_000


@dataclass(frozen=True)
class _Heading:
    format: Literal[1]
    game: str


@dataclass(frozen=True)
class _Exported(_Heading, Generic[State]):
    __pydantic_config__ = {"extra": "forbid"}  # noqa: RUF012

    table: State
    history: tuple[Entry, ...]


def _adapter(game: Rulebook[Any]) -> TypeAdapter[_Exported[Any]]:
    return TypeAdapter(_Exported[game.state])  # type: ignore[name-defined]


def export(journal: Journal[Any], with_secrets: bool) -> bytes:
    """A round in progress is left out, since it may hold live hands."""
    game, history = journal.game, journal.history(secrets=with_secrets)
    if unfinished := game.records.unfinished(journal.state):
        history.append(Entry((f"{unfinished} is void: it was exported unfinished.",)))
    table = game.records.exported(journal.state, with_secrets)
    exported = _Exported(1, game.name, table, tuple(history))
    return _adapter(game).dump_json(exported, indent=1) + b"\n"


def read_campaign(path: Path, games: Rulebooks) -> tuple[Any, tuple[Entry, ...]]:
    """The table and history of a .json export, or of any other file as prepared TOML."""
    if path.suffix.lower() != ".json":
        return read_prepared(path, games), ()
    text = read_text(path, _MOST_BYTES)
    try:
        name = TypeAdapter(_Heading).validate_json(text).game
        require(name in games.listed, f"This Dicecup has no game called {name[:30]!r}.")
        exported = _adapter(games.named(name)).validate_json(text)
        games.named(name).records.require_sound(exported.table)
    except ValidationError as errors:
        first = errors.errors()[0]
        where = ".".join(map(str, first["loc"]))
        raise FaultError(
            f"{path}: not a campaign export: {where}{': ' * bool(where)}{first['msg']}"
        ) from None
    except RuleError as refusal:
        raise FaultError(f"{path}: {refusal}") from None
    return exported.table, exported.history
