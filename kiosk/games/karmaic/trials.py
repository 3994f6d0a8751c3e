"""Karmaic actions and decisions on the screen: their odds, the roll and its result."""

from dataclasses import replace
from functools import partial

from kiosk.core import acts
from kiosk.core.viewer import Viewer
from kiosk.rolls.flow import RollFlow
from kiosk.rolls.wanted import ByShape, as_roll
from kiosk.signals import Lamp
from kiosk.ui.faces import polyhedra
from kiosk.ui.figures import Chance, Odds, Scale
from kiosk.ui.view import Choice, View
from kiosk.ui.widgets import listing
from rules.campaign import signed
from rules.chance import percent
from rules.karmaic import actions
from rules.karmaic.gods import God, title_at
from rules.karmaic.table import KSV_REACH, Table, Trial
from rules.karmaic.trials import passes, sum_in_words, terms_of, trial_in_words
from rules.polyhedra import spell_pile
from rules.refusal import require


def ksv_scale(table: Table, seat: int) -> Scale:
    return Scale("KSV", table.ksv(seat), KSV_REACH)


def _offer(viewer: Viewer[Table], label: str, trial: Trial) -> Choice:
    require(viewer.table.trial is None, "Another roll has been called for.")
    terms = terms_of(viewer.table, trial)
    chance = "no roll needed" if terms.automatic else f"{terms.words[0]} {percent(terms.chance)}"
    return Choice(label, acts.begins(viewer, actions.CallFor(trial)), polyhedra(terms.dice), chance)


def _action(viewer: Viewer[Table], seat: int, god: God) -> View:
    who = viewer.table.character(seat)
    choices = [
        _offer(viewer, "Basic: ±1", Trial(seat, god)),
        _offer(viewer, "Enhanced: ±2", Trial(seat, god, enhanced=True)),
    ]
    prompt = f"Roll {who.devotion(god).level} or under. {god.title()} bears on {god.affects}."
    return listing("karmaic-action", f"{who.name} and {god.title()}", choices, prompt)


def _which_god(viewer: Viewer[Table], seat: int) -> View:
    require(viewer.table.trial is None, "Another roll has been called for.")
    who = viewer.table.character(seat)
    choices = (
        Choice(
            f"{god.title()}: {god.affects}",
            acts.opens(viewer, _action, seat, god),
            detail=f"{title_at(who.devotion(god).level).name} {who.devotion(god).level}",
        )
        for god in God
    )
    return listing("which-god", f"{who.name}: with which god?", choices)


def _decision(viewer: Viewer[Table], seat: int) -> View:
    return View(
        "karmaic-decision",
        viewer.table.character(seat).name,
        "A crucial decision",
        figures=(ksv_scale(viewer.table, seat),),
        choices=(
            _offer(viewer, "A positive issue", Trial(seat, None)),
            _offer(viewer, "A negative issue", Trial(seat, None, positive=False)),
        ),
    )


def calling(viewer: Viewer[Table], seat: int) -> list[Choice]:
    if viewer.table.trial:
        return []
    return [
        Choice("A karmaic action", acts.opens(viewer, _which_god, seat), detail="d6 or d10"),
        Choice("A karmaic decision", acts.opens(viewer, _decision, seat), detail="2d20"),
    ]


def as_it_stands(table: Table) -> View:
    """The facts, without any choice."""
    trial, passed = table.current(), passes(table)
    terms = terms_of(table, trial)
    view = View("karmaic-result", f"{table.seats[trial.seat]}: {trial_in_words(trial)}")
    if passed is not None:
        why = f"{sum_in_words(table).capitalize()}."
        headline = terms.words[not passed].capitalize()
        return replace(view, headline=headline, prompt=why, dice=polyhedra(trial.roll))
    good, bad = map(str.capitalize, terms.words)
    odds = Odds((Chance(good, terms.chance, True), Chance(bad, 1 - terms.chance, False)))
    return replace(
        view,
        name="karmaic-roll",
        headline=f"Roll {spell_pile(terms.dice)}, for {terms.target} or under",
        dice=polyhedra(terms.dice),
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


def trial_page(viewer: Viewer[Table]) -> View:
    table, trial = viewer.table, viewer.table.current()
    view, passed = as_it_stands(table), passes(table)
    roll = RollFlow(
        viewer,
        table.seats[trial.seat],
        ByShape(terms_of(table, trial).dice),
        lambda rolled: viewer.do(actions.RollTrial(as_roll(rolled.dice), rolled.source)),
        subject=lambda: viewer.table.trial,
    )
    call_off = Choice("Call it off", acts.does(viewer, actions.CallOff()))
    if passed is None:
        view = roll.ask(view)
        return replace(view, choices=(*view.choices, call_off))
    changing = roll.correction(view.dice) if trial.roll else call_off
    return replace(view, choices=(*_settling(viewer, trial, passed), changing))
