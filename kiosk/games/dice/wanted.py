"""Asks the roll flow for dice of any kind, some of which may go by their colour."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from kiosk.rolls.wanted import ByShape
from kiosk.ui.faces import Face, Sort
from rules.notation.real_dice import VALUES_OF_KIND, Throw, ThrownDie, WantedDie, mismatch
from vision.kinds import Kind
from vision.reading import Problem, Reading, SeenDie


def as_throw(dice: Sequence[Face]) -> Throw:
    return tuple(ThrownDie(die.sort.value, die.number, die.colour) for die in dice)


def as_faces(throw: Sequence[ThrownDie]) -> tuple[Face, ...]:
    return tuple(Face(Kind(die.kind), die.value, colour=die.colour) for die in throw)


@dataclass(frozen=True)
class ByKind(ByShape):
    """The dice of one throw, which may hold only some of them. With none, any dice will do."""

    asked: tuple[WantedDie, ...] = ()

    @property
    def blanks(self) -> tuple[Face, ...]:
        return tuple(Face(Kind(die.kinds[0]), colour=die.colour) for die in self.asked)

    @property
    def dice(self) -> tuple[Sort, ...]:
        return tuple(blank.sort for blank in self.blanks)

    @property
    def sorts(self) -> tuple[Sort, ...]:
        kinds = [kind for die in self.asked for kind in die.kinds]
        return tuple(map(Kind, dict.fromkeys(kinds or VALUES_OF_KIND)))

    @property
    def kinds(self) -> frozenset[Kind]:
        kinds = frozenset(map(Kind, self.sorts))
        return kinds | {Kind.PIPS} if Kind.D6 in kinds else kinds

    @property
    def is_lone_polyhedron(self) -> bool:
        return len(self.asked) == 1 and not self.asked[0].goes_by_colour

    def face_of(self, die: SeenDie) -> Face:
        """A colour that decides is shown as it was read, even in doubt, so it can be confirmed."""
        face = super().face_of(die)
        return replace(face, colour=die.colour) if self._colours_of(face) else face

    def strays(self, dice: Sequence[Face]) -> list[Face]:
        return []

    def mismatch(self, dice: Sequence[Face]) -> str:
        return mismatch(self.asked, as_throw(dice)) if self.asked else ""

    def recoloured(self, die: Face) -> list[Face]:
        colours = self._colours_of(die)
        own = die.colour if die.colour in colours else ""
        return [replace(die, colour=colour) for colour in colours if colour != own]

    def has_unclear_colour(self, die: SeenDie) -> bool:
        """Whether its colour decides something, and cannot be trusted."""
        is_unclear = not die.colour_sure or die.doubt is Problem.COLOUR
        return is_unclear and bool(self._colours_of(super().face_of(die)))

    def is_in_doubt(self, die: SeenDie) -> bool:
        return super().is_in_doubt(die) or self.has_unclear_colour(die)

    def doubts(self, reading: Reading) -> list[Problem]:
        doubts = super().doubts(reading)
        if any(self._colours_of(face) for face in self.faces_in(reading)):
            doubts += {Problem.COLOURED_LIGHT} & set(reading.problems)
        return doubts + [Problem.COLOUR] * any(map(self.has_unclear_colour, reading.dice))

    def _colours_of(self, die: Face) -> list[str]:
        """Those that give a die of this kind its part. An empty one is any other colour."""
        deciding = (each for each in self.asked if each.goes_by_colour and die.sort in each.kinds)
        return sorted({colour for each in deciding for colour in (each.colour, *each.other_than)})
