"""A contest on the screen: choosing its sides, each roll, and its end."""

from dataclasses import replace
from functools import partial

from kiosk.core import acts
from kiosk.core.viewer import Viewer
from kiosk.games.contest import approaches, characters
from kiosk.pages.approvals import approvals_choice
from kiosk.pages.campaigns import another_game
from kiosk.rolls.flow import RollFlow
from kiosk.rolls.wanted import ByShape
from kiosk.ui.faces import Face
from kiosk.ui.figures import Chance, Odds
from kiosk.ui.view import Act, Chip, Choice, View
from kiosk.ui.widgets import listing
from rules.campaign import signed
from rules.contest.actions import contests as actions
from rules.contest.actions.approaches import SetSituation, UsePair
from rules.contest.attributes import Sphere
from rules.contest.odds import verdict_odds
from rules.contest.results import HOPELESS, SUCCESS
from rules.contest.table import Side, Table, spell_terms, sum_of
from rules.dice import counted
from rules.refusal import require
from vision.kinds import Kind

_LONGEST_NAME = 16


def _speaks_for(viewer: Viewer[Table], side: Side) -> bool:
    return not viewer.is_players_phone or viewer.phone == side.number


def _choose_sides(viewer: Viewer[Table], full: bool, *chosen: int) -> View:
    table = viewer.table
    require(table.contest is None, "A contest is under way.")
    names = [table.character(number).name for number in chosen]
    title = f"A {'full' if full else 'simple'} contest"
    if len(chosen) == 2:
        spheres = (
            Choice(each.title(), acts.begins(viewer, actions.BeginContest(*chosen, each, full)))
            for each in Sphere
        )
        return listing(
            "contest-sphere", title, spheres, f"{' against '.join(names)}. Which sphere?"
        )
    sides = (
        Choice(
            who.name,
            acts.opens(viewer, _choose_sides, full, *chosen, who.number),
            detail=characters.summary(who),
        )
        for who in table.characters
        if who.number not in chosen and not (who.squad and not who.squad.members)
    )
    prompt = f"Who or what resists {names[0]}?" if chosen else "Who acts first?"
    return listing("contest-sides", title, sides, prompt)


def between_contests(viewer: Viewer[Table]) -> View:
    table = viewer.table
    if len(table.characters) < 2:
        return View(
            "contest-welcome",
            table.name,
            "SAMSARA d12",
            "A contest needs two sides: add players, and what they are up against.",
            dice=(Face(Kind.D12, 12),),
            choices=(*characters.adding(viewer), *another_game(viewer)),
        )
    choices = (
        Choice(
            "A full contest",
            acts.opens(viewer, _choose_sides, True),
            note="Turn about, until one side gives up or cannot reach 7.",
        ),
        Choice(
            "A simple contest",
            acts.opens(viewer, _choose_sides, False),
            note="One roll, and no checks.",
        ),
        Choice(
            "Characters", acts.opens(viewer, characters.cast), detail=str(len(table.characters))
        ),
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
    chances = tuple(Chance(verdict, chance, "success" in verdict) for verdict, chance in odds)
    return replace(
        view,
        headline=f"{actor} rolls d12 {table.margin(contest.actor):+} for {SUCCESS}+",
        prompt=terms,
        warning=f"No roll can reach {SUCCESS}." if table.margin(contest.actor) <= HOPELESS else "",
        figures=(Odds(chances),),
    )


def _roll(viewer: Viewer[Table]) -> RollFlow:
    table = viewer.table
    return RollFlow(
        viewer,
        table.name_of(table.current().actor),
        ByShape((12,)),
        lambda rolled: viewer.do(actions.RollD12(rolled.dice[0].value, rolled.source)),
        subject=lambda: viewer.table.contest,
    )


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
        return acts.opens(viewer, _severe_sphere, gives_up)
    return acts.does(viewer, actions.EndContest(gives_up))


def _stopping(viewer: Viewer[Table]) -> View:
    table, contest = viewer.table, viewer.table.current()
    choices = [
        Choice(f"{table.name_of(side)} gives up", _ends(viewer, side.number))
        for side in contest.sides
        if _speaks_for(viewer, side)
    ]
    if not viewer.is_players_phone:
        choices.append(Choice("End it, with no winner", _ends(viewer)))
    return listing("contest-end", "End the contest", choices, _what_lasts(table))


def _what_lasts(table: Table) -> str:
    kept = (
        f"{table.character(number).name} keeps {counted(count, 'severe check')}."
        for number, count in actions.severe_checks(table).items()
    )
    return " ".join(kept) or "Nobody keeps a severe check."


def awaited_approval(viewer: Viewer[Table]) -> str:
    """The tray is not read meanwhile, since the answer changes the sum."""
    waiting = viewer.campaign.requests.waiting
    bears = any(isinstance(each.action, UsePair | SetSituation) for each in waiting)
    return "Wait to roll: the game master has a request to answer." if bears else ""


def checks_due(table: Table, die: int) -> str:
    contest, result = table.current(), table.result(die)
    hurt = _brief(table, contest.opponent if result.succeeds else contest.actor)
    return f"{hurt} takes {counted(result.checks(contest.actor.effect), 'check')}"


def _before_the_roll(viewer: Viewer[Table], view: View) -> View:
    table, contest = viewer.table, viewer.table.current()
    is_actor, runs = _speaks_for(viewer, contest.actor), not viewer.is_players_phone
    choices = [approaches.effect_choice(viewer)] if is_actor and contest.full else []
    choices += [
        approaches.approach_choice(viewer, side, side is contest.actor)
        for side in contest.sides
        if _speaks_for(viewer, side)
    ]
    if runs:
        passes = partial(viewer.do, actions.PassTurn())
        choices += [
            Choice(
                "Change the sphere", acts.opens(viewer, approaches.spheres), detail=contest.sphere
            ),
            Choice(f"{table.name_of(contest.opponent)} acts instead", passes),
        ]
    if any(_speaks_for(viewer, side) for side in contest.sides):
        choices.append(Choice("Give up, or end it", acts.opens(viewer, _stopping)))
    view = replace(view, name="contest-roll", choices=tuple(choices))
    if viewer.at_kiosk and (awaited := awaited_approval(viewer)):
        asked = filter(None, [approvals_choice(viewer)])
        return replace(view, prompt="", warning=awaited, choices=(*asked, *choices), topic=awaited)
    return _roll(viewer).ask(view)


def _after_the_roll(viewer: Viewer[Table], view: View, die: int) -> View:
    table, contest = viewer.table, viewer.table.current()
    result, spared = table.result(die), actions.recoverable(table)
    settle = partial(viewer.do, actions.Settle())
    choices = [Choice("End the contest", settle, verb="Done")]
    if contest.full:
        why = f"at Effect {contest.actor.effect}"
        choices = [Choice(checks_due(table, die), settle, detail=why, verb="Settle")]
    if spared:
        recovers = f"{_brief(table, contest.opponent)} recovers {spared} instead"
        rest = result.checks(contest.actor.effect) - spared
        still = f"{_brief(table, contest.actor)} takes {rest}" if rest else ""
        duel = partial(viewer.do, actions.Settle(True))
        choices.append(Choice(recovers, duel, detail=still, verb="Settle"))
    choices.append(_roll(viewer).correction(view.dice, "Correct the die…"))
    mine = _speaks_for(viewer, contest.actor)
    return replace(view, name="contest-result", choices=tuple(choices) if mine else ())


def _beaten(viewer: Viewer[Table], view: View) -> View:
    table = viewer.table
    choices = [Choice("End the contest", _ends(viewer))]
    if not any(actions.is_wiped_out(table, side) for side in table.current().sides):
        choices.append(
            Choice("Play on", acts.guarded(viewer, partial(viewer.do, actions.PlayOn())))
        )
    return replace(
        view,
        name="contest-beaten",
        prompt=f"{view.prompt} {_what_lasts(table)}",
        choices=() if viewer.is_players_phone else tuple(choices),
    )


def home(viewer: Viewer[Table]) -> View:
    contest = viewer.table.contest
    if contest is None:
        return between_contests(viewer)
    view = as_it_stands(viewer.table)
    if contest.die:
        return _after_the_roll(viewer, view, contest.die)
    return _beaten(viewer, view) if contest.beaten else _before_the_roll(viewer, view)
