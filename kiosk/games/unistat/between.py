"""Between conflicts: the last swap, who disagrees next, and piles that want counting."""

from dataclasses import dataclass, replace
from functools import partial

from kiosk.core import acts
from kiosk.core.viewer import Viewer
from kiosk.games.unistat import members
from kiosk.games.unistat.facts import passing
from kiosk.games.unistat.piles import pour
from kiosk.pages.campaigns import another_game
from kiosk.ui.faces import polyhedra
from kiosk.ui.figures import Passing
from kiosk.ui.view import Chip, Choice, View
from kiosk.ui.widgets import listing
from rules.campaign import DIRECTOR
from rules.refusal import require
from rules.unistat.actions.conflicts import BeginConflict, NameSideStake, Swap
from rules.unistat.results import handovers
from rules.unistat.table import Table


@dataclass
class _LastSwap:
    """It stays on show, while the dice are handed over, until anything else happens."""

    after: Table | None = None
    passings: tuple[Passing, ...] = ()
    ending: str = ""


def swap(viewer: Viewer[Table]) -> None:
    before, last = viewer.table, viewer.campaign.shared(_LastSwap)
    outcome = viewer.do(Swap())
    last.passings = tuple(passing(before, each) for each in handovers(before))
    last.after, last.ending = outcome.state, outcome.told[-1]


def side_stake_choice(viewer: Viewer[Table], seat: int, label: str, named: str = "") -> Choice:
    """Its id keeps a phone's draft through the swap."""
    names = acts.writes(viewer, "The side stake", named, partial(NameSideStake, seat))
    choice = Choice(label, names, detail=named or "name it now", verb="Name it", seat=seat)
    return replace(choice, id=f"side stake {viewer.table.conflicts}")


def with_last_swap(viewer: Viewer[Table], view: View) -> View:
    last = viewer.campaign.shared(_LastSwap)
    if last.after is not viewer.table:
        return view
    return replace(view, prompt=last.ending, figures=last.passings, chips=())


def opponents(viewer: Viewer[Table], seat: int) -> View:
    table = viewer.table
    require(table.conflict is None, "A conflict is under way.")
    choices = (
        Choice(
            who.name,
            acts.begins(viewer, BeginConflict((seat, who.seat))),
            detail=members.pile_in_words(who),
            seat=who.seat,
        )
        for who in table.members
        if who.counted and who.seat != seat
    )
    return listing("opponents", "A conflict", choices, f"{table.member(seat).name} and who else?")


def _who_disagrees(viewer: Viewer[Table]) -> View:
    require(viewer.table.conflict is None, "A conflict is under way.")
    choices = (
        Choice(
            who.name,
            acts.opens(viewer, opponents, who.seat),
            detail=members.pile_in_words(who),
            seat=who.seat,
        )
        for who in sorted(viewer.table.members, key=lambda who: who.seat == DIRECTOR)
        if who.counted
    )
    return listing("disagree", "A conflict", choices, "Who disagrees?")


def with_top_up(viewer: Viewer[Table], view: View) -> View:
    """Prompts for the game master's extra dice, after the view's first choice."""
    owed = viewer.table.member(DIRECTOR).owed if DIRECTOR in viewer.seats else 0
    if not owed:
        return view
    label = f"Pour in the game master's extra {owed}"
    top_up = Choice(label, acts.opens(viewer, pour, DIRECTOR), starred=True)
    return replace(
        view,
        warning=f"A player joined late, so the game master gets {owed} more.",
        choices=(*view.choices[:1], top_up, *view.choices[1:]),
    )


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
        Choice(f"Count {who.name}'s pile in", acts.opens(viewer, pour, who.seat), seat=who.seat)
        for who in table.members
        if not who.counted
    ]
    choices += [
        *members.adding(viewer),
        Choice("Players and piles", acts.opens(viewer, members.members)),
    ]
    view = View(
        "between-conflicts",
        table.name,
        "Between conflicts",
        choices=tuple(choices),
        chips=tuple(Chip(who.name, str(sum(who.pile)), seat=who.seat) for who in table.members),
        topic=(table.conflicts, ready),
    )
    return with_top_up(viewer, with_last_swap(viewer, view))
