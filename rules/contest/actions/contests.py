"""From the first roll of a contest to the checks that last."""

from dataclasses import dataclass, replace

from rules.action import Action, Outcome, Undoing
from rules.contest.actions.approaches import before_the_roll
from rules.contest.actions.sides import entering, fallen, winners_without
from rules.contest.attributes import Detail, Sphere, classical, sphere_of
from rules.contest.characters import MOST_SEVERE
from rules.contest.contestants import Contest
from rules.contest.events import contests as events
from rules.contest.events.sides import ContestBegun
from rules.contest.results import D12
from rules.contest.table import Table, Use
from rules.events import Event
from rules.polyhedra import Source
from rules.refusal import RuleError, require

_CHECKS_A_SEVERE = 3


@dataclass(frozen=True)
class BeginContest(Action[Table]):
    """Begins a simple contest of one roll, or a full one. The actor's side has the first turns."""

    actor: int
    opponent: int
    sphere: Sphere
    full: bool
    actors_allies: tuple[int, ...] = ()
    opponents_allies: tuple[int, ...] = ()

    def apply(self, table: Table) -> Outcome[Table]:
        order = (self.actor, *self.actors_allies, self.opponent, *self.opponents_allies)
        require(table.contest is None, "A contest is under way.")
        require(self.actor != self.opponent, "A contest needs two sides.")
        require(len({*order}) == len(order), "Nobody can be in a contest twice.")
        require(self.full or len(order) == 2, "A simple contest is between two.")
        actor, opponent = entering(table, self.actor), entering(table, self.opponent)
        ours = [entering(table, each, self.actor) for each in self.actors_allies]
        theirs = [entering(table, each, self.opponent) for each in self.opponents_allies]
        contest = Contest(
            actor, opponent, self.sphere, self.full, others=(*ours, *theirs), order=order
        )
        event = ContestBegun(
            table.contests + 1,
            table.name_of(actor),
            table.name_of(opponent),
            self.sphere,
            self.full,
            tuple(map(table.name_of, ours)),
            tuple(map(table.name_of, theirs)),
        )
        return Outcome(replace(table, contest=contest, contests=event.number), (event,))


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
        target = table.name_of(contest.opponent) if contest.others else ""
        corrects = contest.die is not None
        event = events.D12Rolled(
            who.seat, who.name, self.die, *table.modifiers(), self.source, target, corrects
        )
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
    if actor.acting.called or set(pair) <= set(classical(Detail.FULL, contest.sphere, True)):
        return table
    others = (use for use in table.uses if (use.number, use.pair) != (actor.number, pair))
    use = Use(actor.number, pair, table.times_used(actor.number, pair) + 1)
    table = replace(table, uses=(*others, use))
    if table.is_capped(actor.number, pair):
        contest = replace(contest, actor=replace(actor, acting=replace(actor.acting, pair=())))
    return replace(table, contest=contest)


@dataclass(frozen=True)
class Settle(Action[Table]):
    """The roll's checks are taken, and the next in the order acts."""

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

        contest = replace(table.current(), rolls_settled=contest.rolls_settled + 1)
        checks = result.checks(contest.actor.effect) - spared
        opponent = replace(contest.opponent, checks=contest.opponent.checks - spared)
        hurt = opponent if result.succeeds else contest.actor
        hurt = replace(hurt, checks=hurt.checks + checks)
        spheres = tuple(sphere for sphere in Sphere if sphere in spanned)
        contest = replace(contest, opponent=opponent, die=None, spanned=spheres)
        contest = contest.with_contestant(hurt)

        happened: list[Event] = []
        if spared:
            happened.append(events.ChecksRecovered(table.name_of(opponent), spared))
        if checks:
            happened.append(events.ChecksTaken(table.name_of(hurt), checks))
        afterwards: list[Event] = [events.RollSettled()]
        if checks and replace(table, contest=contest).endurance(hurt) <= 0:
            contest = fallen(contest, hurt)
            is_squad = bool(table.character(hurt.number).squad)
            if contest.beaten:
                happened.append(events.Beaten(table.name_of(hurt), is_squad))
            else:
                afterwards.append(events.DroppedOut(table.name_of(hurt), is_squad))
        table = replace(table, contest=contest.with_next_turn())
        return Outcome(table, (*happened, *afterwards))


@dataclass(frozen=True)
class PassTurn(Action[Table]):
    """Lets the next in the order act, with no roll."""

    def apply(self, table: Table) -> Outcome[Table]:
        contest = before_the_roll(table).with_next_turn()
        event = events.TurnPassed(table.name_of(contest.actor))
        return Outcome(replace(table, contest=contest), (event,))


@dataclass(frozen=True)
class PlayOn(Action[Table]):
    """Goes on with a contest in which the last of a side is beaten."""

    def apply(self, table: Table) -> Outcome[Table]:
        contest = table.current()
        require(contest.beaten, "Nobody is beaten.")
        require(not any(map(table.is_wiped_out, contest.still_in)), "No goon is left.")
        contest = replace(contest, beaten=None, gave_up=False)
        return Outcome(replace(table, contest=contest), (events.PlayedOn(),))


def severe_checks(table: Table) -> dict[int, int]:
    """What would last if the contest ended now. A squad loses its members instead."""
    return {
        each.number: each.checks // _CHECKS_A_SEVERE
        for each in table.current().contestants
        if each.checks >= _CHECKS_A_SEVERE and not table.character(each.number).squad
    }


def spheres_to_pick(table: Table) -> tuple[Sphere, ...]:
    spanned = table.current().spanned
    return spanned if len(spanned) > 1 and severe_checks(table) else ()


@dataclass(frozen=True)
class EndContest(Action[Table]):
    """Ends the contest. A third of everyone's checks last, and a squad loses members."""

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
            name = table.name_of(contest.contestant(self.gives_up))
            require(contest.ends_without(self.gives_up), f"The contest goes on without {name}.")
            happened.append(events.GaveUp(name))
        loser = self.gives_up or contest.beaten
        winners = winners_without(table, loser) if loser else ()
        happened.append(events.ContestEnded(table.contests, next(iter(winners), None), winners[1:]))
        for each in contest.contestants:
            who, kept = table.character(each.number), severe.get(each.number, 0)
            if who.squad and each.checks:
                left = who.squad.left(each.checks)
                who = replace(who, squad=replace(who.squad, members=left))
                happened.append(events.GoonsLeft(who.name, left))
            elif kept:
                who = who.with_severe({sphere: min(who.severe_in(sphere) + kept, MOST_SEVERE)})
                happened.append(events.SevereKept(who.name, kept, sphere))
            table = table.with_character(who)
        return Outcome(replace(table, contest=None), tuple(happened))
