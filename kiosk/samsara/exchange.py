"""A campaign as one JSON file, to move between kiosks."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from pydantic import TypeAdapter, ValidationError

from kiosk.faults import FaultError
from kiosk.storage.journal import Entry, Journal
from kiosk.tomlfile import read_text
from rules.refusal import RuleError
from rules.samsara.characters import Aim
from rules.samsara.soundness import require_sound
from rules.samsara.table import Round, Table
from rules.samsara.trust import Network

_MOST_BYTES = 200_000_000


@dataclass(frozen=True)
class Exported:
    __pydantic_config__ = {"extra": "forbid"}  # noqa: RUF012

    format: Literal[1]
    game: Literal["samsara"]
    table: Table
    history: tuple[Entry, ...]


def export(journal: Journal[Table], with_secrets: bool) -> bytes:
    """A round in progress is left out, since it holds live hands."""
    table = replace(journal.state, round=Round())
    if not with_secrets:
        players = tuple(replace(player, aim=Aim()) for player in table.players)
        table = replace(table, players=players, director_aim=Aim(), network=Network())
    history = journal.history(secrets=with_secrets)
    if journal.state.round.hands:
        history.append(Entry((f"Round {table.round_number} is void: it was exported unfinished.",)))
    exported = Exported(1, "samsara", table, tuple(history))
    return TypeAdapter(Exported).dump_json(exported, indent=1) + b"\n"


def read_export(path: Path) -> Exported:
    try:
        exported = TypeAdapter(Exported).validate_json(read_text(path, _MOST_BYTES))
        require_sound(exported.table)
    except ValidationError as errors:
        first = errors.errors()[0]
        where = ".".join(map(str, first["loc"]))
        raise FaultError(
            f"{path}: not a campaign export: {where}{': ' * bool(where)}{first['msg']}"
        ) from None
    except RuleError as refusal:
        raise FaultError(f"{path}: {refusal}") from None
    return exported
