"""Everything that the game knows, secret picks included. Screens get `seen_by` instead."""

from dataclasses import dataclass, replace

from rules.campaign import DIRECTOR, MOST_PLAYERS, require_named, require_seated, require_tidy
from rules.dice import MOST_DICE
from rules.polyhedra import Pile, Roll, pile_of
from rules.refusal import GoneError, RuleError, require

STARTING_SUM = 60
MOST_IN_A_PILE = 240  # every die at a full table, were they all d4s


@dataclass(frozen=True)
class Member:
    """A player, or the game master."""

    seat: int
    name: str
    about: str = ""
    pile: Pile = ()
    counted: bool = False  # the starting pile is complete
    owed: int = 0  # what the game master may still add, for players who joined late

    def __post_init__(self) -> None:
        require(self.pile == pile_of(self.pile), "A pile lists its largest dice first.")
        require(len(self.pile) <= MOST_IN_A_PILE, f"A pile holds at most {MOST_IN_A_PILE} dice.")
        require(self.pile or not self.counted, "A pile needs a die.")


@dataclass(frozen=True)
class Side:
    """One person in a conflict, with their pick and then their roll."""

    seat: int
    for_about: bool = False
    pick: Pile | None = None  # in a view, it is empty if it is someone else's secret
    roll: Roll = ()


@dataclass(frozen=True)
class Conflict:
    """The conflict in progress, and its two stakes."""

    sides: tuple[Side, Side]
    story: str = ""
    side_stake: str = ""
    revealed: bool = False
    ties: int = 0  # each has both sides roll again

    def side(self, seat: int) -> Side:
        require(seat in self.seats, "They are not in this conflict.")
        return self.sides[self.seats.index(seat)]

    def other(self, seat: int) -> Side:
        return self.sides[1 - self.seats.index(seat)]

    @property
    def seats(self) -> list[int]:
        return [side.seat for side in self.sides]

    def with_side(self, changed: Side) -> "Conflict":
        one, other = (changed if side.seat == changed.seat else side for side in self.sides)
        return replace(self, sides=(one, other))


@dataclass(frozen=True)
class Table:
    """The whole state of a Unistat campaign."""

    name: str = "Campaign 1"
    members: tuple[Member, ...] = ()
    conflicts: int = 0
    conflict: Conflict | None = None
    to_name_side_stake: int | None = None  # who won the last one, if the swap came first

    @property
    def seats(self) -> dict[int, str]:
        return {each.seat: each.name for each in self.members}

    @property
    def player_count(self) -> int:
        return sum(each.seat != DIRECTOR for each in self.members)

    def member(self, seat: int) -> Member:
        for each in self.members:
            if each.seat == seat:
                return each
        raise GoneError("Nobody has that seat.")

    def current(self) -> Conflict:
        if self.conflict is None:
            raise RuleError("No conflict has begun.")
        return self.conflict

    def starting_sum(self, seat: int) -> int:
        return STARTING_SUM * (max(self.player_count, 1) if seat == DIRECTOR else 1)

    def pick_sizes(self, seat: int) -> range:
        pile = self.member(seat).pile
        bound = seat == DIRECTOR and sum(pile) >= STARTING_SUM
        fewest = min(self.player_count + 1, len(pile)) if bound else 1
        return range(fewest, min(len(pile), MOST_DICE) + 1)

    def with_member(self, changed: Member) -> "Table":
        others = (each for each in self.members if each.seat != changed.seat)
        return replace(self, members=tuple(sorted((*others, changed), key=lambda each: each.seat)))

    def with_side(self, side: Side) -> "Table":
        return replace(self, conflict=self.current().with_side(side))

    def require_sound(self) -> None:
        require(self.conflict is None, "A conflict is in progress.")
        require_tidy(self)
        require_seated([each.seat for each in self.members], range(MOST_PLAYERS + 1))
        require_named([each.name for each in self.members])


def seen_by(table: Table, seat: int | None) -> Table:
    """With no seat, what everyone may know."""
    if table.conflict and not table.conflict.revealed:
        for side in table.conflict.sides:
            if side.pick and side.seat != seat:
                table = table.with_side(replace(side, pick=()))
    return table
