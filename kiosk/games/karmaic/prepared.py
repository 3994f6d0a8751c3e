"""A Karmaic Influences campaign, as a game master prepares it in a text file."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from kiosk.storage.prepared import Builder, Prepared
from kiosk.tomlfile import AnyCase, Section, TomlFile
from rules.karmaic import actions
from rules.karmaic.gods import USUALLY_NEGATIVE, God, Reach
from rules.karmaic.table import NegativeTarget, Table
from rules.refusal import as_seen, require


class _Player(Section):
    name: str = ""
    levels: dict[str, Annotated[int, Field(strict=True)]] = Field({})
    bonuses: dict[str, str] = Field({})


class _Event(Section):
    text: str
    reach: AnyCase[Reach]


class _Campaign(Prepared):
    negative_gods: tuple[str, ...] = USUALLY_NEGATIVE
    negative_target: AnyCase[NegativeTarget] = NegativeTarget.MIRRORED
    player: list[_Player] = Field([])
    event: list[_Event] = Field([], max_length=1000)


def _gods(names: Iterable[str]) -> list[God]:
    found: list[God] = []
    for name in (as_seen(each).lower() for each in names):
        require(name in list(God), f"'{name[:20]}' is no god: use {', '.join(God)}.")
        require(name not in found, f"{name.title()} is given twice.")
        found.append(God(name))
    return found


class _Builder(Builder[Table, _Campaign]):
    shape = _Campaign

    def player(self, given: _Player) -> None:
        self.do(actions.Join())
        who = self.table.characters[-1]
        self.do(actions.Rename(who.seat, given.name or who.name), "name")
        self.at("levels")
        for god, level in zip(_gods(given.levels), given.levels.values(), strict=True):
            self.do(actions.SetLevel(who.seat, god, level))
        self.at("bonuses")
        for god, text in zip(_gods(given.bonuses), given.bonuses.values(), strict=True):
            self.do(actions.NoteBonus(who.seat, god, text))

    def build(self, given: _Campaign) -> None:
        self.at("negative_gods")
        negative = _gods(given.negative_gods)
        for god in God:
            self.do(actions.SetSign(god, god in negative))
        self.do(actions.SetNegativeTarget(given.negative_target))
        for player in self.each("player", given.player):
            self.player(player)
        for event in self.each("event", given.event):
            self.do(actions.RecordEvent(event.text, event.reach), "text")


def prepared(file: TomlFile) -> Table:
    return _Builder(Table()).read(file)
