"""Who is at the table, the rolls that they have saved, and the latest roll."""

from dataclasses import dataclass

from rules.campaign import DIRECTOR, GAME_MASTER, require_named, require_seated, require_tidy
from rules.notation.expression import parse
from rules.notation.throws import Tally, Throw, tally, tally_of_any
from rules.polyhedra import Source
from rules.refusal import RuleError, require

ANYONE = "The table"  # who throws, until someone takes the dice
MOST_SAVED = 40  # for one seat
MOST_RECENT = 4


@dataclass(frozen=True)
class Player:
    """A seated player, by their character's name."""

    seat: int
    name: str


@dataclass(frozen=True)
class SavedRoll:
    """A roll that one seat makes often."""

    seat: int
    label: str
    notation: str


@dataclass(frozen=True)
class Roll:
    """A roll that is being made, or has been. With no notation, it is a throw of any dice."""

    seat: int | None
    label: str = ""
    notation: str = ""
    throws: tuple[Throw, ...] = ()
    source: Source = "camera"
    was_told: bool = False  # a total has been told, which a correction replaces

    @property
    def tally(self) -> Tally:
        if self.notation:
            return tally(parse(self.notation), self.throws)
        return tally_of_any(self.throws[0])


@dataclass(frozen=True)
class Table:
    """A campaign of Any dice. Only `secret_roll` is hidden, and only the game master sees it."""

    name: str = "Campaign"
    players: tuple[Player, ...] = ()
    saved: tuple[SavedRoll, ...] = ()
    recent: tuple[str, ...] = ()  # the notations of public rolls, latest first
    thrower: int | None = None  # whose throws at the kiosk these are
    roll: Roll | None = None
    secret_roll: Roll | None = None
    rolls_made: int = 0  # in public

    @property
    def seats(self) -> dict[int, str]:
        return {DIRECTOR: GAME_MASTER} | {each.seat: each.name for each in self.players}

    def name_of(self, seat: int | None) -> str:
        if seat is None:
            return ANYONE
        require(seat in self.seats, "Nobody has that seat.")
        return self.seats[seat]

    def latest(self, secret: bool) -> Roll | None:
        return self.secret_roll if secret else self.roll

    def waiting(self, secret: bool = False) -> Roll | None:
        """The latest roll, if it still wants dice."""
        roll = self.latest(secret)
        return roll if roll and roll.tally.wanted else None

    def saved_by(self, seat: int) -> list[SavedRoll]:
        return [each for each in self.saved if each.seat == seat]

    def saved_as(self, seat: int, label: str) -> SavedRoll:
        for each in self.saved_by(seat):
            if each.label == label:
                return each
        raise RuleError("That roll is no longer saved.")

    def require_sound(self) -> None:
        require_tidy(self)
        require_seated([each.seat for each in self.players])
        require_named(list(self.seats.values()))
        require(self.roll is None and self.secret_roll is None, "An export holds no latest roll.")
        require(len(self.recent) <= MOST_RECENT, "There are too many recent rolls.")
        for seat in (self.thrower, *(each.seat for each in self.saved)):
            self.name_of(seat)
        for seat in self.seats:
            require_named([each.label for each in self.saved_by(seat)])
            require(len(self.saved_by(seat)) <= MOST_SAVED, "There are too many saved rolls.")
        for notation in (*self.recent, *(each.notation for each in self.saved)):
            parse(notation)
