"""Giving up, and ending a contest. Where its severe checks apply is the game master's choice."""

from dataclasses import replace
from functools import partial

from kiosk.core import acts
from kiosk.core.viewer import Viewer
from kiosk.games.contest.facts import seat_of, speaks_for
from kiosk.ui.view import Act, Choice, View
from kiosk.ui.widgets import listing
from rules.contest.actions import contests as actions
from rules.contest.actions.approaches import before_the_roll
from rules.contest.actions.sides import GiveUp
from rules.contest.table import Table
from rules.dice import counted
from rules.refusal import require


def _what_lasts(table: Table) -> str:
    kept = (
        f"{table.character(number).name} keeps {counted(count, 'severe check')}."
        for number, count in actions.severe_checks(table).items()
    )
    return " ".join(kept) or "Nobody keeps a severe check."


def _severe_sphere(viewer: Viewer[Table], gives_up: int | None) -> View:
    spheres = actions.spheres_to_pick(viewer.table)
    require(spheres, "There is no sphere to pick.")
    choices = (
        Choice(each.title(), acts.does(viewer, actions.EndContest(gives_up, each), closing=1))
        for each in spheres
    )
    prompt = "The contest spanned several spheres. Game master: where do its severe checks apply?"
    return listing("severe-sphere", "Severe checks", choices, prompt)


def _ends(viewer: Viewer[Table], gives_up: int | None = None) -> Act:
    if actions.spheres_to_pick(viewer.table):
        return acts.guarded(viewer, acts.opens(viewer, _severe_sphere, gives_up))
    return acts.does(viewer, actions.EndContest(gives_up))


def _gives_up(viewer: Viewer[Table], number: int) -> Act:
    """A player's phone leaves the ending to the game master, if there is a sphere to pick."""
    table = viewer.table
    awaits_master = viewer.is_players_phone and actions.spheres_to_pick(table)
    if awaits_master or not table.current().ends_without(number):
        return acts.does(viewer, GiveUp(number), closing=1)
    return _ends(viewer, number)


def stopping(viewer: Viewer[Table]) -> View:
    table, contest = viewer.table, before_the_roll(viewer.table)
    choices = [
        Choice(
            f"{table.name_of(each)} gives up",
            _gives_up(viewer, each.number),
            seat=seat_of(table, each),
        )
        for each in contest.from_now
        if speaks_for(viewer, each)
    ]
    if not viewer.is_players_phone:
        choices.append(Choice("End it, with no winner", _ends(viewer)))
    if all(contest.ends_without(each.number) for each in contest.still_in):
        return listing("contest-end", "End the contest", choices, _what_lasts(table))
    prompt = f"It goes on while two sides are left. If it ended now: {_what_lasts(table)}"
    return listing("contest-end", "Give up, or end it", choices, prompt)


def beaten(viewer: Viewer[Table], view: View) -> View:
    table = viewer.table
    choices = [Choice("End the contest", _ends(viewer))]
    if not any(map(table.is_wiped_out, table.current().still_in)):
        play_on = partial(viewer.do, actions.PlayOn())
        choices.append(Choice("Play on", acts.guarded(viewer, play_on)))
    return replace(
        view,
        name="contest-beaten",
        prompt=f"{view.prompt} {_what_lasts(table)}".strip(),
        choices=() if viewer.is_players_phone else tuple(choices),
    )
