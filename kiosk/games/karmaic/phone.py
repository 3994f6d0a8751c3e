"""Karmaic Influences on the phones and the table view."""

from dataclasses import replace

from kiosk.core import acts
from kiosk.core.viewer import Viewer
from kiosk.games.karmaic import trials
from kiosk.games.karmaic.buffs import GRID_PROMPT, buffs_choice, buffs_in_words, effects_grid
from kiosk.games.karmaic.characters import party_effects, total_effects
from kiosk.games.karmaic.ksv import explanation, ksv_scale
from kiosk.games.karmaic.party import party
from kiosk.ui.faces import polyhedra
from kiosk.ui.figures import Cell, Grid
from kiosk.ui.view import Choice, View
from rules.campaign import DIRECTOR, signed
from rules.karmaic.table import Table

_MOST_IN_WORDS = 3  # characters, above which the table view has room only for a grid


def _effects_and_buffs(table: Table, seat: int) -> str:
    effects, buffs = total_effects(table, seat), buffs_in_words(table, seat)
    return f"{effects}. Of that, from buffs: {buffs}." if buffs else f"{effects}."


def board(viewer: Viewer[Table]) -> View:
    table = viewer.table
    if table.trial:
        return trials.as_it_stands(table)
    if len(table.characters) > _MOST_IN_WORDS:
        grid = effects_grid(table)
        with_ksv = (
            replace(row, cells=(Cell(signed(table.ksv(who.seat))), *row.cells))
            for who, row in zip(table.characters, grid.rows, strict=True)
        )
        figure = Grid(("KSV", *grid.headings), tuple(with_ksv))
        return View("", "The party", prompt=GRID_PROMPT, figures=(figure,))
    rows = (
        Choice(
            who.name,
            detail=f"KSV {signed(table.ksv(who.seat))}",
            note=_effects_and_buffs(table, who.seat),
            seat=who.seat,
        )
        for who in table.characters
    )
    return View("", "Karmaic Influences", "The party", rows=tuple(rows))


def phone(viewer: Viewer[Table], seat: int) -> View:
    table, trial = viewer.table, viewer.table.trial
    if trial and seat in (trial.seat, DIRECTOR):
        view, roll = replace(trials.trial_page(viewer), figures=()), trials.roll_of(viewer)
        dice = polyhedra(trial.roll)
        picks = roll.fixes(dice) if roll.may_give else ()
        return replace(view, dice=dice or view.dice, picks=picks)
    if seat == DIRECTOR:
        return party(viewer)
    choices = (
        *trials.calling(viewer, seat, seat),
        explanation(viewer, seat),
        buffs_choice(viewer),
        Choice("The party's effects", acts.opens(viewer, party_effects)),
    )
    return View(
        "phone-wait",
        "Your standing",
        prompt=_effects_and_buffs(table, seat),
        figures=(ksv_scale(table, seat),),
        choices=choices,
        seat=seat,
    )
