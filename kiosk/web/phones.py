"""Whether the pages are served, where, and which link opens which seat."""

from collections.abc import Container
from dataclasses import replace
from queue import SimpleQueue
from typing import TYPE_CHECKING, Any

from kiosk.core.viewer import Viewer
from kiosk.faults import FaultError
from kiosk.settings.address import Address, parse_address
from kiosk.storage.folder import DataFolder
from kiosk.storage.links import Links
from kiosk.web.guests import Guests
from kiosk.web.messages import Answer, PhoneTap

if TYPE_CHECKING:
    from kiosk.web.server import Server


class Phones:
    """The loop's side of the server, which never sees the game, only pages that are made here.

    The web framework loads only once the pages are served.
    """

    def __init__(self, folder: DataFolder, always_at: Address | None) -> None:
        """`always_at` serves the pages there, whatever the table last chose."""
        self._links, self._always_at = Links(folder.path / "phones.json"), always_at
        self._taps: SimpleQueue[PhoneTap] = SimpleQueue()
        self._server: Server | None = None
        self._address: Address | None = None

    def begin(self, kiosk_viewer: Viewer[Any]) -> None:
        """With each campaign."""
        self._viewer, self.guests = kiosk_viewer, Guests(kiosk_viewer)
        kiosk_viewer.campaign.follow(self._follow)
        self._follow()

    @property
    def serving(self) -> bool:
        return self._server is not None

    @property
    def url(self) -> str:
        return self._address.url if self._server and self._address else ""

    @property
    def linked(self) -> dict[int, str]:
        """The digest of each seat that has a phone."""
        return self._links.digests(self._viewer.campaign.number) if self._server else {}

    def start(self) -> None:
        if self._always_at or self._links.serving:
            try:
                self._serve()
            except FaultError as fault:
                self._viewer.notify(f"{fault}.")

    def switch(self, on: bool) -> None:
        if on:
            self._serve()
        else:
            self.close()
            self.guests.keep_only(())
        self._links.switch(on)

    def link(self, seat: int) -> str:
        self.guests.dismiss(seat)
        return f"{self.url}/#{self._links.issue(self._viewer.campaign.number, seat)}"

    def revoke(self, seat: int) -> None:
        self._keep_only(set(self.linked) - {seat})

    def take_tap(self) -> bool:
        """Takes the tap that has waited longest, and says whether there was one."""
        if self._taps.empty():
            return False
        tap = self._taps.get()
        if tap.answer.set_running_or_notify_cancel():
            seat = next((s for s, each in self.linked.items() if each == tap.digest), None)
            tap.answer.set_result(Answer.REVOKED if seat is None else self.guests.at(seat).tap(tap))
        return True

    def publish(self) -> None:
        if self._server:
            self._server.publish(self.guests.pages(self.linked))

    def close(self) -> None:
        if self._server:
            self._server.stop()
        self._server = None

    def _follow(self) -> None:
        """Whoever next takes an empty seat must not inherit its link."""
        with self._viewer.refusals_shown():
            self._keep_only(self._viewer.seats)

    def _keep_only(self, seats: Container[int]) -> None:
        self.guests.keep_only(seats)
        self._links.keep_only(self._viewer.campaign.number, seats)

    def _serve(self) -> None:
        from kiosk.web.server import Server

        kiosk = self._viewer.kiosk
        address = self._always_at or parse_address(kiosk.settings.phones.address)
        listener = address.listen()
        self._address = replace(address, port=listener.getsockname()[1])
        self._server = Server(listener, kiosk.folder, self._taps.put)
        self._server.start(self.guests.pages(self.linked))
