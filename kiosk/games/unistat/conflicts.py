"""A conflict on the screen: who disagrees, the reveal, the rolls and the swap."""

from dataclasses import replace
from functools import partial

from kiosk.core import acts
from kiosk.core.viewer import Viewer
from kiosk.games.unistat import members, picks
from kiosk.games.unistat.piles import drawn, pour
from kiosk.pages.campaigns import another_game
from kiosk.rolls.flow import Rolled, RollFlow
from kiosk.rolls.wanted import ByShape, as_roll
from kiosk.signals import Lamp
from kiosk.ui.faces import polyhedra
from kiosk.ui.view import Chip, Choice, Secret, View
from kiosk.ui.widgets import listing
from rules.campaign import DIRECTOR
from rules.polyhedra import spell_pile
from rules.refusal import require
from rules.unistat.actions import conflicts as actions
from rules.unistat.results import handovers, story_winner
from rules.unistat.table import Side, Table, seen_by


def opponents(viewer: Viewer[Table], seat: int) -> View:
    table = viewer.table
    require(table.conflict is None, "A conflict is under way.")
    choices = (
        Choice(
            who.name,
            acts.begins(viewer, actions.BeginConflict((seat, who.seat))),
            detail=members.pile_in_words(who),
        )
        for who in table.members
        if who.counted and who.seat != seat
    )
    return listing("opponents", "A conflict", choices, f"{table.member(seat).name} and who else?")


def _who_disagrees(viewer: Viewer[Table]) -> View:
    require(viewer.table.conflict is None, "A conflict is under way.")
    choices = (
        Choice(who.name, acts.opens(viewer, opponents, who.seat), detail=members.pile_in_words(who))
        for who in sorted(viewer.table.members, key=lambda who: who.seat == DIRECTOR)
        if who.counted
    )
    return listing("disagree", "A conflict", choices, "Who disagrees?")


def between_conflicts(viewer: Viewer[Table]) -> View:
    table = viewer.table
    if not table.members:
        return View(
            "unistat-welcome",
            table.name,
            "Unistat",
            "Each player brings dice of any kinds, whose highest faces sum to 60.",
            dice=polyhedra((20, 12, 10, 8, 6, 4)),
            choices=(*members.adding(viewer), *another_game(viewer)),
        )
    ready = sum(who.counted for who in table.members) >= 2
    choices = [Choice("Begin a conflict", acts.opens(viewer, _who_disagrees))] if ready else []
    choices += [
        Choice(f"Count {who.name}'s pile in", acts.opens(viewer, pour, who.seat))
        for who in table.members
        if not who.counted
    ]
    choices += [
        *members.adding(viewer),
        Choice("Players and piles", acts.opens(viewer, members.members)),
    ]
    return View(
        "between-conflicts",
        table.name,
        "Between conflicts",
        choices=tuple(choices),
        chips=tuple(Chip(who.name, str(sum(who.pile))) for who in table.members),
        topic=(table.conflicts, ready),
    )


def _side_row(table: Table, side: Side) -> Choice:
    who = table.member(side.seat)
    if not table.current().revealed:
        state = "picking" if side.pick is None else "has picked"
        return Choice(who.name, dice=drawn(who.pile), detail=f"{sum(who.pile)} · {state}")
    dice = polyhedra(side.roll or side.pick or ())
    return Choice(who.name, dice=dice, detail="keeps 1s" if side.for_about else "")


def _result(table: Table, view: View) -> View:
    story, side_stake = actions.verdicts(table)
    winner, names = story_winner(table.current().sides), table.seats
    if winner is None:
        return replace(view, headline=story, prompt="Both roll the same dice again.")
    rows = [replace(row, starred=row.label == names[winner]) for row in view.rows]
    rows += [
        Choice(
            f"{names[each.giver]} {'gives' if each.given else 'gives none'}",
            dice=polyhedra(each.given),
            detail=f"keeps {spell_pile(each.kept)}" if each.kept else spell_pile(each.given),
        )
        for each in handovers(table)
    ]
    return replace(view, headline=story, prompt=f"{side_stake}.", rows=tuple(rows))


def next_side(table: Table) -> Side | None:
    """The first that has still to pick or, after the reveal, to roll."""
    conflict = table.current()
    waiting = (s for s in conflict.sides if s.pick is None or (conflict.revealed and not s.roll))
    return next(waiting, None)


def as_it_stands(viewer: Viewer[Table]) -> View:
    """The public facts, without any choice."""
    table = seen_by(viewer.table, None)
    conflict, side = table.current(), next_side(table)
    rows = tuple(_side_row(table, each) for each in conflict.sides)
    title = ": ".join(filter(None, (f"Conflict {table.conflicts}", conflict.story)))
    view = View("", title, rows=rows, topic=side and side.seat)
    if side is None:
        return (
            _result(table, view)
            if conflict.revealed
            else replace(view, headline="Both have picked")
        )
    doing = f"rolls {spell_pile(side.pick or ())}" if conflict.revealed else "picks in secret"
    return replace(view, headline=f"{table.seats[side.seat]} {doing}", lamps={side.seat: Lamp.TURN})


def _roll(viewer: Viewer[Table], side: Side) -> RollFlow:
    def accept(rolled: Rolled) -> None:
        viewer.do(actions.RollPick(side.seat, as_roll(rolled.dice), rolled.source))

    def subject() -> object:
        return viewer.table.conflicts, viewer.table.current().side(side.seat)

    return RollFlow(
        viewer, viewer.seats[side.seat], ByShape(side.pick or ()), accept, subject=subject
    )


def terms(viewer: Viewer[Table], *seats: int) -> list[Choice]:
    """What is settled aloud before the reveal: who keeps 1s, and the stakes."""
    conflict = seen_by(viewer.table, None).current()
    choices = [
        Choice(
            f"{viewer.seats[side.seat]} keeps 1s",
            partial(viewer.do, actions.RollForAbout(side.seat, not side.for_about)),
            detail="yes: it is what they are about" if side.for_about else "no",
            verb="Switch",
        )
        for side in conflict.sides
        if side.seat in seats and side.seat != DIRECTOR
    ]
    for label, text in (("The story", conflict.story), ("The side stake", conflict.side_stake)):
        note = acts.writes(viewer, label, text, partial(actions.NoteStake, label == "The story"))
        choices.append(Choice(label, note, detail=text or "not noted"))
    return choices


def call_off(viewer: Viewer[Table]) -> Choice:
    act = acts.does(viewer, actions.CallOff())
    return Choice(
        "Call it off",
        acts.asks(viewer, "Are you sure?", "No dice are swapped.", "Call it off", act),
    )


def moves(viewer: Viewer[Table]) -> list[Choice]:
    """What takes the conflict on, once nobody is awaited."""
    table = seen_by(viewer.table, None)
    conflict = table.current()
    if next_side(table):
        return []
    if not conflict.revealed:
        return [Choice("Reveal the picks", partial(viewer.do, actions.Reveal()), verb="Reveal")]
    if story_winner(conflict.sides) is None:
        return [Choice("Roll again", partial(viewer.do, actions.RollAgain()))]
    return [Choice("Swap the dice", acts.does(viewer, actions.Swap()), verb="Swap")]


def home(viewer: Viewer[Table]) -> View:
    if viewer.table.conflict is None:
        return between_conflicts(viewer)
    table, view, names = seen_by(viewer.table, None), as_it_stands(viewer), viewer.seats
    conflict, side, choices = table.current(), next_side(table), moves(viewer)
    if conflict.revealed:
        view = replace(view, name="unistat-result", choices=tuple(choices))
        if side:
            view = _roll(viewer, side).ask(replace(view, name="unistat-roll"))
        choices = list(view.choices)
        for each in filter(lambda each: each.roll, conflict.sides):
            label = f"Correct {names[each.seat]}'s dice…"
            choices.append(_roll(viewer, each).correction(polyhedra(each.roll), label))
        return replace(view, choices=tuple(choices))
    choices += terms(viewer, *conflict.seats)
    choices += [
        Choice(f"{names[each.seat]} picks again", partial(viewer.do, actions.ReopenPick(each.seat)))
        for each in conflict.sides
        if each.pick is not None
    ]
    view = replace(view, name="picked", choices=(*choices, call_off(viewer)))
    if side is None:
        return view
    secret = Secret(side.seat, names[side.seat], partial(picks.picks, viewer, side.seat))
    prompt = "Others, look away. Peek shows the picks."
    return replace(view, name="picking", prompt=prompt, secret=secret)
