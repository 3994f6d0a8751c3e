"""Who decides each stake, and which dice change hands."""

from dataclasses import dataclass

from rules.polyhedra import Pile, less, rolled_pile
from rules.unistat.table import Side, Table


@dataclass(frozen=True)
class Handover:
    """The dice that one side gives the other after a conflict, and those that it keeps."""

    giver: int
    taker: int
    given: Pile
    kept: Pile  # they showed 1


def ranked(side: Side) -> list[int]:
    return sorted((die.value for die in side.roll), reverse=True)


def story_winner(sides: tuple[Side, Side]) -> int | None:
    """None if the rolls are identical. A side that runs out of dice in a tie loses."""
    return None if ranked(sides[0]) == ranked(sides[1]) else max(sides, key=ranked).seat


def side_stake_winner(sides: tuple[Side, Side]) -> int | None:
    if len(sides[0].roll) == len(sides[1].roll):
        return None
    return max(sides, key=lambda side: len(side.roll)).seat


def _ones(side: Side) -> Pile:
    return rolled_pile(tuple(die for die in side.roll if die.value == 1 and side.for_about))


def handovers(table: Table) -> list[Handover]:
    conflict, found = table.current(), []
    for side in conflict.sides:
        other, kept = conflict.other(side.seat), _ones(side)
        left = less(table.member(other.seat).pile, rolled_pile(other.roll)) + _ones(other)
        if len(kept) == len(side.roll) and not left:
            kept = kept[:-1]  # the smallest goes, so that the other side has a die
        found.append(Handover(side.seat, other.seat, less(rolled_pile(side.roll), kept), kept))
    return found
