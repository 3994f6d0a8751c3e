"""What happened, as data. English is made from an event only when it is shown."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, IntEnum, StrEnum, auto
from inspect import isabstract
from typing import ClassVar, dataclass_transform

from rules.dice import Dice, Role
from rules.polyhedra import Roll, Source


class Audience(StrEnum):
    """Who may see an event."""

    EVERYONE = "everyone"
    DIRECTOR = "director"  # and only when they ask for secrets


class Part(Enum):
    """The part that an event plays in the chronicle."""

    BOOKKEEPING = auto()  # left out
    LINE = auto()  # a line of its own
    ASIDE = auto()  # a line once play has begun, and left out while the table is being set up
    OPENS_SCENE = auto()  # or a contest, or a conflict
    CLOSES_SCENE = auto()
    SETS_SCENE = auto()  # a line that, between scenes, waits for the next
    HEADS_SCENE = auto()  # it waits likewise, and during a scene it replaces that scene's head
    ENDS_SCENE = auto()  # a line that belongs to the scene that has closed
    IN_ROUND = auto()  # a sentence in the round's one line
    PENDING = auto()  # in that line only while the round has nothing else to tell
    ENDS_ROUND = auto()
    VOIDS_ROUND = auto()  # the round's line is dropped


class Weight(IntEnum):
    """How much an event matters to a recap."""

    DETAIL = auto()
    USUAL = auto()
    TURNING_POINT = auto()


@dataclass_transform(frozen_default=True)
class Event(ABC):  # noqa: B024
    """Something that an action brought about. Each subclass becomes a frozen dataclass.

    A subclass lists its fields and sets `wording`, or overrides `words`. Journals store its
    class name and fields, so a released one is never renamed, and a new field has a default.
    """

    wording: ClassVar[str] = ""  # a format string over the fields
    part: ClassVar[Part] = Part.BOOKKEEPING
    weight: ClassVar[Weight] = Weight.USUAL

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True)(cls)

    @property
    def audience(self) -> Audience:
        return Audience.EVERYONE

    def words(self) -> str:
        """The line that the table is told. An event with no words is not announced."""
        return self.wording.format_map(vars(self))

    def retold(self) -> str:
        """Its words in the chronicle."""
        return self.words()

    def heading(self) -> str:
        """The name of the scene that it opens, or of the round that it ends."""
        return ""

    def topic(self) -> object:
        """In the chronicle, it replaces an event of its type and topic since the last round."""
        return None


class SecretEvent(Event):
    """An event for the Director's record only."""

    @property
    def audience(self) -> Audience:
        return Audience.DIRECTOR


@dataclass(frozen=True)
class ShownDie:
    """One die of any game. Only a karma die has a role, which its colour shows."""

    sides: int
    value: int
    role: Role | None = None
    counts: bool = True  # unless it was dropped, or is no success
    tens: bool = False  # it bears 00 to 90, and is no part of a d100
    fate: bool = False
    colour: str = ""  # if that is sure
    tens_colour: str = ""  # of a d100's die of tens
    label: str = ""  # of its part of the roll
    subtracted: bool = False
    place: int | None = None  # in an order of the roll's dice that ignores their values

    @property
    def kind(self) -> str:
        return "tens" if self.tens else "fate" if self.fate else f"d{self.sides}"


@dataclass(frozen=True)
class ShownRoll:
    """A roll in the terms that all games share."""

    who: str
    seat: int | None  # none if it is nobody's in particular
    dice: tuple[ShownDie, ...]
    source: Source
    modifier: int = 0
    notation: str = ""  # of a roll that was chosen in dice notation
    label: str = ""  # what its owner calls it
    worked_total: int | None = None  # where the total is not simply the sum
    corrects: bool = False  # it takes the place of the roll before it
    again: bool = False  # so does this, since some of that roll's dice were thrown again
    outcome: str = ""  # the result as its game names it
    id: int = 0  # which it shares with any roll whose place it takes, if its game gives one

    @property
    def total(self) -> int:
        if self.worked_total is not None:
            return self.worked_total
        return sum(die.value for die in self.dice) + self.modifier


class DiceEvent(Event):
    """An event that shows dice to its audience."""

    @abstractmethod
    def shown(self) -> ShownRoll:
        """Who rolled, what the dice show, and how they were obtained."""


def karma_dice(dice: Dice) -> tuple[ShownDie, ...]:
    return tuple(ShownDie(6, die.value, die.role) for die in dice)


def polyhedral_dice(roll: Roll) -> tuple[ShownDie, ...]:
    return tuple(ShownDie(die.sides, die.value, colour=die.colour) for die in roll)


def worded(events: Iterable[Event], audience: Audience) -> tuple[str, ...]:
    lines = (event.words() for event in events if event.audience is audience)
    return tuple(line for line in lines if line)


def _descendants(base: type[Event]) -> Iterator[type[Event]]:
    for child in base.__subclasses__():
        yield child
        yield from _descendants(child)


def events_in(*packages: str) -> dict[str, type[Event]]:
    """The imported events of these packages or modules, by the names that journals store."""
    prefixes = tuple(f"{package}." for package in packages)
    found = (each for each in _descendants(Event) if f"{each.__module__}.".startswith(prefixes))
    return {each.__name__: each for each in found if not isabstract(each)}
