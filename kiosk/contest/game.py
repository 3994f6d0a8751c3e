"""SAMSARA d12's entry in the registry."""

from dataclasses import replace

from kiosk.contest.characters import sheet
from kiosk.contest.chronicle import sections
from kiosk.contest.contests import home
from kiosk.contest.menu import menu
from kiosk.contest.phone import board, phone
from kiosk.contest.prepared import prepared
from kiosk.games import Game, Pages, Records, no_basis
from kiosk.session import Session
from rules.contest.actions import BY_NAME, approaches, characters, contests
from rules.contest.table import Table
from vision.kinds import Kind


def _next_roll(table: Table, seat: int) -> object:
    contest = table.contest
    return contest and (table.contests, contest.sphere, contest.actor.number, contest.die)


GAME = Game(
    name="contest",
    state=Table,
    actions=BY_NAME,
    round_ends=(contests.Settle, contests.EndContest),
    approved={
        approaches.SetSituation: _next_roll,
        approaches.UsePair: _next_roll,
        characters.RemoveCharacter: no_basis,
        characters.SetBonus: no_basis,
        characters.SetScores: lambda table, seat: table.character(seat).scores,
        characters.SetSevere: lambda table, seat: table.character(seat).severe,
    },
    seats=lambda table: table.seats,
    kinds=frozenset({Kind.D12}),
    session=Session,
    pages=Pages(home, menu, board, phone, sheet),
    records=Records(
        progress=lambda table: ("contest", table.contests),
        unfinished=lambda table: f"Contest {table.contests}" * bool(table.contest),
        exported=lambda table, _: replace(table, contest=None),
        require_sound=Table.require_sound,
        prepared=prepared,
        chronicle=sections,
    ),
    past_undo="A misread die can be corrected until it is settled.",
)
