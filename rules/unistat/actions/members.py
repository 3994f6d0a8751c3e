"""People come and go, and count their piles in."""

from collections import Counter
from dataclasses import dataclass, replace

from rules.action import Action, Outcome
from rules.campaign import DIRECTOR, GAME_MASTER, newcomer, unused_name
from rules.campaign_events import Joined, Left, Renamed
from rules.edits import Changes, edited
from rules.polyhedra import Pile, pile_of
from rules.refusal import require, tidy
from rules.unistat import events
from rules.unistat.table import STARTING_SUM, Member, Table


def _require_between_conflicts(table: Table) -> None:
    """The game master's minimum, and the picks, depend on who is here and on what they hold."""
    require(table.conflict is None, "That must wait until this conflict is over.")


def _character(table: Table, seat: int) -> Member:
    require(seat != DIRECTOR, "The game master has no character.")
    return table.member(seat)


def _with_more_owed(table: Table, more: int) -> Table:
    """A game master who has yet to count in needs nothing: their starting sum follows the seats."""
    if DIRECTOR not in table.seats or not (master := table.member(DIRECTOR)).counted:
        return table
    return table.with_member(replace(master, owed=max(master.owed + more, 0)))


@dataclass(frozen=True)
class Join(Action[Table]):
    """Seats a player, or the game master, with an empty pile."""

    game_master: bool = False

    def apply(self, table: Table) -> Outcome[Table]:
        _require_between_conflicts(table)
        require(not (self.game_master and DIRECTOR in table.seats), "There is a game master.")
        member = (
            Member(DIRECTOR, GAME_MASTER) if self.game_master else Member(*newcomer(table.seats))
        )
        if not self.game_master:
            table = _with_more_owed(table, STARTING_SUM)
        return Outcome(table.with_member(member), (Joined(member.name),))


@dataclass(frozen=True)
class Leave(Action[Table]):
    """Frees a seat. Its pile leaves the game."""

    seat: int

    def apply(self, table: Table) -> Outcome[Table]:
        _require_between_conflicts(table)
        who = table.member(self.seat)
        table = replace(table, members=tuple(each for each in table.members if each != who))
        if table.to_name_side_stake == self.seat:
            table = replace(table, to_name_side_stake=None)
        return Outcome(_with_more_owed(table, -STARTING_SUM), (Left(who.name),))


@dataclass(frozen=True)
class Rename(Action[Table]):
    """Gives a player's character a new name."""

    seat: int
    name: str

    def apply(self, table: Table) -> Outcome[Table]:
        who = _character(table, self.seat)
        taken = (each.name for each in table.members if each != who)
        name = unused_name(self.name, (GAME_MASTER, *taken))
        return edited(table, table.with_member(replace(who, name=name)), Renamed(who.name, name))


@dataclass(frozen=True)
class SetAbout(Action[Table]):
    """Writes what a player's character is about. A blank text clears it."""

    seat: int
    about: str

    def apply(self, table: Table) -> Outcome[Table]:
        who = replace(_character(table, self.seat), about=tidy(self.about))
        return edited(table, table.with_member(who), events.AboutSet(who.name, who.about))


@dataclass(frozen=True)
class Describe(Action[Table]):
    """Sets both a character's name and what they are about, as a campaign file does."""

    seat: int
    name: str
    about: str

    def apply(self, table: Table) -> Outcome[Table]:
        named = Rename(self.seat, self.name).apply(table)
        described = SetAbout(self.seat, self.about).apply(named.state)
        return Outcome(described.state, named.events + described.events)


@dataclass(frozen=True)
class CountIn(Action[Table]):
    """Gives the starting pile so far, which may take several pours."""

    seat: int
    pile: Pile

    def apply(self, table: Table) -> Outcome[Table]:
        who, pile, wanted = (
            table.member(self.seat),
            pile_of(self.pile),
            table.starting_sum(self.seat),
        )
        require(not who.counted, f"{who.name}'s pile is already counted.")
        require(sum(pile) <= wanted, f"That makes {sum(pile)}: {sum(pile) - wanted} too many.")
        table = table.with_member(replace(who, pile=pile, counted=sum(pile) == wanted))
        return Outcome(table, (events.CountedIn(who.name, pile, wanted),))


@dataclass(frozen=True)
class ChangePile(Action[Table]):
    """Sets a whole pile. Any sum is allowed, since piles drift in play."""

    seat: int
    pile: Pile

    def apply(self, table: Table) -> Outcome[Table]:
        _require_between_conflicts(table)
        before = table.member(self.seat)
        added = max(sum(self.pile) - sum(before.pile), 0)
        owed = max(before.owed - added, 0)
        who = replace(before, pile=pile_of(self.pile), counted=True, owed=owed)
        event = events.PileChanged(who.name, before.pile, who.pile)
        return edited(table, table.with_member(who), event)


@dataclass(frozen=True)
class TopUp(Action[Table]):
    """Adds dice towards the game master's extra 60 for a late player. It may take several pours."""

    dice: Pile

    def apply(self, table: Table) -> Outcome[Table]:
        master = table.member(DIRECTOR)
        require(master.owed, "The game master is owed no dice.")
        require(sum(self.dice) <= master.owed, f"That is {sum(self.dice) - master.owed} too many.")
        return ChangePile(DIRECTOR, master.pile + self.dice).apply(table)


@dataclass(frozen=True)
class ForgoTopUp(Action[Table]):
    """The game master does without what is still owed."""

    def apply(self, table: Table) -> Outcome[Table]:
        master = table.member(DIRECTOR)
        require(master.owed, "The game master is owed no dice.")
        event = events.TopUpForgone(master.owed)
        return Outcome(table.with_member(replace(master, owed=0)), (event,))


@dataclass(frozen=True)
class ChangeDiceCounts(Action[Table]):
    """Sets how many dice of some sizes a pile has, and leaves the other sizes as they are."""

    seat: int
    counts: Changes[int]  # by sides

    def apply(self, table: Table) -> Outcome[Table]:
        counts = Counter({**Counter(table.member(self.seat).pile), **dict(self.counts)})
        return ChangePile(self.seat, pile_of(counts.elements())).apply(table)
