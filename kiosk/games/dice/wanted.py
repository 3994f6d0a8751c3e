"""Asks the roll flow for dice of any kind, a die of tens among them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from kiosk.rolls.wanted import ByShape
from kiosk.ui.faces import Face, Sort
from rules.notation.throws import VALUES_OF_KIND, Throw, ThrownDie, mismatch
from vision.kinds import Kind
from vision.reading import SeenDie


def as_throw(dice: Sequence[Face]) -> Throw:
    return tuple(ThrownDie(die.sort.value, die.number) for die in dice)


def as_faces(throw: Throw) -> tuple[Face, ...]:
    return tuple(Face(Kind(die.kind), die.value) for die in throw)


@dataclass(frozen=True)
class ByKind(ByShape):
    """The dice of one throw, by the names of their kinds. With none, any dice will do."""

    names: tuple[str, ...] = ()

    @property
    def dice(self) -> tuple[Sort, ...]:
        return tuple(map(Kind, self.names))

    @property
    def sorts(self) -> tuple[Sort, ...]:
        return tuple(map(Kind, dict.fromkeys(self.names or VALUES_OF_KIND)))

    @property
    def kinds(self) -> frozenset[Kind]:
        kinds = frozenset(map(Kind, self.sorts))
        return kinds | {Kind.PIPS} if Kind.D6 in kinds else kinds

    def face_of(self, die: SeenDie) -> Face:
        return replace(super().face_of(die), colour="")

    def strays(self, dice: Sequence[Face]) -> list[Face]:
        return [die for die in dice if die.sort is Kind.FATE]

    def mismatch(self, dice: Sequence[Face]) -> str:
        return mismatch(self.names, [die.sort for die in dice]) if self.names else ""
