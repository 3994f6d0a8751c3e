"""What Roll-off gives the kiosk, and how it reads a prepared campaign."""

from dataclasses import replace

from kiosk.core.game import Game
from kiosk.core.viewer import Pages
from kiosk.rolls.wanted import kinds_in
from kiosk.storage.prepared import Builder, Prepared
from kiosk.storage.rulebook import Records, nothing_hidden
from rules import campaign
from rules.action import actions_in
from tests.rolloff.pages.play import board, home, menu, phone, sheet
from tests.rolloff.rules import actions
from tests.rolloff.rules.table import Table


class _File(Prepared):
    players: tuple[str, ...] = ()


class _Builder(Builder[Table, _File]):
    shape = _File

    def build(self, given: _File) -> None:
        for name in given.players:
            self.do(actions.Join(name), "players")


GAME = Game(
    name="rolloff",
    state=Table,
    actions=actions_in(campaign, actions),
    round_ends=(actions.EndRound,),
    approved={},
    seats=lambda table: table.seats,
    seen_by=nothing_hidden,
    kinds=kinds_in((20,)),
    pages=Pages(home, menu, board, phone, sheet),
    records=Records(
        progress=lambda table: ("round", table.rounds),
        unfinished=lambda table: "The last round" if table.rolls else "",
        exported=lambda table, with_secrets: replace(table, rolls=()),
        require_sound=Table.require_sound,
        prepared=lambda file: _Builder(Table()).read(file),
        chronicle=lambda table, with_secrets: {},
    ),
    past_undo="A roll stands until the round ends.",
)
