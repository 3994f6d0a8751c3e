"""A contest's home page: the choices before each roll, and settling it afterwards."""

from dataclasses import replace
from functools import partial

from kiosk.core import acts
from kiosk.core.viewer import Viewer
from kiosk.games.contest import approaches, endings, facts, sides
from kiosk.games.contest.beginnings import between_contests
from kiosk.games.contest.facts import short_name, speaks_for
from kiosk.pages.approvals import approvals_choice
from kiosk.rolls.calls import Call, call_id
from kiosk.rolls.flow import RollFlow
from kiosk.rolls.wanted import ByShape
from kiosk.ui.faces import Face
from kiosk.ui.view import Choice, View
from rules.contest.actions import contests as actions
from rules.contest.table import Table
from vision.kinds import Kind


def _exchange(table: Table) -> object:
    """What a roll depends on. Others may make ready on their phones without disturbing it."""
    contest = table.contest
    return contest and (_call(table), contest.actor, contest.opponent, contest.die)


def _call(table: Table) -> Call:
    contest = table.current()
    exchange = contest.rolls_settled, contest.actor.number, contest.opponent.number, contest.sphere
    return Call(
        id=call_id("contest", table.contests, *exchange),
        who=table.name_of(contest.actor),
        wanted=ByShape((12,)),
        secret_to=None,
        roller=facts.seat_of(table, contest.actor),
    )


def roll_of(viewer: Viewer[Table]) -> RollFlow:
    return RollFlow(
        viewer,
        _call(viewer.table),
        lambda rolled: viewer.do(actions.RollD12(rolled.dice[0].number, rolled.source)),
        subject=lambda: _exchange(viewer.table),
    )


def _actors_choices(viewer: Viewer[Table]) -> list[Choice]:
    contest = viewer.table.current()
    return [
        *sides.target_choices(viewer, contest.actor),
        *([approaches.effect_choice(viewer)] if contest.full else []),
        approaches.approach_choice(viewer, contest.actor, True),
    ]


def _game_masters_choices(viewer: Viewer[Table]) -> list[Choice]:
    table, contest = viewer.table, viewer.table.current()
    up_next = table.name_of(contest.from_now[1])
    return [
        *_actors_choices(viewer),
        approaches.approach_choice(viewer, contest.opponent, False),
        Choice("Change the sphere", acts.opens(viewer, approaches.spheres), detail=contest.sphere),
        Choice(f"{up_next} acts instead", partial(viewer.do, actions.PassTurn())),
        *sides.game_masters_choices(viewer),
        Choice("Give up, or end it", acts.opens(viewer, endings.stopping)),
    ]


def _players_choices(viewer: Viewer[Table]) -> list[Choice]:
    """Between their turns, a player may get ready for the next one."""
    contest = viewer.table.current()
    mine = next((each for each in contest.still_in if speaks_for(viewer, each)), None)
    if mine is None:
        return []
    if mine == contest.actor:
        choices = _actors_choices(viewer)
    else:
        choices = [approaches.approach_choice(viewer, mine, False)]
        choices += sides.target_choices(viewer, mine)
    return [*choices, Choice("Give up, or end it", acts.opens(viewer, endings.stopping))]


def _before_the_roll(viewer: Viewer[Table], view: View) -> View:
    runs = not viewer.is_players_phone
    choices = _game_masters_choices(viewer) if runs else _players_choices(viewer)
    view = replace(view, name="contest-roll", choices=tuple(choices))
    if awaited := facts.awaited_approval(viewer):
        asked = filter(None, [approvals_choice(viewer)] if runs else [])
        return replace(view, warning=awaited, choices=(*asked, *choices), topic=awaited)
    return roll_of(viewer).ask(view)


def _settle(viewer: Viewer[Table], recover: bool = False) -> None:
    """Someone who drops out of a fight that goes on has no screen of their own, so it is said."""
    before = len(viewer.table.current().still_in)
    told, contest = viewer.do(actions.Settle(recover)).told, viewer.table.contest
    if contest and len(contest.still_in) < before:
        viewer.notify(" ".join(told))


def _after_the_roll(viewer: Viewer[Table], view: View, die: int) -> View:
    table, contest = viewer.table, viewer.table.current()
    settle, effect = partial(_settle, viewer), contest.actor.effect
    choices = [Choice("End the contest", settle, verb="Done")]
    if contest.full:
        due = facts.checks_due(table, die)
        choices = [Choice(due, settle, detail=f"at Effect {effect}", verb="Settle")]
    if spared := actions.recoverable(table):
        recovers = f"{short_name(table, contest.opponent)} recovers {spared} instead"
        rest = table.result(die).checks(effect) - spared
        still = f"{short_name(table, contest.actor)} takes {rest}" if rest else ""
        duel = partial(_settle, viewer, True)
        choices.append(Choice(recovers, duel, detail=still, verb="Settle"))
    choices.append(roll_of(viewer).correction((Face(Kind.D12, die),), "Correct the die…"))
    mine = speaks_for(viewer, contest.actor)
    return replace(view, name="contest-result", choices=tuple(choices) if mine else ())


def home(viewer: Viewer[Table]) -> View:
    contest = viewer.table.contest
    if contest is None:
        return between_contests(viewer)
    view = facts.as_it_stands(viewer.table)
    if contest.die:
        return _after_the_roll(viewer, view, contest.die)
    return endings.beaten(viewer, view) if contest.beaten else _before_the_roll(viewer, view)
