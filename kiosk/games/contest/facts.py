"""What everyone sees of a contest: who needs what, everyone's checks, and the roll."""

from dataclasses import replace
from fractions import Fraction

from kiosk.core.viewer import Viewer
from kiosk.signals import Lamp
from kiosk.ui.faces import Face
from kiosk.ui.figures import Card, Chance, Odds, Showdown
from kiosk.ui.view import Chip, View
from rules.campaign import signed
from rules.contest.actions.approaches import SetSituation, UsePair
from rules.contest.contestants import Contestant
from rules.contest.events.contests import defeat_in_words
from rules.contest.results import D12, SUCCESS
from rules.contest.table import Table, spell_terms, sum_of
from rules.dice import counted
from vision.kinds import Kind

_LONGEST_NAME, _MOST_CHIPS = 16, 8


def speaks_for(viewer: Viewer[Table], contestant: Contestant) -> bool:
    return not viewer.is_players_phone or viewer.phone == contestant.number


def seat_of(table: Table, contestant: Contestant) -> int:
    return table.character(contestant.number).seat


def short_name(table: Table, contestant: Contestant) -> str:
    """A long name must not push the numbers off the screen."""
    name = table.name_of(contestant)
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"


def checks_held(table: Table, contestant: Contestant) -> str:
    squad, held = table.character(contestant.number).squad, counted(contestant.checks, "check")
    if squad:
        held += f", {counted(squad.left(contestant.checks), 'goon')} left"
    return f"out, with {held}" if contestant.out else held


def checks_due(table: Table, die: int) -> str:
    contest, result = table.current(), table.result(die)
    hurt = short_name(table, contest.opponent if result.succeeds else contest.actor)
    return f"{hurt} takes {counted(result.checks(contest.actor.effect), 'check')}"


def modifier_in_words(table: Table, contestant: Contestant, acting: bool) -> str:
    terms = table.terms(contestant, acting)
    return f"{signed(sum_of(terms))} ({spell_terms(terms)})"


def need_in_words(margin: int) -> str:
    """The least that the die must show, if it can."""
    least = max(SUCCESS - margin, D12[0])
    return f"needs {least}+" if least in D12 else "cannot succeed"


def awaited_approval(viewer: Viewer[Table]) -> str:
    """The tray is not read meanwhile, since the answer changes the sum."""
    waiting = viewer.campaign.requests.waiting
    bears = any(isinstance(each.action, UsePair | SetSituation) for each in waiting)
    return "Wait to roll: the game master has a request to answer." if bears else ""


def _chip(table: Table, contestant: Contestant) -> Chip:
    squad, state = table.character(contestant.number).squad, counted(contestant.checks, "check")
    if contestant.out:
        state = "out"
    elif squad:
        state = f"{squad.left(contestant.checks)} left"
    acts_now = contestant == table.current().actor and not table.current().beaten
    return Chip(table.name_of(contestant), state, acts_now, seat=seat_of(table, contestant))


def _chips(table: Table) -> tuple[Chip, ...]:
    """Everyone's checks or, in a crowd, those of the two in this roll and the next to act."""
    contest = table.current()
    shown = contest.contestants
    if len(shown) > _MOST_CHIPS:
        coming = (contest.actor, contest.opponent, *contest.from_now)
        shown = tuple(dict.fromkeys(coming))[:_MOST_CHIPS]
    return tuple(_chip(table, each) for each in shown) if contest.full else ()


def _needed(table: Table, view: View) -> View:
    contest = table.current()
    margin, seat = table.margin(contest.actor, contest.opponent), seat_of(table, contest.actor)
    chance = Fraction(sum(table.result(die).succeeds for die in D12), len(D12))
    actor, opponent = short_name(table, contest.actor), short_name(table, contest.opponent)
    return replace(
        view,
        headline=f"{actor} {need_in_words(margin)} against {opponent}",
        warning="" if chance else f"No roll can reach {SUCCESS}.",
        figures=(Odds((Chance("Success", chance, True), Chance("Failure", 1 - chance, False))),),
        seat=seat,
        lamps={seat: Lamp.TURN},
    )


def _rolled(table: Table, view: View, die: int) -> View:
    """The opponent is turned over first, and then the roll."""
    contest, result = table.current(), table.result(die)
    acting, resisting = table.modifiers()
    resistance = Card(
        seat_of(table, contest.opponent),
        table.name_of(contest.opponent),
        (),
        total=signed(resisting),
        kind="resistance",
        remarks=(spell_terms(table.terms(contest.opponent, False)),),
        wins=not result.succeeds,
    )
    roll = Card(
        seat_of(table, contest.actor),
        table.name_of(contest.actor),
        (Face(Kind.D12, die),),
        total=str(result.total),
        kind=f"{acting - resisting:+}, for {SUCCESS}",
        remarks=(spell_terms(table.terms(contest.actor, True)),),
        wins=result.succeeds,
    )
    return replace(
        view,
        headline=f"{result.verdict.capitalize()}: {table.sum_in_words(die)}",
        figures=(Showdown((resistance, roll)),),
        seat=roll.seat,
    )


def _beaten(table: Table, view: View, beaten: Contestant) -> View:
    name = short_name(table, beaten)
    if table.current().gave_up:
        return replace(view, headline=f"{name} gives up")
    why = "No goon is left." if table.is_wiped_out(beaten) else f"No roll can reach {SUCCESS}."
    is_squad = bool(table.character(beaten.number).squad)
    return replace(view, headline=defeat_in_words(name, is_squad), prompt=why)


def as_it_stands(table: Table) -> View:
    """The facts, without any choice."""
    contest = table.current()
    title = f"Contest {table.contests}: {contest.sphere}"
    view = View("", title, chips=_chips(table), topic=contest.actor.number)
    if contest.beaten:
        return _beaten(table, view, contest.contestant(contest.beaten))
    return _rolled(table, view, contest.die) if contest.die else _needed(table, view)
