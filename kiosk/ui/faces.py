"""Dice as a screen shows them, whichever game they belong to."""

from dataclasses import dataclass

from rules.dice import VALUES, Dice, Pool, Role
from rules.polyhedra import Pile, Polyhedral, Roll
from vision.kinds import Kind

Sort = Role | Kind  # a game tells its dice apart by colour, or else by shape


def values_of(sort: Sort) -> range:
    return VALUES if isinstance(sort, Role) else sort.values


@dataclass(frozen=True)
class Face:
    """One die on a screen."""

    sort: Sort
    value: int = 0  # none for a die that is only counted
    doubtful: bool = False

    @property
    def numeral(self) -> str:
        """Its value as it is printed, or nothing for a die that is only counted."""
        return f"{self.value:02}" if self.sort is Kind.TENS else str(self.value or "")


def faces(dice: Dice | Pool) -> tuple[Face, ...]:
    if isinstance(dice, Pool):
        return tuple(map(Face, dice.roles))
    return tuple(Face(die.role, die.value) for die in dice)


def polyhedra(dice: Roll | Pile) -> tuple[Face, ...]:
    return tuple(
        Face(Kind(f"d{die.sides}"), die.value)
        if isinstance(die, Polyhedral)
        else Face(Kind(f"d{die}"))
        for die in dice
    )
