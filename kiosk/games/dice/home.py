"""The pages that Any dice begins from: the kiosk's, the menu, the phones' and the table view."""

from dataclasses import replace
from functools import partial

from kiosk.core import acts
from kiosk.core.viewer import Viewer
from kiosk.games.dice import choosing, facts, others, ready_made_pages, rolls, secret_rolls
from kiosk.pages.campaigns import another_game
from kiosk.pages.history import history
from kiosk.pages.menu import menu_of
from kiosk.ui.view import Choice, View
from kiosk.ui.widgets import listing
from rules.anydice import seating
from rules.anydice.table import SecretMode, Table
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


def _ready(viewer: Viewer[Table]) -> View:
    table = viewer.table
    thrower, shown = table.name_of(table.thrower), next(reversed(table.settled()), None)
    choices = [
        Choice("Choose a roll", acts.opens(viewer, choosing.which_roll, DIRECTOR)),
        ready_made_pages.entry(viewer, table.thrower),
        *others.waiting_rolls(viewer, None),
        *others.earlier_rolls(viewer, shown),
        secret_rolls.switch(viewer),
        _players_choice(viewer),
    ]
    if table.players:
        choices[0] = Choice("Choose a roll", acts.opens(viewer, choosing.who_rolls))
        choices.insert(2, Choice("Who throws", acts.opens(viewer, _who_throws), detail=thrower))
    elif not table.rolls_made:
        choices += another_game(viewer)
    return rolls.ready_page(viewer, table.thrower, shown, choices)


def home(viewer: Viewer[Table]) -> View:
    if secret_rolls.has_the_tray(viewer.table):
        return secret_rolls.at_the_kiosk(viewer)
    if roll := viewer.table.at_the_tray:
        view = rolls.waiting_page(viewer, roll)
        more = *others.waiting_rolls(viewer, roll), *others.earlier_rolls(viewer, roll)
        view = replace(view, choices=(*view.choices, *more))
    else:
        view = _ready(viewer)
    view = others.with_unchecked_throws(viewer, view)
    return replace(view, on_claim=lambda seat: viewer.announce(seating.TakeDice(seat)))


def menu(viewer: Viewer[Table]) -> View:
    with_secrets = acts.guarded(viewer, acts.opens_secretly(viewer, DIRECTOR, history, True))
    choices = [
        _players_choice(viewer),
        secret_rolls.switch(viewer),
        Choice("History with secret rolls", with_secrets),
    ]
    return menu_of(viewer, choices)


def board(viewer: Viewer[Table]) -> View:
    table = viewer.table
    return facts.as_it_stands(table, table.roll) if table.roll else facts.nothing_thrown("Any dice")


def phone(viewer: Viewer[Table], seat: int) -> View:
    """A seat's own roll, which nobody else's disturbs. The table view below has the latest."""
    table = viewer.table
    if seat == DIRECTOR and table.secret_mode is not SecretMode.OFF:
        return secret_rolls.own_page(viewer)
    mine = [each for each in (*table.waiting(), *table.settled()) if each.seat == seat]
    roll, more = next(iter(mine), None), []
    if seat == DIRECTOR:
        more = [*others.waiting_rolls(viewer, roll), *others.earlier_rolls(viewer, roll)]
        more.append(secret_rolls.switch(viewer))
    if roll and roll.tally.wanted:
        view = rolls.waiting_page(viewer, roll)
        return replace(view, choices=(*view.choices, *more))
    choose = Choice("Choose a roll", acts.opens(viewer, choosing.which_roll, seat))
    return rolls.ready_page(
        viewer,
        seat,
        roll,
        [
            choose,
            *choosing.saved_choices(viewer, seat),
            ready_made_pages.entry(viewer, seat),
            *more,
        ],
    )
