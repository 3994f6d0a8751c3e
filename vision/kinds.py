"""The kinds of dice that can be read."""

from enum import IntEnum, StrEnum

# A die's size is the edge of the cube that fits the same ball. This is the ball's radius in sizes.
RADIUS = 0.866


class Kind(StrEnum):
    """A kind of die, by the name that commands give it. All but the first bear numerals."""

    PIPS = "pips"
    D4 = "d4"
    D6 = "d6"
    D8 = "d8"
    D10 = "d10"
    D12 = "d12"
    D20 = "d20"
    TENS = "tens"  # a d10 that bears 00 to 90

    @property
    def sides(self) -> int:
        return {Kind.PIPS: 6, Kind.TENS: 10}.get(self) or int(self[1:])

    @property
    def values(self) -> range:
        return range(0, 100, 10) if self is Kind.TENS else range(1, self.sides + 1)


PIPS_ONLY, ANY_KIND = frozenset({Kind.PIPS}), frozenset(Kind)


class Shape(IntEnum):
    """What the pose model tells apart."""

    NO_DIE = 0
    PIPS = 1
    D4 = 2
    LONG_D4 = 3  # a bar that is read on top, as a d6 is
    D6 = 4
    D8 = 5
    D10 = 6
    D12 = 7
    D20 = 8

    @property
    def kind(self) -> Kind:
        """The usual kind of this shape."""
        return Kind[self.name.removeprefix("LONG_")]

    @property
    def kinds(self) -> tuple[Kind, ...]:
        return (Kind.D10, Kind.TENS) if self is Shape.D10 else (self.kind,)
