"""Unistat's entry in the registry."""

from dataclasses import replace

from kiosk.core import acts
from kiosk.core.game import Game
from kiosk.core.joining import Joining
from kiosk.core.viewer import Pages, Viewer
from kiosk.games.unistat.conflicts import call_off, home
from kiosk.games.unistat.members import members, pile_in_words, sheet
from kiosk.games.unistat.phone import awaits, board, phone
from kiosk.games.unistat.prepared import prepared
from kiosk.pages.menu import menu_of
from kiosk.storage.chronicle import plain
from kiosk.storage.rulebook import Records, no_basis
from kiosk.ui.view import Choice, View
from rules.unistat.actions import BY_NAME
from rules.unistat.actions.conflicts import BeginConflict, CallOff, Swap
from rules.unistat.actions.members import ChangeDiceCounts, ChangePile, Join, Leave, Rename
from rules.unistat.table import Table, seen_by
from vision.kinds import ANY_KIND


def _menu(viewer: Viewer[Table]) -> View:
    ending = call_off(viewer) if viewer.table.conflict else None
    return menu_of(viewer, [Choice("Players and piles", acts.opens(viewer, members)), ending])


def _chronicle(table: Table, with_secrets: bool) -> dict[str, list[str]]:
    lines = (
        f"{who.name}{f', about {who.about}' if who.about else ''} ({pile_in_words(who)})"
        for who in table.members
    )
    return {"Players and piles": [f"- {plain(line)}" for line in lines]}


def _pile(table: Table, seat: int) -> object:
    return table.member(seat).pile


def _has_picked_in_secret(table: Table, seat: int) -> bool:
    conflict = table.conflict
    if conflict is None or conflict.revealed or seat not in conflict.seats:
        return False
    return conflict.side(seat).pick is not None


GAME = Game(
    name="unistat",
    state=Table,
    actions=BY_NAME,
    old_scene_starts=(BeginConflict,),
    round_ends=(Swap, CallOff),
    approved={ChangeDiceCounts: _pile, ChangePile: _pile, Leave: no_basis},
    seats=lambda table: table.seats,
    seen_by=seen_by,
    kinds=ANY_KIND,
    pages=Pages(home, _menu, board, phone, sheet, awaits),
    joining=Joining(lambda table: {"A player": Join()}, Rename, holds_secret=_has_picked_in_secret),
    shorthand={r"\b\d+d\d+\b": "2d6 means two dice with six sides."},
    records=Records(
        progress=lambda table: ("conflict", table.conflicts),
        unfinished=lambda table: f"Conflict {table.conflicts}" if table.conflict else "",
        exported=lambda table, _: replace(table, conflict=None, to_name_side_stake=None),
        require_sound=Table.require_sound,
        prepared=prepared,
        chronicle=_chronicle,
    ),
    past_undo="Dice can be corrected, or the conflict called off.",
)
