"""The phones at the open campaign, and the pages that they and the table view are sent."""

from collections.abc import Container, Mapping
from typing import TYPE_CHECKING, Any

from kiosk.core.viewer import Viewer
from kiosk.web.lending import TrayLender
from kiosk.web.messages import Published, SeatPage

if TYPE_CHECKING:
    from kiosk.web.guest import Guest

_LATELY = 6  # entries of the history on the table view


class Guests:
    """Makes a viewer for each seat's phone when it is first needed."""

    def __init__(self, kiosk_viewer: Viewer[Any]) -> None:
        self._kiosk_viewer, self._lender = kiosk_viewer, TrayLender(kiosk_viewer)
        self._by_seat: dict[int, Guest] = {}

    def at(self, seat: int) -> "Guest":
        from kiosk.web.guest import Guest  # the templates are slow to load

        if seat not in self._by_seat:
            like = self._kiosk_viewer
            self._by_seat[seat] = Guest(
                type(like)(like.kiosk, like.campaign, like.pages, seat), seat
            )
        return self._by_seat[seat]

    @property
    def choosing(self) -> bool:
        """Whether a phone has a page open that does not want the tray."""
        navigators = (each.viewer.navigator for each in self._by_seat.values())
        return any(not (each.at_home or each.public_view().catch) for each in navigators)

    def dismiss(self, seat: int) -> None:
        if guest := self._by_seat.pop(seat, None):
            guest.viewer.notify("")

    def keep_only(self, seats: Container[int]) -> None:
        self._kiosk_viewer.campaign.requests.keep_only(seats)
        for seat in [seat for seat in self._by_seat if seat not in seats]:
            self.dismiss(seat)

    def tick(self, now: float) -> bool:
        changed = [guest.viewer.tick(now) for guest in self._by_seat.values()]
        return any(changed)

    def lend_tray(self) -> None:
        self._lender.follow({seat: guest.viewer for seat, guest in self._by_seat.items()})

    def pages(self, linked: Mapping[int, str]) -> Published:
        from kiosk.web import markup

        viewer = self._kiosk_viewer
        entries = viewer.campaign.journal.history(last=_LATELY)
        told = [line for entry in entries if not entry.undone for line in entry.told]
        facts, lately = viewer.pages.board(viewer), told[::-1][:_LATELY]
        board = markup.board(viewer.table.name, facts, lately, viewer.kiosk.colours)
        pages = {
            digest: SeatPage(seat, self.at(seat).message(board)) for seat, digest in linked.items()
        }
        return Published(viewer.campaign.number, board, markup.message(board=board), pages)
