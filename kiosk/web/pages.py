"""The pages for turning the phones on and linking a seat."""

from functools import partial
from typing import Any

from kiosk.core import acts
from kiosk.core.viewer import Viewer
from kiosk.ui.figures import QrCode
from kiosk.ui.view import Choice, View
from kiosk.ui.widgets import listing
from kiosk.web.phones import Phones
from rules.campaign import DIRECTOR
from rules.refusal import require


def _qr_code(url: str) -> QrCode:
    import segno

    return QrCode(tuple(map(bytes, segno.make_qr(url).matrix_iter(border=3))))


def phones_entry(phones: Phones, viewer: Viewer[Any]) -> Choice:
    state = "on" if phones.serving else "off"
    return Choice("Phones", acts.opens(viewer, phones_menu, phones), detail=state)


def phones_menu(viewer: Viewer[Any], phones: Phones) -> View:
    if not phones.serving:
        prompt = "Phones on this network can show each seat its own dice. They need no internet."
        turn_on = Choice("Turn on", acts.guarded(viewer, partial(phones.switch, True)))
        return listing("phones-off", "Phones", [turn_on], prompt)
    seats = (
        Choice(
            name,
            acts.opens(viewer, seat_link, phones, seat),
            detail="linked" if seat in phones.linked else "",
        )
        for seat, name in viewer.seats.items()
    )
    choices = [
        *seats,
        Choice(
            "The table view", acts.opens(viewer, table_link, phones), detail="for a TV or tablet"
        ),
        Choice("Turn off", acts.guarded(viewer, partial(phones.switch, False))),
    ]
    return listing("phones", "Phones", choices)


def table_link(viewer: Viewer[Any], phones: Phones) -> View:
    url = f"{phones.url}/table"
    prompt = f"It holds public facts only. Open {url.removeprefix('http://').replace('/', ' /')}"
    return View("table-link", "The table view", "For everyone", prompt, picture=_qr_code(url))


def seat_link(viewer: Viewer[Any], phones: Phones, seat: int) -> View:
    require(seat in viewer.seats, "Nobody has that seat.")
    name, linked = viewer.seats[seat], seat in phones.linked

    def link() -> None:
        prompt = f"Join the kiosk's Wi-Fi, then scan this with {name}'s phone alone."
        view = View("link", "Your link", "Scan it", prompt, picture=_qr_code(phones.link(seat)))
        viewer.navigator.close()
        acts.open_secretly(viewer, seat, lambda: view)

    def revoke() -> None:
        phones.revoke(seat)
        viewer.navigator.close()
        viewer.notify(f"{name}'s link no longer works.")

    # A link shows all that Peek would, and for good.
    choices = [
        Choice("Make a new link" if linked else "Make a link", acts.guarded(viewer, link)),
        Choice("Revoke the link", acts.guarded(viewer, revoke)) if linked else None,
    ]
    scope = "every secret of the Director's" if seat == DIRECTOR else "this seat alone"
    prompt = f"A link opens {scope}."
    if linked:
        prompt += " A new one ends the old one."
    return listing("seat-link", f"{name}'s phone", choices, prompt)
