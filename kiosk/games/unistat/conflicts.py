"""A conflict's home page: its terms, the reveal, the rolls, the side stake and the swap."""

from dataclasses import replace
from functools import partial

from kiosk.core import acts
from kiosk.core.viewer import Viewer
from kiosk.games.unistat import between, picks
from kiosk.games.unistat.facts import as_it_stands, next_side
from kiosk.rolls.calls import Call, call_id
from kiosk.rolls.flow import Rolled, RollFlow
from kiosk.rolls.wanted import ByShape, as_roll
from kiosk.ui.faces import polyhedra
from kiosk.ui.view import Choice, Secret, View
from rules.campaign import DIRECTOR
from rules.unistat.actions import conflicts as actions
from rules.unistat.results import side_stake_winner, story_winner
from rules.unistat.table import Side, Table


def roll_of(viewer: Viewer[Table], side: Side) -> RollFlow:
    def accept(rolled: Rolled) -> None:
        viewer.do(actions.RollPick(side.seat, as_roll(rolled.dice), rolled.source))

    def subject() -> object:
        conflict = viewer.table.conflict
        return conflict and (viewer.table.conflicts, conflict.ties, side in conflict.sides)

    call = Call(
        id=call_id("conflict", viewer.table.conflicts, viewer.table.current().ties, side.seat),
        who=viewer.seats[side.seat],
        wanted=ByShape(side.pick or ()),
        secret_to=None,
        roller=side.seat,
    )
    return RollFlow(viewer, call, accept, subject)


def keeping_ones(viewer: Viewer[Table], *seats: int) -> list[Choice]:
    """It is said aloud, before the reveal."""
    return [
        Choice(
            f"{viewer.seats[side.seat]} keeps 1s",
            partial(viewer.do, actions.RollForAbout(side.seat, not side.for_about)),
            detail="yes: it is what they are about" if side.for_about else "no",
            verb="Switch",
            seat=side.seat,
        )
        for side in viewer.table.current().sides
        if side.seat in seats and side.seat != DIRECTOR
    ]


def story(viewer: Viewer[Table]) -> Choice:
    text = viewer.table.current().story
    note = acts.writes(viewer, "The story", text, partial(actions.NoteStake, True))
    return Choice("The story", note, detail=text or "not noted")


def _side_stake(viewer: Viewer[Table]) -> list[Choice]:
    conflict = viewer.table.current()
    seat = side_stake_winner(conflict.sides)
    if seat is None or (viewer.is_players_phone and viewer.phone != seat):
        return []
    label = actions.verdicts(viewer.table)[1]
    return [between.side_stake_choice(viewer, seat, label, conflict.side_stake)]


def call_off(viewer: Viewer[Table]) -> Choice:
    act = acts.does(viewer, actions.CallOff())
    return Choice(
        "Call it off",
        acts.asks(viewer, "Are you sure?", "No dice are swapped.", "Call it off", act),
    )


def moves(viewer: Viewer[Table]) -> list[Choice]:
    """What takes the conflict on, once nobody is awaited."""
    table = viewer.table
    conflict = table.current()
    if next_side(table):
        return []
    if not conflict.revealed:
        reveal = partial(viewer.do, actions.Reveal())
        return [Choice("Reveal the picks", reveal, verb="Reveal", final=True)]
    if story_winner(conflict.sides) is None:
        return [Choice("Roll again", partial(viewer.do, actions.RollAgain()))]
    swap = Choice("Swap the dice", partial(between.swap, viewer), verb="Swap")
    return [swap, *_side_stake(viewer)]


def corrections(viewer: Viewer[Table]) -> list[Choice]:
    return [
        roll_of(viewer, each).correction(
            polyhedra(each.roll), f"Correct {viewer.seats[each.seat]}'s dice…"
        )
        for each in viewer.table.current().sides
        if each.roll
    ]


def _after_the_reveal(viewer: Viewer[Table], view: View) -> View:
    view = replace(view, name="unistat-result", choices=tuple(moves(viewer)))
    if side := next_side(viewer.table):
        view = roll_of(viewer, side).ask(replace(view, name="unistat-roll"))
    elif _side_stake(viewer):
        view = replace(view, prompt="")  # its choice says the same, and needs the room
    return replace(view, choices=(*view.choices, *corrections(viewer)))


def home(viewer: Viewer[Table]) -> View:
    if viewer.table.conflict is None:
        return between.between_conflicts(viewer)
    table, view, names = viewer.table, as_it_stands(viewer.table), viewer.seats
    conflict, side = table.current(), next_side(table)
    if conflict.revealed:
        return _after_the_reveal(viewer, view)
    choices = [*moves(viewer), *keeping_ones(viewer, *conflict.seats), story(viewer)]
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
