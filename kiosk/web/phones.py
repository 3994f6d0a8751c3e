"""The loop's side of the phones. The server never sees the game, only pages made here."""

from collections.abc import Container
from dataclasses import replace
from queue import SimpleQueue
from typing import TYPE_CHECKING, Any

from kiosk.core.requests import Request, Requests
from kiosk.faults import FaultError
from kiosk.settings.address import Address, parse_address
from kiosk.storage.links import Links
from kiosk.ui.view import Page
from kiosk.web.loan import lent_tray
from kiosk.web.messages import Answer, PhoneTap, Published, SeatPage
from rules.action import Action
from rules.campaign import DIRECTOR

if TYPE_CHECKING:
    from kiosk.app.host import Host
    from kiosk.web.guest import Guest
    from kiosk.web.server import Server

_LATELY = 6  # entries of the history on the table view


class Phones:
    """The web framework loads only once the pages are served."""

    def __init__(self, host: "Host") -> None:
        self._host, self._links = host, Links(host.folder.path / "phones.json")
        self._taps: SimpleQueue[PhoneTap] = SimpleQueue()
        self._server: Server | None = None
        self._address: Address | None = None
        self.begin()

    def begin(self) -> None:
        """With each campaign."""
        self.requests = Requests()
        self._guests: dict[int, Guest] = {}
        self._loan: tuple[Guest, Page] | None = None

    @property
    def serving(self) -> bool:
        return self._server is not None

    @property
    def url(self) -> str:
        return self._address.url if self._server and self._address else ""

    @property
    def linked(self) -> dict[int, str]:
        """The digest of each seat that has a phone."""
        return self._links.digests(self._host.campaign) if self._server else {}

    @property
    def choosing(self) -> bool:
        """Whether a phone has a page open that does not want the tray."""
        guests = self._guests.values()
        return any(not (each.session.navigator.at_home or each.wants_dice) for each in guests)

    def start(self) -> None:
        if self._host.devices.web or self._links.serving:
            try:
                self._serve()
            except FaultError as fault:
                self._host.session.notify(f"{fault}.")

    def switch(self, on: bool) -> None:
        if on:
            self._serve()
        else:
            self.close()
            self.begin()
        self._links.switch(on)

    def link(self, seat: int) -> str:
        self._guests.pop(seat, None)
        return f"{self.url}/#{self._links.issue(self._host.campaign, seat)}"

    def revoke(self, seat: int) -> None:
        self._keep_only(set(self.linked) - {seat})

    def follow(self) -> None:
        """Whoever next takes an empty seat must not inherit its link."""
        with self._host.session.refusals_shown():
            self._keep_only(self._host.session.seats)
        for request in list(self.requests.waiting):
            if request.basis != self._basis(request.seat, request.action):
                self.requests.waiting.remove(request)
                self.notify(request.seat, "Things have changed since you asked, so ask again.")

    def ask(self, seat: int, action: Action[Any]) -> None:
        kiosk = self._host.session
        asked = " ".join(action.apply(kiosk.table).told)
        self.requests.add(Request(seat, action, asked, self._basis(seat, action)))
        notice = f"{kiosk.seats[seat]} asks for approval."
        self.notify(seat, "Sent for approval.")
        self.notify(DIRECTOR, notice)
        kiosk.notify(f"{notice} It is in the menu.")

    def notify(self, seat: int, notice: str) -> None:
        if guest := self._guests.get(seat):
            guest.session.notify(notice)

    def tick(self, now: float) -> bool:
        """Taps are taken one by one, in the order in which they arrived."""
        taps = [self._taps.get() for _ in range(self._taps.qsize())]
        for tap in taps:
            if tap.answer.set_running_or_notify_cancel():
                seat = next((s for s, each in self.linked.items() if each == tap.digest), None)
                tap.answer.set_result(Answer.REVOKED if seat is None else self.guest(seat).tap(tap))
                self._host.offer_dice()
        expired = [guest.session.tick(now) for guest in self._guests.values()]
        return bool(taps) or any(expired)

    def lend_tray(self) -> None:
        """While a phone's page wants dice, the kiosk says so and catches them for it."""
        kiosk = self._host.session.navigator
        if self._loan:
            guest, page = self._loan
            if guest.wants_dice and guest in self._guests.values() and kiosk.is_showing(page):
                return
            self._loan = None
            if kiosk.is_showing(page):
                kiosk.close()
            elif guest.wants_dice:
                guest.session.navigator.go_home()
                guest.session.notify("The kiosk has taken the tray back.")
        if borrower := next((each for each in self._guests.values() if each.wants_dice), None):
            self._loan = borrower, lent_tray(borrower.session, borrower.seat)
            kiosk.open(self._loan[1])

    def publish(self) -> None:
        if self._server:
            self._server.publish(self.pages())

    def close(self) -> None:
        if self._server:
            self._server.stop()
        self._server = None

    def _basis(self, seat: int, action: Action[Any]) -> object:
        journal = self._host.journal
        return journal.game.approved[type(action)](journal.state, seat)

    def _keep_only(self, seats: Container[int]) -> None:
        self.requests.keep_only(seats)
        self._guests = {seat: guest for seat, guest in self._guests.items() if seat in seats}
        self._links.keep_only(self._host.campaign, seats)

    def guest(self, seat: int) -> "Guest":
        from kiosk.web.guest import Guest

        if seat not in self._guests:
            self._guests[seat] = Guest(self._host.game.session(self._host, seat), seat)
        return self._guests[seat]

    def pages(self) -> Published:
        from kiosk.web import markup

        session = self._host.session
        told = [
            line
            for entry in session.journal.history(last=_LATELY)
            if not entry.undone
            for line in entry.told
        ]
        view = session.game.pages.board(session)
        board = markup.board(session.table.name, view, told[::-1][:_LATELY], session.colours)
        pages = {
            digest: SeatPage(seat, self.guest(seat).message(board))
            for seat, digest in self.linked.items()
        }
        return Published(self._host.campaign, board, markup.message(board=board), pages)

    def _serve(self) -> None:
        from kiosk.web.server import Server

        host = self._host
        address = host.devices.web or parse_address(host.settings.phones.address)
        listener = address.listen()
        self._address = replace(address, port=listener.getsockname()[1])
        self._server = Server(listener, host.folder, self._taps.put)
        self._server.start(self.pages())
