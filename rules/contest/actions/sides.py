"""Who is in a contest, whose turn it is, and whom they roll against."""

from dataclasses import dataclass, replace

from rules.action import Action, Outcome
from rules.contest.actions.approaches import before_the_roll
from rules.contest.contestants import Contest, Contestant
from rules.contest.events import sides as events
from rules.contest.events.contests import GaveUp
from rules.contest.table import Table
from rules.edits import CHANGED_MEANWHILE
from rules.events import Event
from rules.refusal import require


def _with(table: Table, contest: Contest, event: Event) -> Outcome[Table]:
    return Outcome(replace(table, contest=contest), (event,))


def entering(table: Table, number: int, ally_of: int | None = None) -> Contestant:
    who = table.character(number)
    require(who.can_contest, f"{who.name} has no goons left.")
    return Contestant(number, ally_of=ally_of)


def _still_in(table: Table, number: int) -> Contestant:
    contestant = before_the_roll(table).contestant(number)
    require(not contestant.out, f"{table.name_of(contestant)} is out of the contest.")
    return contestant


def fallen(contest: Contest, contestant: Contestant) -> Contest:
    """They are out at once, unless that would end the contest, which is the game master's to do."""
    if contest.ends_without(contestant.number):
        return replace(contest, beaten=contestant.number)
    return contest.with_contestant(replace(contestant, out=True))


def winners_without(table: Table, loser: int) -> tuple[str, ...]:
    """All of the side that is left, with those of it who fell."""
    contest = table.current()
    side = contest.opponents_of(contest.contestant(loser))[0].side
    return tuple(table.name_of(each) for each in contest.contestants if each.side == side)


@dataclass(frozen=True)
class JoinContest(Action[Table]):
    """Enters a contest in progress, last in the order. With no ally, it makes a new side."""

    number: int
    ally: int | None

    def apply(self, table: Table) -> Outcome[Table]:
        contest, name = before_the_roll(table), table.character(self.number).name
        require(contest.full, "A simple contest is between two.")
        require(self.number not in contest.numbers, f"{name} is already in this contest.")
        ally = None if self.ally is None else contest.contestant(self.ally)
        joiner = entering(table, self.number, ally.side if ally else None)
        contest = replace(
            contest, others=(*contest.others, joiner), order=(*contest.numbers, self.number)
        )
        event = events.ContestJoined(name, table.name_of(ally) if ally else None)
        return _with(table, contest, event)


@dataclass(frozen=True)
class ChooseTarget(Action[Table]):
    """Chooses whom a contestant rolls against, now or on their next turn. The choice stands."""

    number: int
    target: int

    def apply(self, table: Table) -> Outcome[Table]:
        chooser, target = _still_in(table, self.number), _still_in(table, self.target)
        require(chooser.side != target.side, "They are on the same side.")
        contest = table.current().with_contestant(replace(chooser, target=self.target))
        event = events.TargetChosen(table.name_of(chooser), table.name_of(target))
        return _with(table, contest.with_turn(contest.actor.number), event)


@dataclass(frozen=True)
class SetTurnOrder(Action[Table]):
    """Sets the order of all who are still in. The first of them acts now."""

    order: tuple[int, ...]

    def apply(self, table: Table) -> Outcome[Table]:
        contest = before_the_roll(table)
        still_in = sorted(each.number for each in contest.still_in)
        require(sorted(self.order) == still_in, CHANGED_MEANWHILE)
        out = (each.number for each in contest.contestants if each.out)
        contest = replace(contest, order=(*self.order, *out)).with_turn(self.order[0])
        event = events.TurnOrderSet(tuple(map(table.name_of, contest.still_in)))
        return _with(table, contest, event)


@dataclass(frozen=True)
class GiveUp(Action[Table]):
    """Takes a contestant out. Their checks stay with them until the contest ends."""

    number: int

    def apply(self, table: Table) -> Outcome[Table]:
        quitter = _still_in(table, self.number)
        contest = fallen(table.current(), quitter)
        if contest.beaten:
            contest = replace(contest, gave_up=True)
        elif contest.actor.out:
            contest = contest.with_next_turn()
        else:
            contest = contest.with_turn(contest.actor.number)
        return _with(table, contest, GaveUp(table.name_of(quitter)))


@dataclass(frozen=True)
class BringBack(Action[Table]):
    """Lets someone who is out play on, with the checks that they hold."""

    number: int

    def apply(self, table: Table) -> Outcome[Table]:
        contest = before_the_roll(table)
        contestant = contest.contestant(self.number)
        require(contestant.out, f"{table.name_of(contestant)} is not out.")
        require(not table.is_wiped_out(contestant), "No goon is left.")
        contest = contest.with_contestant(replace(contestant, out=False))
        return _with(table, contest, events.BroughtBack(table.name_of(contestant)))
