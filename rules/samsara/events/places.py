"""What happens to places."""

from abc import abstractmethod

from rules.dice import Dice, Pool, spell
from rules.events import DiceEvent, Event, Part, ShownRoll, Weight, karma_dice
from rules.polyhedra import Source
from rules.samsara.bids import BidKind


def dice_and_source(dice: Dice, source: Source) -> str:
    return spell(dice) if source == "camera" else f"{spell(dice)}, {source}"


class PlaceChanged(Event):
    """A change to a place, which is told with the pool that the place then has."""

    place: str
    pool: Pool
    part = Part.LINE

    @abstractmethod
    def change(self) -> str:
        """The words that follow the place's name."""

    def words(self) -> str:
        return f"{self.place} {self.change()} ({self.pool.good} good, {self.pool.bad} bad)."


class PlaceAdded(PlaceChanged):
    """There is a new place."""

    part = Part.ASIDE

    def change(self) -> str:
        return "is on the map"


class PlaceRenamed(PlaceChanged):
    """A place has a new name."""

    old: str
    part = Part.ASIDE

    def change(self) -> str:
        return f"is the new name of {self.old}"


class PlacePoolSet(PlaceChanged):
    """A place's dice are set outright."""

    part = Part.ASIDE

    def change(self) -> str:
        return "has a new pool"

    def topic(self) -> object:
        return self.place


class PlaceHelped(PlaceChanged):
    """A place gains a good die."""

    def change(self) -> str:
        return "is helped"


class ChaosCaused(PlaceChanged):
    """A place gains a bad die."""

    def change(self) -> str:
        return "suffers chaos"


class ProblemAdded(PlaceChanged):
    """A place gains a problem, and a bad die with it."""

    problem: str

    def change(self) -> str:
        return f"has a problem: {self.problem}"


class ProblemSolved(PlaceChanged):
    """A problem's bad die becomes good."""

    problem: str

    def change(self) -> str:
        return f"is rid of {self.problem}"


class ProblemRenamed(PlaceChanged):
    """A problem is put in other words."""

    problem: str
    part = Part.ASIDE

    def change(self) -> str:
        return f"has a problem renamed: {self.problem}"


class ProblemRemoved(PlaceChanged):
    """A problem goes unsolved, and its bad die with it."""

    problem: str
    part = Part.ASIDE

    def change(self) -> str:
        return f"no longer lists {self.problem}"


class ConditionsListed(PlaceChanged):
    """The conditions that a place's roll may bring have changed."""

    part = Part.BOOKKEEPING

    def change(self) -> str:
        return "has new lists of conditions"


class PlaceRemoved(Event):
    """A place is off the map."""

    place: str
    wording = "{place} is removed."
    part = Part.ASIDE


class PlaceRolled(DiceEvent):
    """A place's karma is rolled. A quick roll has no place."""

    place: str | None
    dice: Dice
    result: BidKind
    source: Source
    part = Part.LINE
    weight = Weight.DETAIL

    def words(self) -> str:
        rolled = dice_and_source(self.dice, self.source)
        return f"{self.place or 'A place'} rolls {self.result} ({rolled})."

    def retold(self) -> str:
        return f"{self.place or 'A place'} rolls {self.result}."

    def shown(self) -> ShownRoll:
        return ShownRoll(self.place or "A place", None, karma_dice(self.dice), self.source)


class ConditionPicked(Event):
    """The Director says what the party finds at a place."""

    place: str
    condition: str
    wording = "At {place}: {condition}"
    part = Part.LINE
