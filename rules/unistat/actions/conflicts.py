"""From a disagreement to the swap."""

from dataclasses import dataclass, replace

from rules.action import Action, Outcome, Undoing
from rules.campaign import DIRECTOR
from rules.dice import count_dice, require_within_limit
from rules.edits import edited
from rules.events import Event
from rules.polyhedra import Pile, Roll, Source, less, pile_of, require_roll_of, spell_pile
from rules.refusal import require, tidy
from rules.unistat import events
from rules.unistat.results import handovers, side_stake_winner, story_winner
from rules.unistat.table import Conflict, Side, Table


def _before_the_reveal(table: Table, seat: int) -> Side:
    require(not table.current().revealed, "The picks have been revealed.")
    return table.current().side(seat)


def _both_rolled(table: Table) -> Conflict:
    conflict = table.current()
    require(all(side.roll for side in conflict.sides), "Both must roll first.")
    return conflict


@dataclass(frozen=True)
class BeginConflict(Action[Table]):
    """Begins a conflict between two seats whose piles are counted."""

    seats: tuple[int, int]

    def apply(self, table: Table) -> Outcome[Table]:
        require(table.conflict is None, "A conflict is under way.")
        one, other = map(table.member, self.seats)
        require(one != other, "A conflict needs two people.")
        for who in (one, other):
            require(who.counted, f"Count {who.name}'s pile in first.")
        conflict = Conflict((Side(one.seat), Side(other.seat)))
        table = replace(table, conflict=conflict, conflicts=table.conflicts + 1)
        table = replace(table, to_name_side_stake=None)
        return Outcome(table, (events.ConflictBegun(table.conflicts, one.name, other.name),))


@dataclass(frozen=True)
class NoteStake(Action[Table]):
    """Writes down the story at issue. Format 1 also noted the side stake this way."""

    is_story: bool
    text: str

    def apply(self, table: Table) -> Outcome[Table]:
        conflict, text = table.current(), tidy(self.text)
        conflict = (
            replace(conflict, story=text) if self.is_story else replace(conflict, side_stake=text)
        )
        event = events.StakeNoted(self.is_story, text)
        return edited(table, replace(table, conflict=conflict), event)


@dataclass(frozen=True)
class RollForAbout(Action[Table]):
    """Says that a player rolls for what they are about, and so keeps their 1s."""

    seat: int
    for_about: bool = True

    def apply(self, table: Table) -> Outcome[Table]:
        side, who = _before_the_reveal(table, self.seat), table.member(self.seat)
        require(self.seat != DIRECTOR, "The game master has no character.")
        event = events.RollingForAbout(who.name, self.for_about)
        return Outcome(table.with_side(replace(side, for_about=self.for_about)), (event,))


@dataclass(frozen=True)
class Pick(Action[Table]):
    """A side chooses dice from its pile, in secret."""

    seat: int
    dice: Pile

    def apply(self, table: Table) -> Outcome[Table]:
        side, who, pick = (
            _before_the_reveal(table, self.seat),
            table.member(self.seat),
            pile_of(self.dice),
        )
        lacking, fewest = less(pick, who.pile), table.pick_sizes(self.seat)[0]
        require(not lacking, f"The pile is short by {spell_pile(lacking)}.")
        require(len(pick) >= fewest, f"{who.name} must roll at least {count_dice(fewest)}.")
        require_within_limit(len(pick))
        return Outcome(table.with_side(replace(side, pick=pick)), (events.Picked(who.name),))


@dataclass(frozen=True)
class ReopenPick(Action[Table]):
    """A side takes its pick back, before the reveal."""

    seat: int

    def apply(self, table: Table) -> Outcome[Table]:
        side = _before_the_reveal(table, self.seat)
        require(side.pick, "Nothing has been picked.")
        event = events.PickReopened(table.seats[self.seat])
        return Outcome(table.with_side(replace(side, pick=None)), (event,))


@dataclass(frozen=True)
class Reveal(Action[Table]):
    """Shows both picks."""

    @property
    def undoing(self) -> Undoing:
        return Undoing.BARRED

    def apply(self, table: Table) -> Outcome[Table]:
        conflict, shown = table.current(), []
        require(not conflict.revealed, "The picks have been revealed.")
        for side in conflict.sides:
            require(side.pick, f"{table.seats[side.seat]} has not picked.")
            shown.append(events.PickShown(table.seats[side.seat], side.pick or ()))
        return Outcome(replace(table, conflict=replace(conflict, revealed=True)), tuple(shown))


@dataclass(frozen=True)
class RollPick(Action[Table]):
    """Gives one side's roll. It can be corrected until the swap."""

    seat: int
    roll: Roll
    source: Source = "camera"

    @property
    def undoing(self) -> Undoing:
        return Undoing.BARRED

    def apply(self, table: Table) -> Outcome[Table]:
        side, name = table.current().side(self.seat), table.member(self.seat).name
        require(table.current().revealed, "The picks have not been revealed.")
        require(not side.roll or self.source == "corrected", f"{name} has rolled.")
        require_roll_of(side.pick or (), self.roll)
        roll = tuple(sorted(self.roll, key=lambda d: (-d.value, -d.sides)))
        event = events.PickRolled(self.seat, name, roll, self.source, corrects=bool(side.roll))
        return Outcome(table.with_side(replace(side, roll=roll)), (event,))


@dataclass(frozen=True)
class RollAgain(Action[Table]):
    """Throws away two identical rolls."""

    def apply(self, table: Table) -> Outcome[Table]:
        conflict = _both_rolled(table)
        require(story_winner(conflict.sides) is None, "Only identical rolls are rolled again.")
        table = replace(table, conflict=replace(conflict, ties=conflict.ties + 1))
        for side in conflict.sides:
            table = table.with_side(replace(side, roll=()))
        return Outcome(table, (events.RollsIdentical(),))


@dataclass(frozen=True)
class NameSideStake(Action[Table]):
    """Whoever rolled more dice names the side stake, from the rolls until the next conflict."""

    seat: int
    text: str

    def apply(self, table: Table) -> Outcome[Table]:
        text = tidy(self.text)
        if table.to_name_side_stake == self.seat:
            late = events.SideStakeNamedLate(table.member(self.seat).name, text)
            return Outcome(replace(table, to_name_side_stake=None), (late,))
        conflict = _both_rolled(table)
        require(
            side_stake_winner(conflict.sides) == self.seat,
            "Only whoever rolled more dice names the side stake.",
        )
        named = replace(table, conflict=replace(conflict, side_stake=text))
        return edited(table, named, events.SideStakeNamed(table.seats[self.seat], text))


def _decisions(table: Table) -> tuple[events.StakeDecided, events.StakeDecided]:
    sides = table.current().sides
    story, side_stake = (
        None if seat is None else table.seats[seat]
        for seat in (story_winner(sides), side_stake_winner(sides))
    )
    named = table.current().side_stake
    return events.StakeDecided(True, story), events.StakeDecided(False, side_stake, named)


def verdicts(table: Table) -> tuple[str, str]:
    """On the story, and on the side stake."""
    story, side_stake = _decisions(table)
    return story.verdict(), side_stake.verdict()


@dataclass(frozen=True)
class Swap(Action[Table]):
    """Decides the stakes, hands over the dice that were rolled, and ends the conflict."""

    def apply(self, table: Table) -> Outcome[Table]:
        conflict, names = _both_rolled(table), table.seats
        require(story_winner(conflict.sides) is not None, "The rolls are identical: roll again.")
        happened: list[Event] = [*_decisions(table)]
        piles = {}
        one, other = handovers(table)
        for mine, theirs in ((one, other), (other, one)):
            piles[mine.giver] = less(table.member(mine.giver).pile, mine.given) + theirs.given
            happened.append(events.DiceGiven(names[mine.giver], mine.given, mine.kept))
        for seat, pile in piles.items():
            table = table.with_member(replace(table.member(seat), pile=pile_of(pile)))
        sums = tuple((names[seat], sum(pile)) for seat, pile in piles.items())
        happened.append(events.ConflictEnded(table.conflicts, sums))
        to_name = None if conflict.side_stake else side_stake_winner(conflict.sides)
        return Outcome(replace(table, conflict=None, to_name_side_stake=to_name), tuple(happened))


@dataclass(frozen=True)
class CallOff(Action[Table]):
    """Ends the conflict, with nothing decided and no dice handed over."""

    def apply(self, table: Table) -> Outcome[Table]:
        table.current()
        return Outcome(replace(table, conflict=None), (events.ConflictCalledOff(table.conflicts),))
