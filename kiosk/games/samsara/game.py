"""Samsara's entry in the registry."""

from dataclasses import replace

from kiosk.core.game import Game
from kiosk.core.joining import Joining
from kiosk.core.viewer import Pages
from kiosk.games.samsara import adviser
from kiosk.games.samsara.board import board
from kiosk.games.samsara.characters import player
from kiosk.games.samsara.chronicle import sections
from kiosk.games.samsara.home import home
from kiosk.games.samsara.menu import menu
from kiosk.games.samsara.phone import awaits, phone
from kiosk.games.samsara.prepared import prepared
from kiosk.games.samsara.viewer import SamsaraViewer
from kiosk.storage.rulebook import Records, no_basis
from rules.campaign import DIRECTOR
from rules.samsara.actions import BY_NAME, characters, from_the_cup, scenes
from rules.samsara.characters import READY_MADE
from rules.samsara.soundness import require_sound
from rules.samsara.table import Round, Table
from rules.samsara.view import seen_by
from vision.kinds import PIPS_ONLY


def _seats(table: Table) -> dict[int, str]:
    seats = (*(each.seat for each in table.players), DIRECTOR)
    return {seat: table.name_of(seat) for seat in seats}


def _deeds(table: Table, seat: int) -> object:
    return [each.role for each in table.player(seat).deeds]


def _pool(table: Table, seat: int) -> object:
    return table.pool_of(seat)


def _newcomers(table: Table) -> dict[str, characters.Join]:
    ready_made = {f"{pool.good} good, {pool.bad} bad": characters.Join(pool) for pool in READY_MADE}
    return ready_made | {"Set by my first roll": characters.Join(None)}


def _exported(table: Table, with_secrets: bool) -> Table:
    table = replace(table, round=Round(), karma_calls=())
    return table if with_secrets else seen_by(table, None)


GAME = Game(
    name="samsara",
    state=Table,
    actions=BY_NAME,
    old_scene_starts=(scenes.BeginScene,),
    round_ends=(scenes.EndRound, scenes.VoidRound),
    approved={
        characters.Atone: _deeds,
        characters.ChangePool: _pool,
        characters.EarnDie: no_basis,
        characters.Leave: no_basis,
        characters.RemoveDamage: no_basis,
        characters.SetPool: _pool,
        from_the_cup.ChangeAsRolled: _pool,
    },
    seats=_seats,
    seen_by=seen_by,
    kinds=PIPS_ONLY,
    viewer=SamsaraViewer,
    warm_up=adviser.warm_up,
    pages=Pages(home, menu, board, phone, player, awaits),
    joining=Joining(
        _newcomers,
        characters.Rename,
        "Dice in the pool",
        holds_secret=lambda table, seat: table.hand_of(seat) is not None,
    ),
    shorthand={
        r"\b[gbt][1-6]\b": "g6 is a good die that shows 6; b is bad, and t is trouble.",
        r"\b\d+/\d+/\d+\b": "A pool such as 3/2/0 is 3 good dice, 2 bad and 0 trouble.",
        r"\bT \d+ · P \d+": "T is the most Trust that any player has there, and P is Paranoia.",
    },
    records=Records(
        progress=lambda table: ("scene", table.scene),
        unfinished=lambda table: f"Round {table.round_number}" if table.round.begun else "",
        exported=_exported,
        require_sound=require_sound,
        prepared=prepared,
        chronicle=sections,
    ),
    past_undo="The Director can void the round.",
)
