"""From a disagreement to the swap."""

from dataclasses import dataclass, replace

from rules.action import Action, Outcome, Undoing
from rules.campaign import DIRECTOR
from rules.dice import count_dice, require_within_limit
from rules.polyhedra import Pile, Roll, Source, less, marked, pile_of, require_roll_of, spell_pile
from rules.refusal import require, tidy
from rules.unistat.results import handovers, ranked, side_stake_winner, story_winner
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
    seats: tuple[int, int]

    def apply(self, table: Table) -> Outcome[Table]:
        require(table.conflict is None, "A conflict is under way.")
        one, other = map(table.member, self.seats)
        require(one != other, "A conflict needs two people.")
        for who in (one, other):
            require(who.counted, f"Count {who.name}'s pile in first.")
        conflict = Conflict((Side(one.seat), Side(other.seat)))
        table = replace(table, conflict=conflict, conflicts=table.conflicts + 1)
        return Outcome(
            table, (f"Conflict {table.conflicts} begins. {one.name} and {other.name} disagree.",)
        )


@dataclass(frozen=True)
class NoteStake(Action[Table]):
    is_story: bool
    text: str

    def apply(self, table: Table) -> Outcome[Table]:
        conflict, text = table.current(), tidy(self.text)
        conflict = (
            replace(conflict, story=text) if self.is_story else replace(conflict, side_stake=text)
        )
        told = f"{'The story' if self.is_story else 'The side stake'}: {text or 'none noted'}"
        return Outcome(replace(table, conflict=conflict), (told,))


@dataclass(frozen=True)
class RollForAbout(Action[Table]):
    seat: int
    for_about: bool = True

    def apply(self, table: Table) -> Outcome[Table]:
        side, who = _before_the_reveal(table, self.seat), table.member(self.seat)
        require(self.seat != DIRECTOR, "The game master has no character.")
        told = f"{who.name} is {'not ' * (not self.for_about)}rolling for what they are about."
        return Outcome(table.with_side(replace(side, for_about=self.for_about)), (told,))


@dataclass(frozen=True)
class Pick(Action[Table]):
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
        return Outcome(table.with_side(replace(side, pick=pick)), (f"{who.name} has picked.",))


@dataclass(frozen=True)
class ReopenPick(Action[Table]):
    seat: int

    def apply(self, table: Table) -> Outcome[Table]:
        side = _before_the_reveal(table, self.seat)
        require(side.pick, "Nothing has been picked.")
        told = f"{table.seats[self.seat]} picks again."
        return Outcome(table.with_side(replace(side, pick=None)), (told,))


@dataclass(frozen=True)
class Reveal(Action[Table]):
    @property
    def undoing(self) -> Undoing:
        return Undoing.BARRED

    def apply(self, table: Table) -> Outcome[Table]:
        conflict, told = table.current(), []
        require(not conflict.revealed, "The picks have been revealed.")
        for side in conflict.sides:
            require(side.pick, f"{table.seats[side.seat]} has not picked.")
            told.append(f"{table.seats[side.seat]} picked {spell_pile(side.pick or ())}.")
        return Outcome(replace(table, conflict=replace(conflict, revealed=True)), tuple(told))


@dataclass(frozen=True)
class RollPick(Action[Table]):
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
        side = replace(side, roll=tuple(sorted(self.roll, key=lambda d: (-d.value, -d.sides))))
        told = f"{name} rolls {', '.join(map(str, ranked(side)))}{marked(self.source)}."
        return Outcome(table.with_side(side), (told,))


@dataclass(frozen=True)
class RollAgain(Action[Table]):
    def apply(self, table: Table) -> Outcome[Table]:
        conflict = _both_rolled(table)
        require(story_winner(conflict.sides) is None, "Only identical rolls are rolled again.")
        for side in conflict.sides:
            table = table.with_side(replace(side, roll=()))
        return Outcome(table, ("The rolls are identical, so both roll again.",))


def verdicts(table: Table) -> tuple[str, str]:
    """On the story, and on the side stake."""
    conflict = table.current()
    story, side = story_winner(conflict.sides), side_stake_winner(conflict.sides)
    return (
        "The rolls are identical" if story is None else f"{table.seats[story]} decides the story",
        "There is no side stake" if side is None else f"{table.seats[side]} decides the side stake",
    )


@dataclass(frozen=True)
class Swap(Action[Table]):
    def apply(self, table: Table) -> Outcome[Table]:
        conflict, names = _both_rolled(table), table.seats
        require(story_winner(conflict.sides) is not None, "The rolls are identical: roll again.")
        told, piles = [f"{each}." for each in verdicts(table)], {}
        one, other = handovers(table)
        for mine, theirs in ((one, other), (other, one)):
            piles[mine.giver] = less(table.member(mine.giver).pile, mine.given) + theirs.given
            keeps = f", and keeps {spell_pile(mine.kept)}" * bool(mine.kept)
            told.append(f"{names[mine.giver]} gives {spell_pile(mine.given)}{keeps}.")
        for seat, pile in piles.items():
            table = table.with_member(replace(table.member(seat), pile=pile_of(pile)))
        sums = ", ".join(f"{names[seat]} {sum(pile)}" for seat, pile in piles.items())
        return Outcome(
            replace(table, conflict=None), (*told, f"Conflict {table.conflicts} ends: {sums}.")
        )


@dataclass(frozen=True)
class CallOff(Action[Table]):
    def apply(self, table: Table) -> Outcome[Table]:
        table.current()
        return Outcome(
            replace(table, conflict=None), (f"Conflict {table.conflicts} is called off.",)
        )
