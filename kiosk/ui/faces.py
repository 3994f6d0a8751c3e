"""Dice as a screen shows them, whichever game they belong to."""

from dataclasses import dataclass

from rules.dice import VALUES, Dice, Pool, Role
from rules.polyhedra import Pile, Polyhedral, Roll
from rules.refusal import RuleError
from vision.kinds import Kind

Sort = Role | Kind  # a game tells its dice apart by colour, or else by shape


def values_of(sort: Sort) -> range:
    return VALUES if isinstance(sort, Role) else sort.values


def name_of(kind: Kind, *, several: bool = False) -> str:
    noun = "dice" if several else "die"
    names = {
        Kind.TENS: f"{noun} of tens",
        Kind.FATE: f"Fate {noun}",
        Kind.PIPS: f"{noun} with pips",
    }
    return names.get(kind, f"{kind}s" if several else kind.value)


@dataclass(frozen=True)
class Face:
    """One die on a screen."""

    sort: Sort
    value: int | None = None  # none for a die that is only counted
    doubtful: bool = False
    colour: str = ""  # its own, if that is known. A role has the table's.
    subtracted: bool = False

    @property
    def number(self) -> int:
        """The value of a die that has been thrown."""
        if self.value is None:
            raise RuleError("That die has no value yet.")
        return self.value

    @property
    def numeral(self) -> str:
        """Its value as it is read out, or nothing for a die that is only counted."""
        if self.value is None:
            return ""
        if self.sort is Kind.FATE:
            return ("\N{MINUS SIGN}", "blank", "+")[self.value + 1]
        return f"{self.value:02}" if self.sort is Kind.TENS else str(self.value or "")


def faces(dice: Dice | Pool) -> tuple[Face, ...]:
    if isinstance(dice, Pool):
        return tuple(map(Face, dice.roles))
    return tuple(Face(die.role, die.value) for die in dice)


def polyhedra(dice: Roll | Pile) -> tuple[Face, ...]:
    return tuple(
        Face(Kind(f"d{die.sides}"), die.value, colour=die.colour)
        if isinstance(die, Polyhedral)
        else Face(Kind(f"d{die}"))
        for die in dice
    )
