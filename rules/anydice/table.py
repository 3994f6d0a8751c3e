"""Who is at the table, the rolls that they have saved, and the rolls in hand."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum

from rules.campaign import DIRECTOR, GAME_MASTER, require_named, require_seated, require_tidy
from rules.ids import GivesIds
from rules.notation.outcomes import Outcomes, outcome_of, require_fitting
from rules.notation.parsing import stored
from rules.notation.real_dice import Throw
from rules.notation.tally import Tally, tally, tally_of_any
from rules.notation.throws import Pick
from rules.polyhedra import Source
from rules.refusal import GoneError, require

ANYONE = "The table"  # who throws, until someone takes the dice
MOST_SAVED = 40  # for one seat
MOST_RECENT = 4


class SecretMode(StrEnum):
    """Where the game master is rolling in secret. In all but `OFF`, their phone's dice are."""

    OFF = "off"
    KIOSK = "kiosk"  # the tray's dice are secret too, and Peek shows them
    PHONE = "phone"  # the tray's dice are secret too, and only the phone shows them
    PHONE_ALONE = "phone alone"  # the tray has been opened to the table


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
    outcomes: Outcomes = ()


@dataclass(frozen=True)
class Roll:
    """A roll that is being made, or has been. With no notation, it is a throw of any dice."""

    seat: int | None
    label: str = ""
    notation: str = ""
    throws: tuple[Throw, ...] = ()
    source: Source = "camera"
    was_told: bool = False  # a total has been told, which a correction replaces
    id: int = 0  # secret rolls are numbered apart, so that no gap betrays one
    waits_for_tray: bool = True  # unless someone else has taken the dice since
    outcomes: Outcomes = ()
    picks: tuple[Pick, ...] = ()
    source_before_push: Source = "camera"  # which it has again if the push is called off

    @property
    def tally(self) -> Tally:
        if self.notation:
            return tally(stored(self.notation), self.throws, self.picks)
        return tally_of_any(self.throws, self.picks)

    @property
    def outcome(self) -> str:
        """Its result as the game names it, once it has its dice."""
        standing = self.tally
        if standing.wanted:
            return ""
        named = outcome_of(self.outcomes, standing)
        if self.notation and stored(self.notation).is_a_test:
            named = named or ("success" if standing.total else "failure")
        return ", ".join(dict.fromkeys(filter(None, (named, standing.remark))))

    @property
    def has_just_picked(self) -> bool:
        """Whether dice are to be thrown again, and none of them has been."""
        return any(pick.after == len(self.throws) for pick in self.picks)

    @property
    def is_being_pushed(self) -> bool:
        """Whether dice are to be thrown again, and the new total is still to come."""
        return bool(self.picks) and not self.was_told

    def without_push(self) -> "Roll":
        """As it stood before its last dice were picked."""
        *picks, last = self.picks
        source = self.source if self.has_just_picked else self.source_before_push
        throws = self.throws[: last.after]
        return replace(self, throws=throws, picks=tuple(picks), source=source, was_told=True)

    def before(self, throw: int) -> "Roll":
        """As it stood before that throw."""
        picks = tuple(pick for pick in self.picks if pick.after <= throw)
        return replace(self, throws=self.throws[:throw], picks=picks)


@dataclass(frozen=True)
class Table(GivesIds):
    """A campaign of Any dice. Only the game master sees what is called secret."""

    name: str = "Campaign"
    players: tuple[Player, ...] = ()
    saved: tuple[SavedRoll, ...] = ()
    recent: tuple[str, ...] = ()  # the notations of public rolls, latest first
    thrower: int | None = None  # whose throws at the kiosk these are
    roll: Roll | None = None  # the last public one to be called for or thrown
    secret_roll: Roll | None = None
    rolls_made: int = 0  # in public
    earlier_rolls: tuple[Roll, ...] = ()  # that still want dice, or are their roller's last
    secret_mode: SecretMode = SecretMode.OFF
    last_secret_id: int = 0

    @property
    def seats(self) -> dict[int, str]:
        return {DIRECTOR: GAME_MASTER} | {each.seat: each.name for each in self.players}

    def name_of(self, seat: int | None) -> str:
        if seat is None:
            return ANYONE
        require(seat in self.seats, "Nobody has that seat.")
        return self.seats[seat]

    def rolls(self, secret: bool = False) -> tuple[Roll, ...]:
        """Those that can still be thrown or corrected, with the latest last."""
        held = (self.secret_roll,) if secret else (*self.earlier_rolls, self.roll)
        return tuple(filter(None, held))

    def with_rolls(self, rolls: Iterable[Roll], secret: bool = False) -> "Table":
        earlier = list(rolls)
        latest = earlier.pop() if earlier else None
        if secret:
            return replace(self, secret_roll=latest)
        return replace(self, roll=latest, earlier_rolls=tuple(earlier))

    def roll_by_id(self, wanted: int, secret: bool = False) -> Roll:
        for each in self.rolls(secret):
            if each.id == wanted:
                return each
        raise GoneError("That roll is over.")

    def waiting(self, secret: bool = False) -> list[Roll]:
        """The rolls that want dice, in the order in which they were called for."""
        wanting = (each for each in self.rolls(secret) if each.tally.wanted)
        return sorted(wanting, key=lambda each: each.id)

    def settled(self, secret: bool = False) -> list[Roll]:
        return [each for each in self.rolls(secret) if not each.tally.wanted]

    @property
    def at_the_tray(self) -> Roll | None:
        """The public roll that the next throw at the kiosk is for."""
        return next((each for each in self.waiting() if each.waits_for_tray), None)

    def saved_by(self, seat: int) -> list[SavedRoll]:
        return [each for each in self.saved if each.seat == seat]

    def saved_as(self, seat: int, label: str) -> SavedRoll:
        for each in self.saved_by(seat):
            if each.label == label:
                return each
        raise GoneError("That roll is no longer saved.")

    def require_sound(self) -> None:
        require_tidy(self)
        require_seated([each.seat for each in self.players])
        require_named(list(self.seats.values()))
        require(not (self.rolls() or self.secret_roll), "An export holds no latest roll.")
        require(len(self.recent) <= MOST_RECENT, "There are too many recent rolls.")
        for seat in (self.thrower, *(each.seat for each in self.saved)):
            self.name_of(seat)
        for seat in self.seats:
            require_named([each.label for each in self.saved_by(seat)])
            require(len(self.saved_by(seat)) <= MOST_SAVED, "There are too many saved rolls.")
        for notation in self.recent:
            stored(notation)
        for each in self.saved:
            require_fitting(each.outcomes, stored(each.notation))


def seen_by(table: Table, seat: int | None) -> Table:
    """With no seat, what everyone may know."""
    return table if seat == DIRECTOR else replace(table, secret_roll=None, last_secret_id=0)
