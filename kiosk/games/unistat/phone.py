"""Unistat on the phones and the table view."""

from dataclasses import replace

from kiosk.core import acts
from kiosk.core.viewer import Viewer
from kiosk.games.unistat import conflicts, picks
from kiosk.games.unistat.members import pile_in_words
from kiosk.games.unistat.piles import drawn, pour
from kiosk.ui.faces import polyhedra
from kiosk.ui.view import Choice, View
from rules.campaign import DIRECTOR
from rules.unistat.table import Table, seen_by


def board(viewer: Viewer[Table]) -> View:
    table = seen_by(viewer.table, None)
    if table.conflict:
        view, stake = conflicts.as_it_stands(viewer), table.conflict.side_stake
        return (
            replace(view, prompt=f"{view.prompt} The side stake: {stake}".strip())
            if stake
            else view
        )
    rows = (
        Choice(who.name, dice=drawn(who.pile), detail=pile_in_words(who), note=who.about)
        for who in table.members
    )
    return View("", "Unistat", "Between conflicts", rows=tuple(rows))


def phone(viewer: Viewer[Table], seat: int) -> View:
    table = seen_by(viewer.table, seat)
    who, conflict = table.member(seat), table.conflict
    view = View("phone-wait", "Your pile", pile_in_words(who), dice=drawn(who.pile))
    if conflict is None:
        begin = Choice("Begin a conflict", acts.opens(viewer, conflicts.opponents, seat))
        count = Choice("Count the pile in", acts.opens(viewer, pour, seat))
        return replace(view, choices=(begin if who.counted else count,))
    if seat not in conflict.seats:
        return replace(view, choices=tuple(conflicts.moves(viewer)) if seat == DIRECTOR else ())
    side, moves = conflict.side(seat), conflicts.moves(viewer)
    if conflict.revealed:
        headline = "You have rolled" if side.roll else "Roll these in the tray, in your turn"
        dice = polyhedra(side.roll or side.pick or ())
        return View("phone-wait", "Your pick", headline, dice=dice, choices=tuple(moves))
    view = picks.locked(viewer, seat) if side.pick else picks.picks(viewer, seat)
    return replace(view, choices=(*moves, *view.choices, *conflicts.terms(viewer, seat)))
