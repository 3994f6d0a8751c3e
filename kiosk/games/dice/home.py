"""The pages that Any dice begins from: the kiosk's, the menu, the phones' and the table view."""

from dataclasses import replace
from functools import partial

from kiosk.core import acts
from kiosk.core.viewer import Viewer
from kiosk.games.dice import choosing, rolls
from kiosk.pages.campaigns import another_game
from kiosk.pages.history import history
from kiosk.pages.menu import menu_of
from kiosk.ui.view import Choice, View
from kiosk.ui.widgets import listing
from rules.anydice import seating
from rules.anydice.table import Table
from rules.campaign import DIRECTOR, MOST_PLAYERS
from rules.dice import counted


def _players(viewer: Viewer[Table]) -> View:
    table = viewer.table
    choices = [
        Choice(
            name,
            acts.opens(viewer, choosing.sheet, seat),
            detail=counted(len(table.saved_by(seat)), "saved roll"),
            seat=seat,
        )
        for seat, name in table.seats.items()
    ]
    if len(table.players) < MOST_PLAYERS:
        choices.append(Choice("Add a player", acts.does(viewer, seating.Join())))
    return listing("dice-players", "Players and saved rolls", choices)


def _players_choice(viewer: Viewer[Table]) -> Choice:
    return Choice("Players and saved rolls", acts.opens(viewer, _players))


def _who_throws(viewer: Viewer[Table]) -> View:
    def take(seat: int | None) -> None:
        viewer.do(seating.TakeDice(seat))
        viewer.navigator.close()

    seats = [*(each.seat for each in viewer.table.players), DIRECTOR, None]
    choices = (Choice(viewer.table.name_of(s), partial(take, s), seat=s) for s in seats)
    return listing("dice-thrower", "Whose are the next throws?", choices)


def home(viewer: Viewer[Table]) -> View:
    table = viewer.table
    if roll := table.waiting():
        return rolls.waiting_page(viewer, roll)
    thrower = table.name_of(table.thrower)
    choices = [
        Choice("Choose a roll", acts.opens(viewer, choosing.which_roll, DIRECTOR, False, 1)),
        rolls.secret_rolls(viewer),
        _players_choice(viewer),
    ]
    if table.players:
        choices[:1] = [
            Choice("Choose a roll", acts.opens(viewer, choosing.who_rolls)),
            Choice("Who throws", acts.opens(viewer, _who_throws), detail=thrower),
        ]
    elif not table.rolls_made:
        choices += another_game(viewer)
    view = rolls.ready_page(viewer, table.thrower, choices)
    return replace(view, on_claim=lambda seat: viewer.announce(seating.TakeDice(seat)))


def menu(viewer: Viewer[Table]) -> View:
    with_secrets = acts.guarded(viewer, acts.opens_secretly(viewer, DIRECTOR, history, True))
    choices = [
        _players_choice(viewer),
        rolls.secret_rolls(viewer),
        Choice("History with secret rolls", with_secrets),
    ]
    return menu_of(viewer, choices)


def board(viewer: Viewer[Table]) -> View:
    table = viewer.table
    return rolls.as_it_stands(table, table.roll) if table.roll else rolls.nothing_thrown("Any dice")


def phone(viewer: Viewer[Table], seat: int) -> View:
    if roll := viewer.table.waiting():
        return rolls.waiting_page(viewer, roll)
    choices = [
        Choice("Choose a roll", acts.opens(viewer, choosing.which_roll, seat, False, 1)),
        *choosing.saved_choices(viewer, seat),
    ]
    if seat == DIRECTOR:
        choices.append(rolls.secret_rolls(viewer))
    return rolls.ready_page(viewer, seat, choices)
