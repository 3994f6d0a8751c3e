"""The screens of Roll-off. Each function serves the kiosk and the phones alike."""

from dataclasses import replace

from kiosk.core import acts
from kiosk.core.viewer import Viewer
from kiosk.pages.menu import menu_of
from kiosk.rolls.calls import Call, call_id
from kiosk.rolls.flow import Rolled, RollFlow
from kiosk.rolls.wanted import ByShape, as_roll
from kiosk.ui.view import Choice, View
from tests.rolloff.rules import actions
from tests.rolloff.rules.table import Table


def board(viewer: Viewer[Table]) -> View:
    table = viewer.table
    rows = (Choice(table.seats[seat], detail=str(roll)) for seat, roll in enumerate(table.rolls, 1))
    headline = f"{table.seats[table.turn]}: roll a d20" if table.turn else "Roll-off"
    return View("rolloff", table.name, headline, rows=tuple(rows), seat=table.turn)


def home(viewer: Viewer[Table]) -> View:
    table, seat, choices = viewer.table, viewer.table.turn, []
    if not table.rolls:
        choices.append(Choice("Add a player", acts.does(viewer, actions.Join())))
    elif seat is None:
        choices.append(Choice("End the round", acts.does(viewer, actions.EndRound())))
    view = replace(board(viewer), choices=tuple(choices))
    if seat is None:
        return view

    def accept(rolled: Rolled) -> None:
        viewer.do(actions.Roll(seat, as_roll(rolled.dice)[0], rolled.source))

    this_roll, who = call_id(table.rounds, seat), table.seats[seat]
    call = Call(id=this_roll, who=who, wanted=ByShape((20,)), secret_to=None, roller=seat)
    return RollFlow(viewer, call, accept).ask(view)


def phone(viewer: Viewer[Table], seat: int) -> View:
    return home(viewer)


def sheet(viewer: Viewer[Table], seat: int) -> View:
    return View("rolloff-sheet", viewer.seats[seat], f"Seat {seat}", seat=seat)


def menu(viewer: Viewer[Table]) -> View:
    return menu_of(viewer, [])
