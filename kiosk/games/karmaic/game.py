"""Karmaic Influences' entry in the registry."""

from dataclasses import replace

from kiosk.core.game import Game
from kiosk.core.joining import Joining
from kiosk.core.viewer import Pages
from kiosk.games.karmaic.characters import sheet
from kiosk.games.karmaic.chronicle import sections
from kiosk.games.karmaic.party import home, menu
from kiosk.games.karmaic.phone import board, phone
from kiosk.games.karmaic.prepared import prepared
from kiosk.rolls.wanted import kinds_in
from kiosk.storage.rulebook import Records, no_basis, nothing_hidden
from rules import campaign
from rules.action import actions_in
from rules.karmaic import actions
from rules.karmaic.table import Table


def _buffs(table: Table, seat: int) -> object:
    return [each.buff for each in table.character(seat).devotions]


GAME = Game(
    name="karmaic",
    state=Table,
    actions=actions_in(campaign, actions),
    round_ends=(actions.Settle,),
    approved={
        actions.ClearBuffs: _buffs,
        actions.Leave: no_basis,
        actions.NoteBonus: no_basis,
        actions.SetLevel: no_basis,
    },
    seats=lambda table: table.seats,
    seen_by=nothing_hidden,
    kinds=kinds_in((20, 10, 6)),
    pages=Pages(home, menu, board, phone, sheet),
    joining=Joining(lambda table: {"A new character": actions.Join()}, actions.Rename),
    shorthand={r"\bKSV\b": "KSV is the Karmaic Status Value, from -20 to +20."},
    records=Records(
        progress=lambda table: ("event", len(table.events)),
        unfinished=lambda table: "The last roll" if table.trial else "",
        exported=lambda table, _: replace(table, trial=None),
        require_sound=Table.require_sound,
        prepared=prepared,
        chronicle=sections,
    ),
    past_undo="Misread dice can be corrected until they are settled.",
)
