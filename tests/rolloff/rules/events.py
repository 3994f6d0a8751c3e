"""What can happen in Roll-off."""

from rules.events import DiceEvent, Event, Part, ShownRoll, polyhedral_dice
from rules.polyhedra import Polyhedral, Source


class Rolled(DiceEvent):
    """One player's die. As a `DiceEvent`, it also goes to the feed and to Discord."""

    seat: int
    name: str
    die: Polyhedral
    source: Source
    wording = "{name} rolls {die.value}."
    part = Part.IN_ROUND

    def shown(self) -> ShownRoll:
        return ShownRoll(self.name, self.seat, polyhedral_dice((self.die,)), self.source)


class RoundWon(Event):
    """Who rolled highest. The earlier roll wins a tie."""

    name: str
    wording = "{name} wins the round."
    part = Part.ENDS_ROUND
