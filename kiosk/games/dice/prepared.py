"""An Any dice campaign, as a game master prepares it in a text file."""

from pydantic import Field

from kiosk.storage.prepared import Builder, Prepared
from kiosk.tomlfile import Section, TomlFile
from rules.anydice import seating
from rules.anydice.table import Table
from rules.campaign import DIRECTOR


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
        for label, notation in given.game_master.rolls.items():
            self.do(seating.SaveRoll(DIRECTOR, label, notation), "game_master", "rolls", label)
        for player in self.each("player", given.player):
            self.do(seating.Join())
            who = self.table.players[-1]
            self.do(seating.Rename(who.seat, player.name or who.name), "name")
            for label, notation in player.rolls.items():
                self.do(seating.SaveRoll(who.seat, label, notation), "rolls", label)


def prepared(file: TomlFile) -> Table:
    return _Builder(Table()).read(file)
