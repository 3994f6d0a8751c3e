"""Karmaic Influences on the phones and the table view."""

from kiosk.core import acts
from kiosk.core.viewer import Viewer
from kiosk.games.karmaic import trials
from kiosk.games.karmaic.characters import party_effects, total_effects
from kiosk.games.karmaic.party import party
from kiosk.ui.view import Choice, View
from rules.campaign import DIRECTOR, signed
from rules.karmaic.table import Table


def board(viewer: Viewer[Table]) -> View:
    table = viewer.table
    if table.trial:
        return trials.as_it_stands(table)
    rows = (
        Choice(
            who.name,
            detail=f"KSV {signed(table.ksv(who.seat))}",
            note=total_effects(table, who.seat),
        )
        for who in table.characters
    )
    return View("", "Karmaic Influences", "The party", rows=tuple(rows))


def phone(viewer: Viewer[Table], seat: int) -> View:
    table, trial = viewer.table, viewer.table.trial
    if trial and seat in (trial.seat, DIRECTOR):
        view = trials.trial_page(viewer)
        headline = "Dice go in the tray" if view.name == "karmaic-roll" else view.headline
        return View(view.name, view.title, headline, choices=view.choices)
    if seat == DIRECTOR:
        return party(viewer)
    choices = (
        *trials.calling(viewer, seat),
        Choice("The party's effects", acts.opens(viewer, party_effects)),
    )
    return View(
        "phone-wait",
        "Your standing",
        prompt=f"{total_effects(table, seat)}.",
        figures=(trials.ksv_scale(table, seat),),
        choices=choices,
    )
