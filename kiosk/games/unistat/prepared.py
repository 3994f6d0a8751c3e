"""A Unistat campaign, as it is prepared in a text file."""

from pydantic import Field

from kiosk.storage.prepared import Builder, Prepared
from kiosk.tomlfile import Section, TomlFile
from rules.campaign import DIRECTOR
from rules.polyhedra import parse_pile
from rules.refusal import require
from rules.unistat.actions import members
from rules.unistat.table import Table


class _Member(Section):
    pile: str = ""
    drifted: bool = False


class _Player(_Member):
    name: str = ""
    about: str = ""


class _Campaign(Prepared):
    player: list[_Player] = Field([])
    game_master: _Member | None = None


class _Builder(Builder[Table, _Campaign]):
    shape = _Campaign

    def pile(self, seat: int, given: _Member) -> None:
        if pile := parse_pile(given.pile):
            wanted = self.table.starting_sum(seat)
            require(
                given.drifted or sum(pile) == wanted,
                f"This pile sums to {sum(pile)}, not {wanted}. If it should, add drifted = true.",
            )
            self.do(members.ChangePile(seat, pile))

    def build(self, given: _Campaign) -> None:
        for player in self.each("player", given.player):
            self.do(members.Join())
            who = self.table.members[-1]
            self.do(members.Describe(who.seat, player.name or who.name, player.about), "name")
            self.at("pile")
            self.pile(who.seat, player)
        if given.game_master:
            self.do(members.Join(game_master=True), "game_master", "pile")
            self.pile(DIRECTOR, given.game_master)


def prepared(file: TomlFile) -> Table:
    return _Builder(Table()).read(file)
