"""Unistat on the phones and the table view."""

from dataclasses import replace

from kiosk.core import acts
from kiosk.core.viewer import Viewer
from kiosk.games.unistat import between, conflicts, picks
from kiosk.games.unistat.facts import as_it_stands
from kiosk.games.unistat.members import pile_in_words
from kiosk.games.unistat.piles import drawn, pour
from kiosk.ui.faces import polyhedra
from kiosk.ui.view import Choice, View
from rules.campaign import DIRECTOR
from rules.unistat.table import Side, Table


def board(viewer: Viewer[Table]) -> View:
    if viewer.table.conflict:
        return as_it_stands(viewer.table)
    rows = (
        Choice(
            who.name, dice=drawn(who.pile), detail=pile_in_words(who), note=who.about, seat=who.seat
        )
        for who in viewer.table.members
    )
    view = View("", "Unistat", "Between conflicts", rows=tuple(rows))
    return between.with_last_swap(viewer, view)


def _revealed(viewer: Viewer[Table], side: Side) -> View:
    headline = "You have rolled" if side.roll else "Roll these"
    dice, roll = polyhedra(side.roll or side.pick or ()), conflicts.roll_of(viewer, side)
    prompt = "You keep any die that shows 1." if side.for_about else ""
    moves = tuple(conflicts.moves(viewer))
    view = View("phone-wait", "Your pick", headline, prompt, dice=dice, choices=moves)
    if not side.roll:
        return roll.ask(view)
    return replace(view, picks=roll.fixes(dice) if roll.may_give else ())


def _refereeing(viewer: Viewer[Table], view: View) -> View:
    """For a game master who is not in the conflict."""
    may_correct = viewer.kiosk.phones_may_roll
    choices = [*conflicts.moves(viewer), *(conflicts.corrections(viewer) if may_correct else [])]
    if not viewer.table.current().revealed:
        choices.append(conflicts.call_off(viewer))
    return replace(view, choices=tuple(choices))


def phone(viewer: Viewer[Table], seat: int) -> View:
    table = viewer.table
    who, conflict = table.member(seat), table.conflict
    view = View("phone-wait", "Your pile", pile_in_words(who), dice=drawn(who.pile), seat=seat)
    if conflict is None:
        begin = Choice("Begin a conflict", acts.opens(viewer, between.opponents, seat))
        count = Choice("Count the pile in", acts.opens(viewer, pour, seat))
        choices = [begin if who.counted else count]
        if table.to_name_side_stake == seat:
            choices.append(between.side_stake_choice(viewer, seat, "The side stake"))
        view = replace(view, choices=tuple(choices))
        return between.with_top_up(viewer, view) if seat == DIRECTOR else view
    if seat not in conflict.seats:
        return _refereeing(viewer, view) if seat == DIRECTOR else view
    side = conflict.side(seat)
    if conflict.revealed:
        return _revealed(viewer, side)
    view = picks.locked(viewer, seat) if side.pick else picks.picks(viewer, seat)
    # Keeping 1s comes first: it bears on the pick, and the reveal closes it.
    choices = [*conflicts.keeping_ones(viewer, seat), *conflicts.moves(viewer), *view.choices]
    return replace(view, choices=(*choices, conflicts.story(viewer), conflicts.call_off(viewer)))


def awaits(viewer: Viewer[Table], seat: int) -> bool:
    """Both sides pick, and roll, at once."""
    conflict = viewer.table.conflict
    if conflict is None or seat not in conflict.seats:
        return False
    side = viewer.seen_by(seat).current().side(seat)
    return not (side.roll if conflict.revealed else side.pick)
