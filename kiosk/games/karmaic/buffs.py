"""Every character's effects and buffs, on one page that a d20 table can keep open."""

from kiosk.core import acts
from kiosk.core.viewer import Viewer
from kiosk.games.karmaic.trials import trial_page
from kiosk.ui.figures import Cell, Grid, GridRow
from kiosk.ui.view import Choice, View
from rules.campaign import signed
from rules.karmaic.gods import God
from rules.karmaic.table import Table

GRID_PROMPT = "Add these in your game. A highlight includes a buff."


def buffs_in_words(table: Table, seat: int) -> str:
    buffs = {god: table.character(seat).devotion(god).buff for god in God}
    return ", ".join(
        f"{god.affects} {signed(god.change(buff))}" for god, buff in buffs.items() if buff
    )


def _cell(table: Table, seat: int, god: God) -> Cell:
    effect = table.effect(seat, god)
    shown = effect.level or effect.buff  # a buff that cancels a title's effect is still in force
    return Cell(signed(god.change(effect.level)) if shown else "", marked=bool(effect.buff))


def effects_grid(table: Table) -> Grid:
    rows = tuple(
        GridRow(who.seat, who.name, tuple(_cell(table, who.seat, god) for god in God))
        for who in table.characters
    )
    return Grid(tuple(god.affects_briefly for god in God), rows)


def in_force(viewer: Viewer[Table]) -> View:
    """On the kiosk it gives way to a roll that a phone calls for, and comes back afterwards."""
    table = viewer.table
    if table.trial and viewer.at_kiosk:
        return trial_page(viewer)
    return View("buffs", "Buffs in force", prompt=GRID_PROMPT, figures=(effects_grid(table),))


def buffs_choice(viewer: Viewer[Table]) -> Choice:
    count = sum(bool(each.buff) for who in viewer.table.characters for each in who.devotions)
    return Choice("Buffs in force", acts.opens(viewer, in_force), detail=str(count or "none"))
