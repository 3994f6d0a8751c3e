"""Karmaic actions and decisions on the screen: their odds, the roll and its result."""

from dataclasses import replace
from functools import partial

from kiosk.core.viewer import Session
from kiosk.rolls.flow import Wanted
from kiosk.signals import Lamp
from kiosk.ui.view import Chance, Choice, Scale, View, polyhedra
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


def _offer(session: Session[Table], label: str, trial: Trial) -> Choice:
    require(session.table.trial is None, "Another roll has been called for.")
    terms = terms_of(session.table, trial)
    chance = "no roll needed" if terms.automatic else f"{terms.words[0]} {percent(terms.chance)}"
    return Choice(label, session.begins(actions.CallFor(trial)), polyhedra(terms.dice), chance)


def _action(session: Session[Table], seat: int, god: God) -> View:
    who = session.table.character(seat)
    choices = [
        _offer(session, "Basic: ±1", Trial(seat, god)),
        _offer(session, "Enhanced: ±2", Trial(seat, god, enhanced=True)),
    ]
    prompt = f"Roll {who.devotion(god).level} or under. {god.title()} bears on {god.affects}."
    return listing("karmaic-action", f"{who.name} and {god.title()}", choices, prompt)


def _which_god(session: Session[Table], seat: int) -> View:
    require(session.table.trial is None, "Another roll has been called for.")
    who = session.table.character(seat)
    choices = (
        Choice(
            f"{god.title()}: {god.affects}",
            session.opens(_action, seat, god),
            detail=f"{title_at(who.devotion(god).level).name} {who.devotion(god).level}",
        )
        for god in God
    )
    return listing("which-god", f"{who.name}: with which god?", choices)


def _decision(session: Session[Table], seat: int) -> View:
    return View(
        "karmaic-decision",
        session.table.character(seat).name,
        "A crucial decision",
        scale=ksv_scale(session.table, seat),
        choices=(
            _offer(session, "A positive issue", Trial(seat, None)),
            _offer(session, "A negative issue", Trial(seat, None, positive=False)),
        ),
    )


def calling(session: Session[Table], seat: int) -> list[Choice]:
    if session.table.trial:
        return []
    return [
        Choice("A karmaic action", session.opens(_which_god, seat), detail="d6 or d10"),
        Choice("A karmaic decision", session.opens(_decision, seat), detail="2d20"),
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
    return replace(
        view,
        name="karmaic-roll",
        headline=f"Roll {spell_pile(terms.dice)}, for {terms.target} or under",
        dice=polyhedra(terms.dice),
        scale=None if trial.god else ksv_scale(table, trial.seat),
        odds=(Chance(good, terms.chance, True), Chance(bad, 1 - terms.chance, False)),
        lamps={trial.seat: Lamp.TURN},
    )


def _settling(session: Session[Table], trial: Trial, passed: bool) -> list[Choice]:
    if trial.god is None:
        return [Choice("Done", partial(session.do, actions.Settle()), verb="Done")]
    buff = terms_of(session.table, trial).buff * (1 if passed else -1)
    take = f"Take the {'buff' if passed else 'debuff'}"
    change = f"{trial.god.affects} {signed(trial.god.change(buff))}"
    choices = [Choice(take, session.does(actions.Settle()), detail=change)]
    if not session.is_players_phone:
        decided = session.guarded(session.does(actions.Settle(with_buff=False)))
        choices.append(Choice("It only decides an action", decided, detail="no buff"))
    return choices


def trial_page(session: Session[Table]) -> View:
    table, trial = session.table, session.table.current()
    view, passed = as_it_stands(table), passes(table)
    wanted = Wanted(
        session,
        table.seats[trial.seat],
        terms_of(table, trial).dice,
        lambda roll, source: session.do(actions.RollTrial(roll, source)),
        lambda: session.table.trial,
    )
    call_off = Choice("Call it off", session.does(actions.CallOff()))
    if passed is None:
        view = wanted.asked_for(view)
        return replace(view, choices=(*view.choices, call_off))
    changing = wanted.correction(trial.roll) if trial.roll else [call_off]
    return replace(view, choices=(*_settling(session, trial, passed), *changing))
