"""Choosing a roll, and each seat's saved rolls."""

from dataclasses import replace
from functools import partial

from kiosk.core import acts
from kiosk.core.viewer import Viewer
from kiosk.games.dice import odds, ready_made_pages
from kiosk.games.dice.keypad import Keypad
from kiosk.games.dice.opening import call_for, opening
from kiosk.pages.menu import leaving
from kiosk.ui.view import Act, Choice, View
from kiosk.ui.widgets import is_numbered, listing, numbered
from rules.anydice import rolling, seating
from rules.anydice.events import titled
from rules.anydice.table import Table
from rules.campaign import DIRECTOR
from rules.notation.outcomes import Outcomes
from rules.notation.parsing import stored
from rules.notation.words import meaning

_USUAL = {
    "d20": "",
    "2d20kh1": "advantage",
    "2d20kl1": "disadvantage",
    "2d6": "",
    "d100": "percentile",
    "4d6dl1": "an ability score",
}


def saved_choices(viewer: Viewer[Table], seat: int, secret: bool = False) -> list[Choice]:
    calls = (
        rolling.CallFor(seat, each.notation, each.label, each.outcomes, secret=secret)
        for each in viewer.table.saved_by(seat)
    )
    return [
        Choice(
            call.label,
            partial(call_for, viewer, call),
            detail=str(stored(call.notation)),
            verb="Roll",
        )
        for call in calls
    ]


def which_roll(viewer: Viewer[Table], seat: int | None, secret: bool = False) -> View:
    def call(notation: str) -> None:
        call_for(viewer, rolling.CallFor(seat, notation, secret=secret))

    def write() -> None:
        opening(viewer, Keypad(viewer.navigator, "Write a roll", call), secret)()

    ready = (
        Choice(notation, partial(call, notation), detail=_USUAL.get(notation, ""), verb="Roll")
        for notation in dict.fromkeys((*map(str, map(stored, viewer.table.recent)), *_USUAL))
    )
    saved = [] if seat is None else saved_choices(viewer, seat, secret)
    choices = [
        *saved,
        Choice("Write a roll", write),
        *ready,
        ready_made_pages.entry(viewer, seat, secret),
    ]
    return listing("dice-which", f"{viewer.table.name_of(seat)}: which roll?", choices)


def who_rolls(viewer: Viewer[Table]) -> View:
    """A seat's own button answers it too."""
    table = viewer.table
    seats = [*(each.seat for each in table.players), DIRECTOR, None]
    opens = {seat: acts.opens(viewer, which_roll, seat) for seat in seats}
    return View(
        "dice-who",
        "Who rolls?",
        choices=tuple(Choice(table.name_of(seat), opens[seat], seat=seat) for seat in seats),
        preselected=0 if table.thrower is None else seats.index(table.thrower),
        on_claim=lambda seat: opens[seat]() if seat in opens else None,
    )


def saving(viewer: Viewer[Table], seat: int, notation: str, outcomes: Outcomes = ()) -> Act:
    offered = numbered("Roll", (each.label for each in viewer.table.saved_by(seat)))
    save = partial(seating.SaveRoll, seat, notation=notation, outcomes=outcomes)
    return acts.writes(viewer, f"A name for {notation}", offered, save, offered=True)


def _saved_roll(viewer: Viewer[Table], seat: int, label: str) -> View:
    saved, navigator = viewer.table.saved_as(seat, label), viewer.navigator
    expression = stored(saved.notation)

    def change(notation: str) -> None:
        viewer.announce(seating.ChangeSavedRoll(seat, label, notation=notation))

    def rewrite() -> None:
        navigator.open(Keypad(navigator, label, change, str(expression)))

    relabel = partial(seating.ChangeSavedRoll, seat, label)
    choices = (
        Choice("Change the dice", rewrite),
        Choice(
            "Rename it", acts.writes(viewer, "Name", label, relabel, offered=is_numbered(label))
        ),
        Choice("Remove it", acts.does(viewer, seating.ForgetRoll(seat, label))),
    )
    title, figures = titled(label, str(expression)), (odds.figure(expression, saved.outcomes),)
    view = View(
        "dice-saved",
        title,
        "",
        f"{meaning(expression)} {odds.in_words(expression)}",
        figures=figures,
    )
    return replace(view, choices=choices, about=f"{seat} {label}")


def sheet(viewer: Viewer[Table], seat: int) -> View:
    name, navigator = viewer.table.name_of(seat), viewer.navigator

    def save_another() -> None:
        keypad = Keypad(navigator, "A roll to save", lambda roll: saving(viewer, seat, roll)())
        navigator.open(keypad)

    choices = [
        Choice(
            each.label,
            acts.opens(viewer, _saved_roll, seat, each.label),
            detail=str(stored(each.notation)),
        )
        for each in viewer.table.saved_by(seat)
    ]
    choices.append(Choice("Save a new roll", save_another))
    if seat != DIRECTOR:
        rename = acts.writes(
            viewer, "Name", name, partial(seating.Rename, seat), offered=is_numbered(name)
        )
        choices += [Choice("Name", rename, detail=name), leaving(viewer, name, seating.Leave(seat))]
    return View("dice-sheet", f"{name}: saved rolls", choices=tuple(choices), seat=seat)
