"""A call for dice. It follows from the campaign alone, so it outlasts a menu and a restart."""

from dataclasses import dataclass

from kiosk.rolls.wanted import Wanted


def call_id(*parts: object) -> str:
    """From whatever tells this call from every earlier one. A photo sends it back in its URL."""
    return "-".join(map(str, parts))


@dataclass(frozen=True, kw_only=True)
class Call:
    """Who is to throw which dice, and who may see them."""

    id: str
    who: str
    wanted: Wanted
    secret_to: int | None  # the one seat that may see the dice. Only None makes them public.
    roller: int | None = None  # whose phone may give a public roll, besides the Director's
    standing: bool = False  # it stays open, and each throw is a roll of its own
