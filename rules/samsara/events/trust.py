"""What happens on the Director's map. All of it is secret but a roll made in the open."""

from rules.dice import Dice, Role, count_dice
from rules.events import Audience, DiceEvent, Part, SecretEvent, ShownRoll, karma_dice
from rules.polyhedra import Source
from rules.samsara.bids import BidKind
from rules.samsara.events.places import dice_and_source
from rules.samsara.place_and_trust_rolls import TRUST_RESULTS


class ContactAdded(SecretEvent):
    """There is a new contact or group."""

    contact: str
    wording = "{contact} is mapped."


class ContactRenamed(SecretEvent):
    """A contact or group has a new name."""

    old: str
    contact: str
    wording = "{old} is now called {contact}."
    part = Part.ASIDE


class ContactRemoved(SecretEvent):
    """A contact goes, with its links and its Trust."""

    contact: str
    wording = "{contact} is off the map."


class GroupSet(SecretEvent):
    """A contact joins a group, or leaves it."""

    contact: str
    group: str | None

    def words(self) -> str:
        return f"{self.contact} belongs to {self.group or 'no group'}."


class LinkSet(SecretEvent):
    """Two contacts are linked or, with no rating, unlinked."""

    one: str
    other: str
    rating: int | None

    def words(self) -> str:
        link = "no longer linked" if self.rating is None else f"linked at {self.rating}"
        return f"{self.one} and {self.other} are {link}."


class TrustChanged(SecretEvent):
    """A player gains or loses Trust. `trust` is what they now have."""

    name: str
    contact: str
    trust: int
    wording = "{name} has {trust} Trust with {contact}."
    part = Part.ASIDE

    def topic(self) -> object:
        return self.name, self.contact


class ParanoiaChanged(SecretEvent):
    """Paranoia rises or falls, for one contact or, with none, for the whole map."""

    contact: str | None
    paranoia: int
    part = Part.ASIDE

    def words(self) -> str:
        return f"{self.contact or 'The map'} has {self.paranoia} Paranoia."

    def topic(self) -> object:
        return self.contact or "the map"


class TallyChosen(SecretEvent):
    """Paranoia is kept for the whole map, or for each contact."""

    one_tally: bool

    def words(self) -> str:
        return f"Paranoia is kept for {'the map' if self.one_tally else 'each contact'}."


class Introduced(SecretEvent):
    """A go-between lends a player Trust with a contact."""

    name: str
    go_between: str
    contact: str
    lent: int
    extorted: bool
    part = Part.LINE

    def words(self) -> str:
        how = ", under extortion" if self.extorted else ""
        lent = count_dice(self.lent, "Trust")
        return f"{self.go_between} introduces {self.name} to {self.contact} with {lent}{how}."


class TrustRolled(DiceEvent):
    """Trust is rolled against Paranoia. A quick roll has no seat, name or contact."""

    dice: Dice
    result: BidKind
    source: Source
    secret: bool
    seat: int | None = None
    name: str | None = None
    contact: str | None = None
    part = Part.LINE

    @property
    def audience(self) -> Audience:
        return Audience.DIRECTOR if self.secret else Audience.EVERYONE

    def words(self) -> str:
        return self._line(f" ({dice_and_source(self.dice, self.source)})")

    def retold(self) -> str:
        return self._line("")

    def shown(self) -> ShownRoll:
        return ShownRoll(self.name or "Trust roll", self.seat, karma_dice(self.dice), self.source)

    def _line(self, rolled: str) -> str:
        about = f" for {self.name} with {self.contact}" if self.contact else ""
        line = f"Trust roll{about}: {TRUST_RESULTS[self.result][0]}{rolled}."
        trust = sum(die.role is Role.GOOD for die in self.dice)
        if self.contact and self.result is BidKind.BAD and trust:
            return f"{line} {trust} Trust is lost."
        return line
