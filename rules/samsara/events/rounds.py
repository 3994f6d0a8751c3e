"""What happens in a round. No event shows a die before the reveal."""

from rules.dice import Dice, spell
from rules.events import DiceEvent, Event, Part, SecretEvent, ShownRoll, Weight, karma_dice
from rules.samsara.bids import BidKind
from rules.samsara.reveal import who_narrates
from rules.samsara.table import Mark, source_of


class HandRolled(Event):
    """The kiosk has a seat's hand."""

    seat: int
    name: str
    wording = "{name} rolls."
    part = Part.PENDING


class RollPassed(Event):
    """Dice that were read for one seat turn out to be another's."""

    name: str
    owner: str
    wording = "The dice that were read for {name} are {owner}'s."
    part = Part.PENDING


class BidLocked(Event):
    """A seat has chosen its bid."""

    seat: int
    name: str
    wording = "{name} locks a bid."


class BidReopened(Event):
    """A seat takes its bid back."""

    seat: int
    name: str
    wording = "{name} reopens their bid."


class BidPeekedAt(Event):
    """Someone at the kiosk has seen a hand after its bid was locked."""

    seat: int
    name: str

    wording = "Someone peeks at {name}'s locked hand."


class SatOut(Event):
    """A seat leaves this round, or comes back into it."""

    seat: int
    name: str
    out: bool

    def words(self) -> str:
        return f"{self.name} {'sits out' if self.out else 'joins'} this round."


class SidesSet(Event):
    """The conflict is among the players, or with the Director."""

    between_players: bool

    def words(self) -> str:
        sides = "between the players" if self.between_players else "with the Director"
        return f"This conflict is {sides}."


class BidShown(DiceEvent):
    """One seat's bid, at the reveal. The Director's has no kind."""

    seat: int
    name: str
    dice: Dice
    kind: BidKind | None
    forced: bool
    marks: tuple[Mark, ...]

    def words(self) -> str:
        notes = [str(self.shown().total), self.kind, "forced" if self.forced else None, *self.marks]
        return f"{self.name} bids {spell(self.dice)}: {', '.join(filter(None, notes))}."

    def shown(self) -> ShownRoll:
        return ShownRoll(self.name, self.seat, karma_dice(self.dice), source_of(self.marks))


class BidAtTheTable(Event):
    """These seats show their bids to each other, and not to the kiosk."""

    names: tuple[str, ...]

    def words(self) -> str:
        return f"At the table: {', '.join(self.names)}."


class NarrationWon(Event):
    """Who narrates, with the winning total and a lone narrator's kind where those are known."""

    names: tuple[str, ...]
    total: int | None = None
    kind: BidKind | None = None
    part = Part.IN_ROUND

    def words(self) -> str:
        return f"{who_narrates(self.names)}."

    def retold(self) -> str:
        bid = ", ".join(str(each) for each in (self.total, self.kind) if each)
        return f"{who_narrates(self.names)} ({bid})." if bid else self.words()

    def topic(self) -> object:
        return "narration"


class Pushed(Event):
    """A spare die is pushed. The Director's may be aimed at a player."""

    seat: int
    name: str
    value: int
    target: str | None = None

    def words(self) -> str:
        aimed = f" at {self.target}" if self.target else ""
        return f"{self.name} pushes {self.value}{aimed}."


class Countered(Event):
    """A push is answered with a higher die."""

    seat: int
    name: str
    value: int
    wording = "{name} counters with {value}."


class Passed(Event):
    """A seat will not counter the last die."""

    seat: int
    name: str
    wording = "{name} passes."


class PushSettled(Event):
    """A push ends with nobody hurt."""

    stands: bool

    def words(self) -> str:
        return "The push stands." if self.stands else "The push is cancelled."


class AnsweredAtTheTable(Event):
    """Someone whose dice the kiosk does not hold has answered a push."""

    wording = "The push is answered at the table."


class ForcedAtTheTable(Event):
    """A player who bid at the table says whether their two highest dice were trouble."""

    name: str
    forced: bool

    def words(self) -> str:
        return f"{self.name}'s bid was {'forced' if self.forced else 'not forced'}."


class DamageTaken(Event):
    """A player takes a trouble die. Its value is unknown if it was pushed on the table."""

    seat: int
    name: str
    value: int | None
    part = Part.IN_ROUND

    def words(self) -> str:
        die = f"the {self.value}" if self.value else "a trouble die"
        return f"{self.name} takes {die} as damage."


class Succumbed(Event):
    """A player whose bid was forced is out of the scene."""

    seat: int
    name: str
    wording = "{name} succumbs and leaves the scene."
    part = Part.IN_ROUND
    weight = Weight.TURNING_POINT


class SpareKept(SecretEvent):
    """The dice that a seat neither bid nor pushed."""

    seat: int
    name: str
    dice: Dice
    part = Part.IN_ROUND

    def words(self) -> str:
        return f"{self.name} kept {spell(self.dice)}."
