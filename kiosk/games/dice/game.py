"""Any dice's entry in the registry."""

from dataclasses import replace
from importlib import import_module

from kiosk.core.game import Game
from kiosk.core.joining import Joining
from kiosk.core.viewer import Pages
from kiosk.games.dice.choosing import sheet
from kiosk.games.dice.home import board, home, menu, phone
from kiosk.games.dice.prepared import prepared
from kiosk.games.dice.rolls import may_be_answered
from kiosk.storage.chronicle import plain
from kiosk.storage.rulebook import Records, no_basis
from rules import campaign
from rules.action import actions_in
from rules.anydice import rolling, seating
from rules.anydice.table import SecretMode, Table, seen_by
from rules.notation.grammar import parser
from vision.kinds import ANY_KIND


def _chronicle(table: Table, with_secrets: bool) -> dict[str, list[str]]:
    saved = (f"{table.name_of(each.seat)}: {each.label}, {each.notation}" for each in table.saved)
    return {"Saved rolls": [f"- {plain(line)}" for line in saved]}


def _exported(table: Table, with_secrets: bool) -> Table:
    return replace(seen_by(table, None).with_rolls(()), secret_mode=SecretMode.OFF)


GAME = Game(
    name="dice",
    state=Table,
    actions=actions_in(campaign, rolling, seating),
    round_ends=(rolling.ThrowAny, rolling.ThrowCalled),
    approved={seating.Leave: no_basis},
    seats=lambda table: table.seats,
    seen_by=seen_by,
    kinds=ANY_KIND,
    pages=Pages(home, menu, board, phone, sheet),
    joining=Joining(lambda table: {"A new character": seating.Join()}, seating.Rename),
    shorthand={
        r"d[0-9]+k[hl]": "kh keeps the highest dice, and kl the lowest.",
        r"d[0-9]+d[hl]": "dl drops the lowest dice, and dh the highest.",
        r"d[0-9]+!": "With !, each highest face earns another die.",
    },
    may_be_answered=may_be_answered,
    warm_up=lambda: (import_module("icepool"), parser()),
    records=Records(
        progress=lambda table: ("roll", table.rolls_made),
        unfinished=lambda table: "The last roll" if table.waiting() else "",
        exported=_exported,
        require_sound=Table.require_sound,
        prepared=prepared,
        chronicle=_chronicle,
    ),
    past_undo="Misread dice can be corrected until their roller throws again.",
)
