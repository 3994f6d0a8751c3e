"""The short way to a trust roll: whom they ask, who asks, and the dice."""

from functools import partial

from kiosk.core import acts
from kiosk.core.viewer import PageOf
from kiosk.games.samsara.karma_rolls import call_for
from kiosk.games.samsara.viewer import SamsaraViewer
from kiosk.ui.faces import faces
from kiosk.ui.view import Act, Choice, View
from kiosk.ui.widgets import listing
from rules.campaign import DIRECTOR
from rules.ids import Id
from rules.samsara.karma_calls import Purpose


def for_director(viewer: SamsaraViewer, page: PageOf, *args: object) -> Act:
    return acts.opens_secretly(viewer, DIRECTOR, page, *args)


def ask_a_favour(viewer: SamsaraViewer) -> View:
    known = (
        Choice(each.name, for_director(viewer, _who_asks, Id(each.id)), detail=each.group or "")
        for each in viewer.network.contacts
    )
    stranger = Choice("Someone new", for_director(viewer, _who_asks_a_stranger))
    return listing("favour", "Whom do they ask?", [stranger, *known])


def _asking(title: str, choices: list[Choice]) -> View:
    return listing("favour-asker", title, choices, "" if choices else "Nobody has joined yet.")


def _who_asks(viewer: SamsaraViewer, which: Id) -> View:
    contact = viewer.network.contact(which).name

    def asker(seat: int, name: str) -> Choice:
        pool = viewer.network.pool(seat, contact)
        if not pool.size:
            return Choice(
                name, detail="no dice", note="Add Trust or Paranoia on the map.", seat=seat
            )
        roll = partial(call_for, viewer, Purpose.FAVOUR, secret=True, seat=seat, contact=which)
        return Choice(name, roll, faces(pool), verb="Roll", seat=seat)

    choices = [asker(each.seat, each.name) for each in viewer.public.players]
    return _asking(f"Who asks {contact}?", choices)


def _who_asks_a_stranger(viewer: SamsaraViewer) -> View:
    roll = partial(call_for, viewer, Purpose.STRANGER, secret=True)
    choices = [
        Choice(each.name, partial(roll, seat=each.seat), verb="Roll", seat=each.seat)
        for each in viewer.public.players
    ]
    return _asking("Who asks?", choices)
