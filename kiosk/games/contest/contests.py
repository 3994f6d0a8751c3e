"""A contest on the screen: choosing its sides, each roll, and its end."""

from dataclasses import replace
from functools import partial

from kiosk.core.viewer import Session
from kiosk.games.contest import approaches, characters
from kiosk.pages.menu import another_game
from kiosk.rolls.flow import Wanted
from kiosk.ui.view import Act, Chance, Chip, Choice, Face, View
from kiosk.ui.widgets import listing
from kiosk.web.pages import requests_choice
from rules.campaign import signed
from rules.contest.actions import contests as actions
from rules.contest.actions.approaches import SetSituation, UsePair
from rules.contest.attributes import Sphere
from rules.contest.odds import verdict_odds
from rules.contest.results import HOPELESS, SUCCESS
from rules.contest.table import Side, Table, spell_terms, sum_of
from rules.dice import counted
from rules.polyhedra import Polyhedral
from rules.refusal import require
from vision.kinds import Kind

_LONGEST_NAME = 16


def _speaks_for(session: Session[Table], side: Side) -> bool:
    return not session.is_players_phone or session.phone == side.number


def _choose_sides(session: Session[Table], full: bool, *chosen: int) -> View:
    table = session.table
    require(table.contest is None, "A contest is under way.")
    names = [table.character(number).name for number in chosen]
    title = f"A {'full' if full else 'simple'} contest"
    if len(chosen) == 2:
        spheres = (
            Choice(each.title(), session.begins(actions.BeginContest(*chosen, each, full)))
            for each in Sphere
        )
        return listing(
            "contest-sphere", title, spheres, f"{' against '.join(names)}. Which sphere?"
        )
    sides = (
        Choice(
            who.name,
            session.opens(_choose_sides, full, *chosen, who.number),
            detail=characters.summary(who),
        )
        for who in table.characters
        if who.number not in chosen and not (who.squad and not who.squad.members)
    )
    prompt = f"Who or what resists {names[0]}?" if chosen else "Who acts first?"
    return listing("contest-sides", title, sides, prompt)


def between_contests(session: Session[Table]) -> View:
    table = session.table
    if len(table.characters) < 2:
        return View(
            "contest-welcome",
            table.name,
            "SAMSARA d12",
            "A contest needs two sides: add players, and what they are up against.",
            dice=(Face(Kind.D12, 12),),
            choices=(*characters.adding(session), *another_game(session)),
        )
    choices = (
        Choice(
            "A full contest",
            session.opens(_choose_sides, True),
            note="Turn about, until one side gives up or cannot reach 7.",
        ),
        Choice(
            "A simple contest", session.opens(_choose_sides, False), note="One roll, and no checks."
        ),
        Choice("Characters", session.opens(characters.cast), detail=str(len(table.characters))),
    )
    return View(
        "between-contests", table.name, "Between contests", choices=choices, topic=table.contests
    )


def checks_held(table: Table, side: Side) -> str:
    squad, checks = table.character(side.number).squad, counted(side.checks, "check")
    return f"{checks}, {counted(squad.left(side.checks), 'goon')} left" if squad else checks


def _brief(table: Table, side: Side) -> str:
    """A long name must not push the numbers off the screen."""
    name = table.name_of(side)
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"


def _modifier(table: Table, side: Side) -> str:
    terms = table.terms(side, side is table.current().actor)
    return f"{_brief(table, side)} {signed(sum_of(terms))} ({spell_terms(terms)})"


def as_it_stands(table: Table) -> View:
    """The facts, without any choice."""
    contest = table.current()
    actor = _brief(table, contest.actor)
    terms = " against ".join(_modifier(table, side) for side in contest.sides)
    chips = tuple(
        Chip(table.name_of(side), checks_held(table, side), side is contest.actor)
        for side in sorted(contest.sides, key=lambda side: side.number)
        if contest.full
    )
    view = View("", f"Contest {table.contests}: {contest.sphere}", chips=chips, topic=actor)
    if contest.beaten:
        side = contest.side(contest.beaten)
        why = "No goon is left." if actions.is_wiped_out(table, side) else "No roll can reach 7."
        return replace(view, headline=f"{_brief(table, side)} is beaten", prompt=why)
    if contest.die:
        verdict = table.result(contest.die).verdict.capitalize()
        return replace(
            view,
            headline=f"{verdict}: {table.sum_in_words(contest.die)}",
            prompt=terms,
            dice=(Face(Kind.D12, contest.die),),
        )
    odds = verdict_odds(table.margin(contest.actor)).items()
    return replace(
        view,
        headline=f"{actor} rolls d12 {table.margin(contest.actor):+} for {SUCCESS}+",
        prompt=terms,
        warning=f"No roll can reach {SUCCESS}." * (table.margin(contest.actor) <= HOPELESS),
        odds=tuple(Chance(verdict, chance, "success" in verdict) for verdict, chance in odds),
    )


def _wanted(session: Session[Table]) -> Wanted:
    table = session.table
    return Wanted(
        session,
        table.name_of(table.current().actor),
        (12,),
        lambda roll, source: session.do(actions.RollD12(roll[0].value, source)),
        lambda: session.table.contest,
    )


def _severe_sphere(session: Session[Table], gives_up: int | None) -> View:
    spheres = actions.spheres_to_pick(session.table)
    require(spheres, "There is no sphere to pick.")
    choices = (
        Choice(each.title(), session.does(actions.EndContest(gives_up, each), closing=1))
        for each in spheres
    )
    prompt = "The contest spanned several spheres. Game master: where do its severe checks apply?"
    return listing("severe-sphere", "Severe checks", choices, prompt)


def _ends(session: Session[Table], gives_up: int | None = None) -> Act:
    if actions.spheres_to_pick(session.table):
        return session.opens(_severe_sphere, gives_up)
    return session.does(actions.EndContest(gives_up))


def _stopping(session: Session[Table]) -> View:
    table, contest = session.table, session.table.current()
    choices = [
        Choice(f"{table.name_of(side)} gives up", _ends(session, side.number))
        for side in contest.sides
        if _speaks_for(session, side)
    ]
    if not session.is_players_phone:
        choices.append(Choice("End it, with no winner", _ends(session)))
    return listing("contest-end", "End the contest", choices, _what_lasts(table))


def _what_lasts(table: Table) -> str:
    kept = (
        f"{table.character(number).name} keeps {counted(count, 'severe check')}."
        for number, count in actions.severe_checks(table).items()
    )
    return " ".join(kept) or "Nobody keeps a severe check."


def awaited_approval(session: Session[Table]) -> str:
    """The tray is not read meanwhile, since the answer changes the sum."""
    waiting = session.host.phones.requests.waiting
    bears = any(isinstance(each.action, UsePair | SetSituation) for each in waiting)
    return "Wait to roll: the game master has a request to answer." * bears


def checks_due(table: Table, die: int) -> str:
    contest, result = table.current(), table.result(die)
    hurt = _brief(table, contest.opponent if result.succeeds else contest.actor)
    return f"{hurt} takes {counted(result.checks(contest.actor.effect), 'check')}"


def _before_the_roll(session: Session[Table], view: View) -> View:
    table, contest = session.table, session.table.current()
    acts, runs = _speaks_for(session, contest.actor), not session.is_players_phone
    choices = [approaches.effect_choice(session)] if acts and contest.full else []
    choices += [
        approaches.approach_choice(session, side, side is contest.actor)
        for side in contest.sides
        if _speaks_for(session, side)
    ]
    if runs:
        passes = partial(session.do, actions.PassTurn())
        choices += [
            Choice("Change the sphere", session.opens(approaches.spheres), detail=contest.sphere),
            Choice(f"{table.name_of(contest.opponent)} acts instead", passes),
        ]
    if any(_speaks_for(session, side) for side in contest.sides):
        choices.append(Choice("Give up, or end it", session.opens(_stopping)))
    view = replace(view, name="contest-roll", choices=tuple(choices))
    if session.at_kiosk and (awaited := awaited_approval(session)):
        asked = filter(None, [requests_choice(session)])
        return replace(view, prompt="", warning=awaited, choices=(*asked, *choices), topic=awaited)
    return _wanted(session).asked_for(view)


def _after_the_roll(session: Session[Table], view: View, die: int) -> View:
    table, contest = session.table, session.table.current()
    result, spared = table.result(die), actions.recoverable(table)
    settle = partial(session.do, actions.Settle())
    choices = [Choice("End the contest", settle, verb="Done")]
    if contest.full:
        why = f"at Effect {contest.actor.effect}"
        choices = [Choice(checks_due(table, die), settle, detail=why, verb="Settle")]
    if spared:
        recovers = f"{_brief(table, contest.opponent)} recovers {spared} instead"
        rest = result.checks(contest.actor.effect) - spared
        still = f"{_brief(table, contest.actor)} takes {rest}" * bool(rest)
        duel = partial(session.do, actions.Settle(True))
        choices.append(Choice(recovers, duel, detail=still, verb="Settle"))
    choices += _wanted(session).correction((Polyhedral(12, die),), "Correct the die…")
    mine = _speaks_for(session, contest.actor)
    return replace(view, name="contest-result", choices=tuple(choices) * mine)


def _beaten(session: Session[Table], view: View) -> View:
    table = session.table
    choices = [Choice("End the contest", _ends(session))]
    if not any(actions.is_wiped_out(table, side) for side in table.current().sides):
        choices.append(Choice("Play on", session.guarded(partial(session.do, actions.PlayOn()))))
    return replace(
        view,
        name="contest-beaten",
        prompt=f"{view.prompt} {_what_lasts(table)}",
        choices=() if session.is_players_phone else tuple(choices),
    )


def home(session: Session[Table]) -> View:
    contest = session.table.contest
    if contest is None:
        return between_contests(session)
    view = as_it_stands(session.table)
    if contest.die:
        return _after_the_roll(session, view, contest.die)
    return _beaten(session, view) if contest.beaten else _before_the_roll(session, view)
