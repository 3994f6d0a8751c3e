"""SAMSARA d12's entry in the registry."""

from dataclasses import replace

from kiosk.core.game import Game
from kiosk.core.joining import Joining
from kiosk.core.viewer import Pages
from kiosk.games.contest.characters import sheet
from kiosk.games.contest.chronicle import sections
from kiosk.games.contest.contests import home
from kiosk.games.contest.menu import menu
from kiosk.games.contest.phone import board, phone
from kiosk.games.contest.prepared import prepared
from kiosk.storage.rulebook import Records, no_basis, nothing_hidden
from kiosk.ui.widgets import numbered
from rules.contest.actions import BY_NAME, approaches, characters, contests
from rules.contest.attributes import ATTRIBUTES, Detail
from rules.contest.table import Table
from vision.kinds import Kind


def _next_roll(table: Table, seat: int) -> object:
    contest = table.contest
    return contest and (table.contests, contest.sphere, contest.actor.number, contest.die)


def _newcomers(table: Table) -> dict[str, characters.AddCharacter]:
    name = numbered("Player", (each.name for each in table.characters))
    return {"A full sheet": characters.AddCharacter(name, Detail.FULL, is_player=True)}


GAME = Game(
    name="contest",
    state=Table,
    actions=BY_NAME,
    old_scene_starts=(contests.BeginContest,),
    round_ends=(contests.Settle, contests.EndContest),
    approved={
        approaches.SetSituation: _next_roll,
        approaches.UsePair: _next_roll,
        characters.RemoveCharacter: no_basis,
        characters.AddBonus: no_basis,
        characters.RateBonus: no_basis,
        characters.ChangeScores: lambda table, seat: table.character(seat).scores,
        characters.ChangeSevere: lambda table, seat: table.character(seat).severe,
    },
    seats=lambda table: table.seats,
    seen_by=nothing_hidden,
    kinds=frozenset({Kind.D12}),
    pages=Pages(home, menu, board, phone, sheet),
    joining=Joining(_newcomers, characters.Rename),
    shorthand={rf"\b{short}\b": f"{short} is {name}." for short, name in ATTRIBUTES.items()},
    records=Records(
        progress=lambda table: ("contest", table.contests),
        unfinished=lambda table: f"Contest {table.contests}" if table.contest else "",
        exported=lambda table, _: replace(table, contest=None),
        require_sound=Table.require_sound,
        prepared=prepared,
        chronicle=sections,
    ),
    past_undo="A misread die can be corrected until it is settled.",
)
