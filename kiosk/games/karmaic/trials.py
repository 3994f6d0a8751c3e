"""Karmaic actions and decisions on the screen: their odds, the roll and its result."""

from dataclasses import replace
from functools import partial

from kiosk.core import acts
from kiosk.core.viewer import Viewer
from kiosk.games.karmaic.ksv import explanation, ksv_scale
from kiosk.rolls.calls import Call, call_id
from kiosk.rolls.flow import RollFlow
from kiosk.rolls.wanted import ByShape, as_roll
from kiosk.signals import Lamp
from kiosk.ui.faces import polyhedra
from kiosk.ui.figures import Card, Chance, Odds, Showdown
from kiosk.ui.view import Choice, View
from kiosk.ui.widgets import listing
from rules.campaign import DIRECTOR, signed
from rules.chance import percent
from rules.karmaic import actions
from rules.karmaic.gods import God, title_at
from rules.karmaic.table import Table, Trial
from rules.karmaic.trials import passes, sum_in_words, terms_of, trial_in_words, verdict_on
from rules.polyhedra import spell_pile
from rules.refusal import require


def _offer(viewer: Viewer[Table], label: str, trial: Trial) -> Choice:
    require(viewer.table.trial is None, "Another roll has been called for.")
    terms = terms_of(viewer.table, trial)
    chance = "no roll needed" if terms.automatic else f"{terms.words[0]} {percent(terms.chance)}"
    return Choice(label, acts.begins(viewer, actions.CallFor(trial)), polyhedra(terms.dice), chance)


def _action(viewer: Viewer[Table], seat: int, caller: int | None, god: God) -> View:
    who = viewer.table.character(seat)
    choices = [
        _offer(viewer, "Basic: ±1", Trial(seat, god, called_by=caller)),
        _offer(viewer, "Enhanced: ±2", Trial(seat, god, enhanced=True, called_by=caller)),
    ]
    prompt = f"Roll {who.devotion(god).level} or under. {god.title()} bears on {god.affects}."
    return listing("karmaic-action", f"{who.name} and {god.title()}", choices, prompt)


def _which_god(viewer: Viewer[Table], seat: int, caller: int | None) -> View:
    require(viewer.table.trial is None, "Another roll has been called for.")
    who = viewer.table.character(seat)
    choices = (
        Choice(
            f"{god.title()}: {god.affects}",
            acts.opens(viewer, _action, seat, caller, god),
            detail=f"{title_at(who.devotion(god).level).name} {who.devotion(god).level}",
        )
        for god in God
    )
    return listing("which-god", f"{who.name}: with which god?", choices)


def _decision(viewer: Viewer[Table], seat: int, caller: int | None) -> View:
    return View(
        "karmaic-decision",
        viewer.table.character(seat).name,
        "A crucial decision",
        figures=(ksv_scale(viewer.table, seat),),
        choices=(
            _offer(viewer, "A positive issue", Trial(seat, None, called_by=caller)),
            _offer(viewer, "A negative issue", Trial(seat, None, positive=False, called_by=caller)),
            explanation(viewer, seat),
        ),
        seat=seat,
    )


def calling(viewer: Viewer[Table], seat: int, caller: int | None) -> list[Choice]:
    """The caller is a seat, or none where anyone at the kiosk may be asking."""
    if viewer.table.trial:
        return []
    return [
        Choice(
            "A karmaic action", acts.opens(viewer, _which_god, seat, caller), detail="d6 or d10"
        ),
        Choice("A karmaic decision", acts.opens(viewer, _decision, seat, caller), detail="2d20"),
    ]


def _which_roll(viewer: Viewer[Table], seat: int) -> View:
    require(viewer.table.trial is None, "Another roll has been called for.")
    title = f"The game master calls on {viewer.table.character(seat).name}"
    return listing("which-roll", title, calling(viewer, seat, DIRECTOR))


def who_is_called(viewer: Viewer[Table]) -> View:
    require(viewer.table.trial is None, "Another roll has been called for.")
    choices = (
        Choice(who.name, acts.opens(viewer, _which_roll, who.seat), seat=who.seat)
        for who in viewer.table.characters
    )
    prompt = "Who must roll? Only the game master can call it off."
    return listing("who-is-called", "The game master calls for a roll", choices, prompt)


def _showdown(table: Table, passed: bool) -> Showdown:
    """The target is turned over first, and then the dice."""
    trial = table.current()
    source = "mantra level" if trial.god else f"from KSV {signed(table.ksv(trial.seat))}"
    against = trial.god.title() if trial.god else "The target"
    target = Card(None, against, (), str(terms_of(table, trial).target), source, wins=not passed)
    total = str(sum(die.value for die in trial.roll))
    roll = Card(trial.seat, table.seats[trial.seat], polyhedra(trial.roll), total, wins=passed)
    return Showdown((target, roll))


def as_it_stands(table: Table) -> View:
    """The facts, without any choice."""
    trial, passed = table.current(), passes(table)
    terms, title = terms_of(table, trial), f"{table.seats[trial.seat]}: {trial_in_words(trial)}"
    view = View("karmaic-result", title, seat=trial.seat)
    if passed is not None:
        return replace(
            view,
            headline=verdict_on(trial.god, passed).capitalize(),
            prompt=f"{sum_in_words(table).capitalize()}.",
            figures=(_showdown(table, passed),) if trial.roll else (),
        )
    good, bad = map(str.capitalize, terms.words)
    odds = Odds((Chance(good, terms.chance, True), Chance(bad, 1 - terms.chance, False)))
    return replace(
        view,
        name="karmaic-roll",
        headline=f"Roll {spell_pile(terms.dice)}, for {terms.target} or under",
        prompt="The game master calls for this roll." if trial.called_by == DIRECTOR else "",
        dice=polyhedra(terms.dice) if trial.god else (),
        figures=(odds,) if trial.god else (ksv_scale(table, trial.seat), odds),
        lamps={trial.seat: Lamp.TURN},
    )


def _settling(viewer: Viewer[Table], trial: Trial, passed: bool) -> list[Choice]:
    if trial.god is None:
        return [Choice("Done", partial(viewer.do, actions.Settle()), verb="Done")]
    buff = terms_of(viewer.table, trial).buff * (1 if passed else -1)
    take = f"Take the {'buff' if passed else 'debuff'}"
    change = f"{trial.god.affects} {signed(trial.god.change(buff))}"
    choices = [Choice(take, acts.does(viewer, actions.Settle()), detail=change)]
    if not viewer.is_players_phone:
        decided = acts.guarded(viewer, acts.does(viewer, actions.Settle(with_buff=False)))
        choices.append(Choice("It only decides an action", decided, detail="no buff"))
    return choices


def roll_of(viewer: Viewer[Table]) -> RollFlow:
    table, trial = viewer.table, viewer.table.current()
    call = Call(
        id=call_id("trial", table.trial_id),
        who=table.seats[trial.seat],
        wanted=ByShape(terms_of(table, trial).dice),
        secret_to=None,
        roller=trial.seat,
    )
    return RollFlow(
        viewer,
        call,
        lambda rolled: viewer.do(actions.RollTrial(as_roll(rolled.dice), rolled.source)),
        subject=lambda: (viewer.table.trial_id, viewer.table.trial),
    )


def _calling_off(viewer: Viewer[Table], trial: Trial) -> list[Choice]:
    """A player may call off only a roll that they asked for from their own phone."""
    if viewer.is_players_phone and not trial.is_voluntary:
        return []
    act = acts.does(viewer, actions.CallOff(viewer.phone or DIRECTOR))
    return [Choice("Call it off", act if trial.is_voluntary else acts.guarded(viewer, act))]


def trial_page(viewer: Viewer[Table]) -> View:
    table, trial = viewer.table, viewer.table.current()
    view, passed = as_it_stands(table), passes(table)
    roll = roll_of(viewer)
    call_off = _calling_off(viewer, trial)
    if passed is None:
        view = roll.ask(view)
        return replace(view, choices=(*view.choices, *call_off))
    changing = [roll.correction(polyhedra(trial.roll))] if trial.roll else call_off
    return replace(view, choices=(*_settling(viewer, trial, passed), *changing))
