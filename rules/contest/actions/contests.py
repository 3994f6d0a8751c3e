"""From the first roll of a contest to the checks that last."""

from dataclasses import dataclass, replace

from rules.action import Action, Outcome, Undoing
from rules.campaign import DIRECTOR
from rules.contest.actions.approaches import before_the_roll
from rules.contest.attributes import Detail, Sphere, classical, sphere_of
from rules.contest.characters import MOST_SEVERE
from rules.contest.events import contests as events
from rules.contest.results import D12, HOPELESS
from rules.contest.table import Contest, Side, Table, Use
from rules.events import Event
from rules.polyhedra import Source
from rules.refusal import RuleError, require

_CHECKS_A_SEVERE = 3


@dataclass(frozen=True)
class BeginContest(Action[Table]):
    """Begins a simple contest of one roll, or a full one."""

    actor: int
    opponent: int
    sphere: Sphere
    full: bool

    def apply(self, table: Table) -> Outcome[Table]:
        require(table.contest is None, "A contest is under way.")
        require(self.actor != self.opponent, "A contest needs two sides.")
        both = [table.character(number) for number in (self.actor, self.opponent)]
        for who in both:
            require(not who.squad or who.squad.members, f"{who.name} has no goons left.")
        contest = Contest(Side(self.actor), Side(self.opponent), self.sphere, self.full)
        table = replace(table, contest=contest, contests=table.contests + 1)
        event = events.ContestBegun(
            table.contests, both[0].name, both[1].name, self.sphere, self.full
        )
        return Outcome(table, (event,))


@dataclass(frozen=True)
class RollD12(Action[Table]):
    """Gives the actor's die. It can be corrected until it is settled."""

    die: int
    source: Source = "camera"

    @property
    def undoing(self) -> Undoing:
        return Undoing.BARRED

    def apply(self, table: Table) -> Outcome[Table]:
        contest = table.current()
        if contest.die is None or self.source != "corrected":
            before_the_roll(table)
        require(self.die in D12, f"A d12 has no {self.die}.")
        who = table.character(contest.actor.number)
        seat = who.number if who.is_player else DIRECTOR
        event = events.D12Rolled(seat, who.name, self.die, *table.modifiers(), self.source)
        return Outcome(replace(table, contest=replace(contest, die=self.die)), (event,))


def recoverable(table: Table) -> int:
    """How many checks the Dueling variation lets the opponent recover, from this roll."""
    contest = table.current()
    if not (table.dueling and contest.full and contest.die) or table.result(contest.die).succeeds:
        return 0
    return min(table.result(contest.die).checks(contest.actor.effect), contest.opponent.checks)


def _with_pair_counted(table: Table) -> Table:
    contest = table.current()
    actor, pair = contest.actor, contest.actor.acting.pair
    if set(pair) <= set(classical(Detail.FULL, contest.sphere, True)):
        return table
    others = (use for use in table.uses if (use.number, use.pair) != (actor.number, pair))
    use = Use(actor.number, pair, table.times_used(actor.number, pair) + 1)
    table = replace(table, uses=(*others, use))
    if table.is_capped(actor.number, pair):
        contest = replace(contest, actor=replace(actor, acting=replace(actor.acting, pair=())))
    return replace(table, contest=contest)


def is_wiped_out(table: Table, side: Side) -> bool:
    squad = table.character(side.number).squad
    return bool(squad and not squad.rating(side.checks))


@dataclass(frozen=True)
class Settle(Action[Table]):
    """The roll's checks are taken, and the other side acts."""

    recover: bool = False

    def apply(self, table: Table) -> Outcome[Table]:
        contest, spared = table.current(), recoverable(table) if self.recover else 0
        if contest.die is None:
            raise RuleError("Nobody has rolled.")
        require(spared or not self.recover, "The opponent has no check that may be recovered.")
        result, pair = table.result(contest.die), contest.actor.acting.pair
        spanned = {*contest.spanned, contest.sphere, *map(sphere_of, pair)}
        table = _with_pair_counted(table)
        if not contest.full:
            return Outcome(replace(table, contest=None), (events.ContestEnded(table.contests),))
        contest = table.current()
        happened: list[Event] = []
        actor, opponent = (
            contest.actor,
            replace(contest.opponent, checks=contest.opponent.checks - spared),
        )
        checks, hurt = result.checks(actor.effect) - spared, opponent if result.succeeds else actor
        hurt = replace(hurt, checks=hurt.checks + checks)
        spheres = tuple(sphere for sphere in Sphere if sphere in spanned)
        contest = Contest(opponent, actor, contest.sphere, True, spanned=spheres).with_side(hurt)
        table = replace(table, contest=contest)
        if spared:
            happened.append(events.ChecksRecovered(table.name_of(opponent), spared))
        if checks:
            happened.append(events.ChecksTaken(table.name_of(hurt), checks))
        if checks and (table.margin(hurt) <= HOPELESS or is_wiped_out(table, hurt)):
            table = replace(table, contest=replace(contest, beaten=hurt.number))
            happened.append(events.Beaten(table.name_of(hurt)))
        return Outcome(table, (*happened, events.RollSettled()))


@dataclass(frozen=True)
class PassTurn(Action[Table]):
    """Lets the other side act, with no roll."""

    def apply(self, table: Table) -> Outcome[Table]:
        contest = before_the_roll(table)
        contest = replace(contest, actor=contest.opponent, opponent=contest.actor)
        return Outcome(
            replace(table, contest=contest), (events.TurnPassed(table.name_of(contest.actor)),)
        )


@dataclass(frozen=True)
class PlayOn(Action[Table]):
    """Goes on with a contest in which a side is beaten."""

    def apply(self, table: Table) -> Outcome[Table]:
        contest = table.current()
        require(contest.beaten, "Nobody is beaten.")
        require(not any(is_wiped_out(table, side) for side in contest.sides), "No goon is left.")
        table = replace(table, contest=replace(contest, beaten=None))
        return Outcome(table, (events.PlayedOn(),))


def severe_checks(table: Table) -> dict[int, int]:
    """What would last if the contest ended now. A squad loses its members instead."""
    sides = (side for side in table.current().sides if not table.character(side.number).squad)
    return {side.number: left for side in sides if (left := side.checks // _CHECKS_A_SEVERE)}


def spheres_to_pick(table: Table) -> tuple[Sphere, ...]:
    spanned = table.current().spanned
    return spanned if len(spanned) > 1 and severe_checks(table) else ()


@dataclass(frozen=True)
class EndContest(Action[Table]):
    """Ends the contest. A third of each side's checks last, and a squad loses members."""

    gives_up: int | None = None
    sphere: Sphere | None = None  # for the severe checks, if it spanned several

    def apply(self, table: Table) -> Outcome[Table]:
        contest, severe = table.current(), severe_checks(table)
        require(contest.die is None, "Settle the roll first.")
        require(
            self.sphere in (spheres_to_pick(table) or (None,)),
            "The game master picks a sphere, of those that the contest spanned.",
        )
        sphere = self.sphere or (*contest.spanned, contest.sphere)[0]
        happened: list[Event] = []
        if self.gives_up is not None:
            happened.append(events.GaveUp(table.name_of(contest.side(self.gives_up))))
        loser = self.gives_up or contest.beaten
        winner = table.name_of(contest.other(contest.side(loser))) if loser else None
        happened.append(events.ContestEnded(table.contests, winner))
        for side in contest.sides:
            who, kept = table.character(side.number), severe.get(side.number, 0)
            if who.squad and side.checks:
                left = who.squad.left(side.checks)
                who = replace(who, squad=replace(who.squad, members=left))
                happened.append(events.GoonsLeft(who.name, left))
            elif kept:
                who = who.with_severe({sphere: min(who.severe_in(sphere) + kept, MOST_SEVERE)})
                happened.append(events.SevereKept(who.name, kept, sphere))
            table = table.with_character(who)
        return Outcome(replace(table, contest=None), tuple(happened))
