"""An Any dice campaign, as a game master prepares it in a text file."""

from pydantic import Field

from kiosk.storage.prepared import Builder, Prepared
from kiosk.tomlfile import Section, TomlFile
from rules.anydice import seating
from rules.anydice.table import Table
from rules.campaign import DIRECTOR
from rules.notation.parsing import parse


class _GameMaster(Section):
    rolls: dict[str, str] = Field({})


class _Player(_GameMaster):
    name: str = ""


class _Campaign(Prepared):
    game_master: _GameMaster = _GameMaster.model_validate({})
    player: list[_Player] = Field([])


class _Builder(Builder[Table, _Campaign]):
    shape = _Campaign

    def build(self, given: _Campaign) -> None:
        self._save(DIRECTOR, given.game_master.rolls, "game_master")
        for player in self.each("player", given.player):
            self.do(seating.Join())
            who = self.table.players[-1]
            self.do(seating.Rename(who.seat, player.name or who.name), "name")
            self._save(who.seat, player.rolls)

    def _save(self, seat: int, rolls: dict[str, str], *section: str) -> None:
        for label, notation in rolls.items():
            self.at(*section, "rolls", label)
            self.do(seating.SaveRoll(seat, label, str(parse(notation))))


def prepared(file: TomlFile) -> Table:
    return _Builder(Table()).read(file)
