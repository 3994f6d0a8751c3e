"""The phones at the open campaign, and the messages that they are sent."""

from collections.abc import Container, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from kiosk.core.viewer import Viewer
from kiosk.signals import Lamp
from kiosk.web.lending import TrayLender, tray_call
from kiosk.web.messages import SeatPage

if TYPE_CHECKING:
    from kiosk.web.guest import Guest


class Guests:
    """Makes a viewer for each seat's phone when it is first needed."""

    def __init__(self, kiosk_viewer: Viewer[Any], shorthand: Mapping[str, str]) -> None:
        self._kiosk_viewer, self._lender = kiosk_viewer, TrayLender(kiosk_viewer)
        self._by_seat: dict[int, Guest] = {}
        self._shorthand = shorthand

    def at(self, seat: int) -> "Guest":
        from kiosk.web.guest import Guest  # the templates are slow to load

        if seat not in self._by_seat:
            like = self._kiosk_viewer
            viewer = type(like)(like.kiosk, like.campaign, like.pages, seat)
            self._by_seat[seat] = Guest(viewer, seat, self._shorthand, partial(self._awaits, seat))
        return self._by_seat[seat]

    def _awaits(self, seat: int) -> bool:
        viewer = self._kiosk_viewer
        if viewer.pages.awaits:
            return viewer.pages.awaits(viewer, seat)
        return viewer.navigator.home_view().lamps.get(seat) is Lamp.TURN

    def __contains__(self, guest: "Guest") -> bool:
        return self._by_seat.get(guest.seat) is guest

    @property
    def choosing(self) -> list[int]:
        """The seats whose phones have a page open that does not want the tray."""
        navigators = {seat: each.viewer.navigator for seat, each in self._by_seat.items()}
        opened = {seat: each for seat, each in navigators.items() if not each.at_home}
        return [seat for seat, each in opened.items() if not each.public_view().dice_prompt]

    def dismiss(self, seat: int) -> None:
        """Whichever phone next has the seat begins afresh, with no notice of the last one's."""
        self._by_seat.pop(seat, None)
        self._kiosk_viewer.campaign.notices[seat].show("")

    def keep_only(self, seats: Container[int]) -> None:
        for seat in [seat for seat in self._by_seat if seat not in seats]:
            self.dismiss(seat)

    def tick(self, now: float) -> bool:
        changed = [guest.viewer.notice.tick(now) for guest in self._by_seat.values()]
        return any(changed)

    def lend_tray(self) -> None:
        asking = {seat: each for seat, each in self._by_seat.items() if each.may_want_tray}
        self._lender.follow({seat: guest.viewer for seat, guest in asking.items()})
        for guest in asking.values():
            guest.may_want_tray = bool(tray_call(guest.viewer))

    def pages(self, linked: Mapping[int, str], board: str) -> dict[str, SeatPage]:
        return {
            digest: SeatPage(seat, self.at(seat).message(board, self._lender.in_words(seat)))
            for seat, digest in linked.items()
        }
