"""What happens to characters."""

from rules.campaign import DIRECTOR
from rules.dice import Pool, Role, count_dice
from rules.events import Event, Part, Weight
from rules.samsara.characters import Deed


def _ending(text: str) -> str:
    return f": {text}" if text else "."


class JoinedWithPool(Event):
    """A player takes a seat, with a pool chosen."""

    name: str
    pool: Pool
    wording = "{name} joins with {pool}."
    part = Part.ASIDE
    weight = Weight.TURNING_POINT


class SteppedAway(Event):
    """A player is out until further notice, or is back."""

    name: str
    away: bool

    def words(self) -> str:
        return f"{self.name} {'sits out' if self.away else 'is back'}."


class PoolSet(Event):
    """A player's pool or the Director's trouble count is set outright."""

    seat: int
    name: str
    pool: Pool

    def words(self) -> str:
        held = count_dice(self.pool.size, "trouble") if self.seat == DIRECTOR else self.pool
        return f"{self.name} now has {held}."


class ConceptSet(Event):
    """A character's concept is written, or cleared."""

    name: str
    concept: str

    def words(self) -> str:
        return f"{self.name}'s concept: {self.concept or 'none'}"


class DieEarned(Event):
    """A deed in play earns a karma die."""

    name: str
    role: Role
    text: str
    part = Part.LINE
    weight = Weight.TURNING_POINT

    def words(self) -> str:
        return f"{self.name} earns a {self.role} die{_ending(self.text)}"


class DeedWritten(Event):
    """A deed's text, or what it explains, has changed. `deed` is how it now reads."""

    name: str
    index: int
    deed: Deed
    part = Part.ASIDE

    def words(self) -> str:
        line = f"{self.name} writes a {self.deed.role} deed{_ending(self.deed.text)}"
        if explained := self.deed.powers + self.deed.traits:
            return f"{line} (It explains {', '.join(explained)}.)"
        return line

    def topic(self) -> object:
        return self.deed.id or (self.name, self.index)  # format 2 gave a deed no id


class Atoned(Event):
    """A bad die becomes good."""

    name: str
    text: str
    part = Part.LINE
    weight = Weight.TURNING_POINT

    def words(self) -> str:
        return f"{self.name} atones for a misdeed{_ending(self.text)}"


class DamageRemoved(Event):
    """Some of a player's trouble dice leave play."""

    name: str
    count: int = 1
    part = Part.LINE
    weight = Weight.DETAIL

    def words(self) -> str:
        return f"{self.name} removes {self._amount} damage, with the Director's approval."

    def retold(self) -> str:
        return f"{self.name} recovers from {self._amount} damage."

    @property
    def _amount(self) -> object:
        return "one" if self.count == 1 else self.count


class DamageFound(Event):
    """A cup shows damage that the kiosk was not told of."""

    name: str
    count: int
    wording = "{name} took {count} damage."
    part = Part.LINE
