"""The pages for turning the phones on, linking a seat, and approving what a phone asks."""

from functools import partial
from typing import Any

from kiosk.core.requests import Request
from kiosk.core.viewer import Session
from kiosk.ui.view import Choice, View
from kiosk.ui.widgets import listing
from rules.campaign import DIRECTOR
from rules.refusal import require


def _qr_code(url: str) -> tuple[bytes, ...]:
    import segno

    return tuple(map(bytes, segno.make_qr(url).matrix_iter(border=3)))


def phones_menu(session: Session[Any]) -> View:
    phones = session.host.phones
    if not phones.serving:
        prompt = "Phones on this network can show each seat its own dice. They need no internet."
        turn_on = Choice("Turn on", session.guarded(partial(phones.switch, True)))
        return listing("phones-off", "Phones", [turn_on], prompt)
    seats = (
        Choice(name, session.opens(seat_link, seat), detail="linked" * (seat in phones.linked))
        for seat, name in session.seats.items()
    )
    choices = [
        *seats,
        Choice("The table view", session.opens(table_link), detail="for a TV or tablet"),
        Choice("Turn off", session.guarded(partial(phones.switch, False))),
    ]
    return listing("phones", "Phones", choices)


def table_link(session: Session[Any]) -> View:
    url = f"{session.host.phones.url}/table"
    prompt = f"It holds public facts only. Open {url.removeprefix('http://').replace('/', ' /')}"
    return View("table-link", "The table view", "For everyone", prompt, qr_code=_qr_code(url))


def seat_link(session: Session[Any], seat: int) -> View:
    phones = session.host.phones
    require(seat in session.seats, "Nobody has that seat.")
    name, linked = session.seats[seat], seat in phones.linked

    def link() -> None:
        prompt = f"Join the kiosk's Wi-Fi, then scan this with {name}'s phone alone."
        view = View("link", "Your link", "Scan it", prompt, qr_code=_qr_code(phones.link(seat)))
        session.navigator.close()
        session.open_secretly(seat, lambda: view)

    def revoke() -> None:
        phones.revoke(seat)
        session.navigator.close()
        session.notify(f"{name}'s link no longer works.")

    # A link shows all that Peek would, and for good.
    choices = [
        Choice("Make a new link" if linked else "Make a link", session.guarded(link)),
        Choice("Revoke the link", session.guarded(revoke)) if linked else None,
    ]
    opens = "every secret of the Director's" if seat == DIRECTOR else "this seat alone"
    prompt = f"A link opens {opens}." + " A new one ends the old one." * linked
    return listing("seat-link", f"{name}'s phone", choices, prompt)


def requests_choice(session: Session[Any]) -> Choice | None:
    waiting = len(session.host.phones.requests.waiting)
    opens = session.guarded(session.opens(requests_page))
    return Choice("Approvals", opens, detail=f"{waiting} waiting") if waiting else None


def requests_page(session: Session[Any]) -> View:
    """The oldest first."""
    phones = session.host.phones
    require(phones.requests.waiting, "Nothing is waiting.")
    first = phones.requests.waiting[0]

    def settle(request: Request, approved: bool) -> None:
        if approved:
            session.announce(request.action)
        if request in phones.requests.waiting:
            phones.requests.waiting.remove(request)
        phones.notify(request.seat, f"{'Approved' if approved else 'Declined'}: “{request.asked}”")

    return View(
        "approve",
        "Approvals",
        f"{session.seats[first.seat]} asks",
        first.in_words(session.table),
        choices=(
            Choice("Approve", partial(settle, first, True)),
            Choice("Decline", partial(settle, first, False)),
        ),
    )
