"""Who is in a contest, and in what order."""

from rules.contest.attributes import Sphere
from rules.contest.events.contests import in_a_list
from rules.events import Event, Part


class ContestBegun(Event):
    """Two sides meet, in a simple contest or a full one."""

    number: int
    actor: str
    opponent: str
    sphere: Sphere
    full: bool
    actors_allies: tuple[str, ...] = ()
    opponents_allies: tuple[str, ...] = ()
    part = Part.OPENS_SCENE

    def words(self) -> str:
        return f"{self.heading()} begins. {self.retold()}"

    def heading(self) -> str:
        return f"Contest {self.number}"

    def retold(self) -> str:
        one = in_a_list((self.actor, *self.actors_allies))
        other = in_a_list((self.opponent, *self.opponents_allies))
        return f"{one} against {other}: {'full' if self.full else 'simple'}, and {self.sphere}."


class ContestJoined(Event):
    """Someone enters a contest in progress, beside an ally or against everyone."""

    name: str
    ally: str | None
    part = Part.LINE

    def words(self) -> str:
        where = f"on {self.ally}'s side" if self.ally else "against everyone"
        return f"{self.name} joins the contest, {where}."


class TargetChosen(Event):
    """A contestant chooses whom to roll against."""

    name: str
    target: str
    wording = "{name} turns on {target}."


class TurnOrderSet(Event):
    """The game master sets the order of turns."""

    names: tuple[str, ...]

    def words(self) -> str:
        return f"The order of turns is {in_a_list(self.names)}."


class BroughtBack(Event):
    """The game master lets someone who was out play on."""

    name: str
    wording = "{name} is back in the contest."
    part = Part.LINE
