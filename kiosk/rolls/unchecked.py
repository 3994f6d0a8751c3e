"""Keeps each doubtful throw of a call until it is counted, discarded, or replaced with a word."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from kiosk.core.campaign import Campaign
from kiosk.core.uncounted import UncountedThrow
from kiosk.rolls.calls import Call
from kiosk.signals import Sighted
from vision.reading import remains_of

_MOST_KEPT = 8  # for one screen. Secret throws are counted apart, so that they displace no other.


@dataclass(frozen=True)
class Unchecked:
    """The throws for one call that one screen has still to check."""

    campaign: Campaign[Any]
    call: Call
    phone: int | None  # none for the kiosk

    @property
    def throws(self) -> list[UncountedThrow]:
        return [each for each in self._of_the_screen if each.call == self.call.id]

    def add(self, seen: Sighted) -> UncountedThrow:
        self.make_way_for(seen)
        alike = [each for each in self._of_the_screen if each.secret_to == self.call.secret_to]
        self._give_up(alike[: 1 - _MOST_KEPT])
        throw = UncountedThrow(
            self.phone, self.call.id, self.call.secret_to, seen, self.call.roller
        )
        self.campaign.uncounted.add(throw)
        return throw

    def make_way_for(self, seen: Sighted | None) -> None:
        """A throw replaces an earlier look at the same dice or, if one roll is wanted, any dice."""
        for throw in self.throws:
            before = throw.seen.sighting.reading
            if seen and (throw.seen is seen or remains_of(before, seen.sighting.reading)):
                self.campaign.uncounted.remove([throw])
            elif not self.call.standing:
                self._give_up([throw])

    @property
    def _of_the_screen(self) -> list[UncountedThrow]:
        return self.campaign.uncounted.of(self.phone)

    def _give_up(self, throws: Sequence[UncountedThrow]) -> None:
        if throws:
            campaign, seat = self.campaign, self.call.secret_to
            campaign.uncounted.remove(throws)
            campaign.notices[self.phone].show(
                "An earlier throw was never confirmed, so it does not count.",
                "" if seat is None else campaign.seats[seat],
            )
