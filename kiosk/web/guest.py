"""One seat's phone: the page that it shows, and what a tap on it does."""

import secrets
from functools import partial
from typing import Any

from kiosk.core import acts
from kiosk.core.viewer import Viewer
from kiosk.pages.approvals import approvals
from kiosk.signals import Button
from kiosk.ui.view import Act, Entry, View
from kiosk.web import markup
from kiosk.web.messages import Answer, PhoneTap


class Guest:
    """Renders a phone's viewer as HTML, and turns taps back into its acts."""

    def __init__(self, viewer: Viewer[Any], seat: int) -> None:
        self.viewer, self.seat = viewer, seat
        self._shown: object = None
        self._edition = self._page = ""

    def message(self, board: str) -> bytes:
        self._refresh()
        viewer = self.viewer
        return markup.message(
            edition=self._edition,
            page=self._page,
            notice=viewer.notice.text,
            header=markup.header(
                viewer.seats[self.seat],
                {target: label for target, (label, _) in self._tabs().items()},
                viewer.navigator.at_home,
            ),
            board=board,
            director=not viewer.is_players_phone,
        )

    def tap(self, tap: PhoneTap) -> Answer:
        """Each edition of a page takes one tap, so a late or doubled one does nothing."""
        viewer, view = self.viewer, self._refresh()
        if tab := self._tabs().get(str(tap.target)):
            viewer.navigator.go_home()
            act: Act | None = tab[1]
        else:
            act = self._act(view, tap) if tap.edition == self._edition else None
        if act is None:
            return Answer.STALE
        self._shown = None
        viewer.notify("")
        with viewer.refusals_shown():
            viewer.navigator.run(act)
        return Answer.TAKEN

    def _tabs(self) -> dict[str, tuple[str, Act]]:
        viewer, pages = self.viewer, self.viewer.pages
        tabs: dict[str, tuple[str, Act]] = {"now": ("Now", viewer.navigator.go_home)}
        if viewer.is_players_phone:
            return tabs | {"sheet": ("Sheet", acts.opens(viewer, pages.sheet, self.seat))}
        if waiting := len(viewer.campaign.requests.waiting):
            tabs["approvals"] = f"Approve ({waiting})", acts.opens(viewer, approvals)
        return tabs | {"menu": ("Menu", acts.opens(viewer, pages.menu))}

    def _keys(self, view: View) -> dict[Button, tuple[str, Act]]:
        keys = self.viewer.navigator.keys(view)
        offered = (each for each in keys if each is Button.BACK or each in view.keys)
        return {each: (keys[each].label, keys[each].act) for each in offered}

    def _act(self, view: View, tap: PhoneTap) -> Act | None:
        if isinstance(tap.target, int):
            return view.choices[tap.target].act if tap.target < len(view.choices) else None
        if tap.target == "entry":
            return (
                partial(view.widget.on_entered, tap.text)
                if isinstance(view.widget, Entry)
                else None
            )
        return next((act for key, (_, act) in self._keys(view).items() if key == tap.target), None)

    def _refresh(self) -> View:
        view = self.viewer.navigator.view()[0]
        labels = {button: label for button, (label, _) in self._keys(view).items()}
        if (shown := (view, labels, self.viewer.kiosk.colours)) != self._shown:
            self._shown, self._edition = shown, secrets.token_hex(6)
            self._page = markup.page(*shown)
        return view
