"""A call for a place's dice or for a trust roll, which stays open until it is answered."""

from dataclasses import dataclass
from enum import StrEnum

from rules.ids import Id


class Purpose(StrEnum):
    """What the dice are for."""

    PLACE = "place"
    NEW_PLACE = "new place"  # which its roll puts on the map
    TRUST = "trust"
    FAVOUR = "favour"  # a trust roll that was asked for in play, and not from the map
    STRANGER = "stranger"  # a favour that puts a new contact on the map


@dataclass(frozen=True)
class KarmaCall:
    """The kiosk may have one open, and the Director's phone another."""

    id: int
    by_phone: bool
    purpose: Purpose
    secret: bool
    place: Id | None = None  # none for a quick roll
    seat: int | None = None  # who asks the favour
    contact: Id | None = None  # and of whom
