"""One seat's phone: the page that it shows, and what a tap on it does."""

import secrets
from functools import partial
from typing import Any

from kiosk.core.viewer import Session
from kiosk.signals import Button
from kiosk.ui.view import Act, View
from kiosk.web import markup
from kiosk.web.messages import Answer, PhoneTap
from kiosk.web.pages import requests_page


class Guest:
    def __init__(self, session: Session[Any], seat: int) -> None:
        self.session, self.seat = session, seat
        self._shown: object = None
        self._edition = self._page = ""

    @property
    def wants_dice(self) -> bool:
        navigator = self.session.navigator
        return not navigator.at_home and bool(navigator.public_view().catch)

    def message(self, board: str) -> bytes:
        self._refresh()
        session = self.session
        return markup.message(
            edition=self._edition,
            page=self._page,
            notice=session.notice.text,
            header=markup.header(
                session.seats[self.seat],
                {target: label for target, (label, _) in self._tabs().items()},
                session.navigator.at_home,
            ),
            board=board,
            director=not session.is_players_phone,
        )

    def tap(self, tap: PhoneTap) -> Answer:
        """Each edition of a page takes one tap, so a late or doubled one does nothing."""
        session, view = self.session, self._refresh()
        if tab := self._tabs().get(str(tap.target)):
            session.navigator.go_home()
            act: Act | None = tab[1]
        else:
            act = self._act(view, tap) if tap.edition == self._edition else None
        if act is None:
            return Answer.STALE
        self._shown = None
        session.notify("")
        with session.refusals_shown():
            act()
        return Answer.TAKEN

    def _tabs(self) -> dict[str, tuple[str, Act]]:
        session, pages = self.session, self.session.game.pages
        tabs: dict[str, tuple[str, Act]] = {"now": ("Now", session.navigator.go_home)}
        if session.is_players_phone:
            return tabs | {"sheet": ("Sheet", session.opens(pages.sheet, self.seat))}
        if waiting := len(session.host.phones.requests.waiting):
            tabs["approvals"] = f"Approve ({waiting})", session.opens(requests_page)
        return tabs | {"menu": ("Menu", session.opens(pages.menu))}

    def _keys(self, view: View) -> dict[Button, tuple[str, Act]]:
        keys = self.session.navigator.keys(view)
        offered = (each for each in keys if each is Button.BACK or each in view.keys)
        return {each: (keys[each].label, keys[each].act) for each in offered}

    def _act(self, view: View, tap: PhoneTap) -> Act | None:
        if isinstance(tap.target, int):
            return view.choices[tap.target].act if tap.target < len(view.choices) else None
        if tap.target == "entry":
            return view.on_entered and partial(view.on_entered, tap.text)
        return next((act for key, (_, act) in self._keys(view).items() if key == tap.target), None)

    def _refresh(self) -> View:
        view = self.session.navigator.view()[0]
        labels = {button: label for button, (label, _) in self._keys(view).items()}
        if (shown := (view, labels, self.session.colours)) != self._shown:
            self._shown, self._edition = shown, secrets.token_hex(6)
            self._page = markup.page(*shown)
        return view
