"""Which dice a page asks for, and how what the camera saw is held against that."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from kiosk.ui.faces import Face, Sort, name_of, polyhedra
from rules.dice import Dice, Die, Pool, Role
from rules.polyhedra import SIDES, Pile, Polyhedral, Roll, pile_of, spell_pile
from vision.kinds import COLOURS, PIPS_ONLY, Kind
from vision.reading import BLOCKING, Problem, Reading, SeenDie

_IN_NO_PILE = Kind.TENS, Kind.FATE


def take_out(strays: Sequence[Face]) -> str:
    """It names no value, so any screen may show it."""
    kinds = Counter(Kind(die.sort) for die in strays)
    names = (name_of(kind, several=count > 1) for kind, count in kinds.items())
    return f"Take out the {' and the '.join(names)}." if strays else ""


def dice_of(reading: Reading) -> Dice:
    """Its karma dice alone. The kiosk gives the reader their colours labelled by role."""
    return tuple(Die(Role(die.colour), die.value) for die in reading.dice if die.kind is Kind.PIPS)


def as_dice(shown: Sequence[Face]) -> Dice:
    """Its karma dice alone."""
    return tuple(Die(face.sort, face.number) for face in shown if isinstance(face.sort, Role))


def as_roll(shown: Sequence[Face]) -> Roll:
    return tuple(Polyhedral(Kind(face.sort).sides, face.number, face.colour) for face in shown)


def as_pile(shown: Sequence[Face]) -> Pile:
    """Less any die that no pile may hold."""
    return pile_of(Kind(face.sort).sides for face in shown if face.sort not in _IN_NO_PILE)


def by_kind(die: SeenDie) -> Face:
    """A die with pips is a d6 like any other."""
    colour = die.colour if die.colour_sure and die.doubt is not Problem.COLOUR else ""
    kind = Kind.D6 if die.kind is Kind.PIPS else die.kind
    return Face(kind, die.value, colour=colour if colour in COLOURS else "")


def kinds_in(pile: Pile) -> frozenset[Kind]:
    """A die with pips is a d6 like any other."""
    kinds = {Kind(f"d{sides}") for sides in pile}
    return frozenset(kinds | {Kind.PIPS} if Kind.D6 in kinds else kinds)


def pool_in_words(pool: Pool, colours: Mapping[Role, str]) -> str:
    return ", ".join(f"{pool[role]} {colours[role]}" for role in Role if pool[role]) or "no dice"


class Wanted(ABC):
    """The dice of one roll."""

    overlooked: ClassVar[frozenset[Problem]] = frozenset()  # doubts that do not matter to it

    @property
    @abstractmethod
    def dice(self) -> tuple[Sort, ...]:
        """One for each die, unless any number will do."""

    @property
    @abstractmethod
    def sorts(self) -> tuple[Sort, ...]:
        """Those that may be among them."""

    @property
    @abstractmethod
    def kinds(self) -> frozenset[Kind]:
        """What the reader is to expect."""

    @abstractmethod
    def face_of(self, die: SeenDie) -> Face: ...

    @abstractmethod
    def mismatch(self, dice: Sequence[Face]) -> str:
        """Why these are not the dice that were asked for, if they are not. It names no value."""

    @abstractmethod
    def strays(self, dice: Sequence[Face]) -> list[Face]:
        """Those of a kind that the game never uses."""

    @property
    def blanks(self) -> tuple[Face, ...]:
        """The dice, before they are thrown."""
        return tuple(map(Face, self.dice))

    @property
    def is_lone_polyhedron(self) -> bool:
        return len(self.dice) == 1 and isinstance(self.dice[0], Kind)

    def recoloured(self, die: Face) -> list[Face]:
        """The die in each other colour that would give it another part in the roll."""
        return []

    def is_in_doubt(self, die: SeenDie) -> bool:
        return not die.sure and die.doubt not in self.overlooked

    def is_whole(self, dice: Sequence[Face]) -> bool:
        """Whether they are just the dice that were called for."""
        return len(dice) == len(self.dice) > 0 and not self.mismatch(dice)

    def advice(self, reading: Reading) -> str:
        """What to do about the first doubt, if there is any."""
        doubts = [doubt.advice for doubt in self.doubts(reading)]
        return take_out(self.strays(self.faces_in(reading))) or next(iter(doubts), "")

    def reminder(self, dice: Sequence[Face]) -> str:
        """The mismatch, as it is put while the dice are being changed by hand."""
        return self.mismatch(dice)

    def faces_in(self, reading: Reading) -> tuple[Face, ...]:
        return tuple(map(self.face_of, reading.dice))

    def doubts(self, reading: Reading) -> list[Problem]:
        """If each die is sure and just what was called for, little else in a picture matters."""
        doubts = [problem for problem in reading.problems if problem not in self.overlooked]
        dice = self.faces_in(reading)
        if self.strays(dice):
            return doubts or [Problem.WRONG_KIND]
        if self.is_whole(dice) and not any(map(self.is_in_doubt, reading.dice)):
            return [problem for problem in doubts if problem in BLOCKING]
        return doubts


@dataclass(frozen=True)
class ByColour(Wanted):
    """Dice with pips, whose colours give their roles."""

    pool: Pool | None  # none if any number will do
    roles: tuple[Role, ...]
    colours: Mapping[Role, str]

    @property
    def dice(self) -> tuple[Sort, ...]:
        return tuple(self.pool.roles) if self.pool else ()

    @property
    def sorts(self) -> tuple[Sort, ...]:
        return self.roles

    @property
    def kinds(self) -> frozenset[Kind]:
        return PIPS_ONLY

    def face_of(self, die: SeenDie) -> Face:
        return Face(Role(die.colour), die.value) if die.kind is Kind.PIPS else by_kind(die)

    def strays(self, dice: Sequence[Face]) -> list[Face]:
        return [die for die in dice if isinstance(die.sort, Kind)]

    def mismatch(self, dice: Sequence[Face]) -> str:
        if strays := self.strays(dice):
            return take_out(strays)
        seen = Pool(*(sum(die.sort is role for die in dice) for role in Role))
        if self.pool is None:
            stray = [self.colours[role] for role in Role if seen[role] and role not in self.roles]
            return f"Take out the {' and '.join(stray)} dice." if stray else ""
        if seen == self.pool:
            return ""
        if seen.size == self.pool.size:
            return f"{self._in_words(self.pool)} expected; {self._in_words(seen)} seen."
        counts = f"{self.pool.size} expected, {seen.size} seen."
        return (
            counts
            + self._beyond(self.pool, seen, "Missing")
            + self._beyond(seen, self.pool, "Extra")
        )

    def reminder(self, dice: Sequence[Face]) -> str:
        if strays := self.strays(dice):
            return take_out(strays)
        held = Pool(*(sum(die.sort is role for die in dice) for role in Role))
        return "" if self.pool in (None, held) else f"The pool is {self.pool}; these are {held}."

    def _in_words(self, pool: Pool) -> str:
        return pool_in_words(pool, self.colours)

    def _beyond(self, pool: Pool, other: Pool, label: str) -> str:
        more = Counter(pool.roles) - Counter(other.roles)
        return f" {label}: {self._in_words(Pool(*(more[role] for role in Role)))}." if more else ""


@dataclass(frozen=True)
class ByShape(Wanted):
    """Dice that are told apart by their sides, in any colour."""

    overlooked: ClassVar[frozenset[Problem]] = frozenset({Problem.COLOUR, Problem.COLOURED_LIGHT})

    pile: Pile = ()  # empty if any dice will do

    @property
    def dice(self) -> tuple[Sort, ...]:
        return tuple(face.sort for face in polyhedra(self.pile))

    @property
    def sorts(self) -> tuple[Sort, ...]:
        return tuple(dict.fromkeys(face.sort for face in polyhedra(self.pile or SIDES)))

    @property
    def kinds(self) -> frozenset[Kind]:
        return kinds_in(self.pile or SIDES)

    def face_of(self, die: SeenDie) -> Face:
        return by_kind(die)

    def strays(self, dice: Sequence[Face]) -> list[Face]:
        return [die for die in dice if die.sort in _IN_NO_PILE]

    def mismatch(self, dice: Sequence[Face]) -> str:
        if strays := self.strays(dice):
            return take_out(strays)
        seen = as_pile(dice)
        if self.pile in ((), seen):
            return ""
        return f"{spell_pile(self.pile)} expected; {spell_pile(seen)} seen."
