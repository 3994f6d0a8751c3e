"""The Director's page for answering what players' phones have asked, in any order."""

from functools import partial
from typing import Any

from kiosk.core import acts
from kiosk.core.requests import Request
from kiosk.core.viewer import Viewer
from kiosk.ui.view import Choice, View
from rules.refusal import require


class Inbox(View):
    """A view in which each row is a request, and has the next two choices as its answers."""


def approvals_choice(viewer: Viewer[Any]) -> Choice | None:
    waiting = len(viewer.campaign.requests.waiting)
    opens = acts.guarded(viewer, acts.opens(viewer, approvals))
    return Choice("Approvals", opens, detail=f"{waiting} waiting") if waiting else None


def _answers(viewer: Viewer[Any], request: Request) -> tuple[Choice, Choice]:
    requests = viewer.campaign.requests

    def decline() -> None:
        requests.decline(request)
        viewer.notify(f"Declined: “{request.asked}”")

    return (
        Choice("Approve", partial(requests.approve, request, viewer.announce)),
        Choice("Decline", decline),
    )


def approvals(viewer: Viewer[Any], place: int = 0) -> View:
    """A phone lists every request. The kiosk shows one at a time, from the oldest."""
    requests = viewer.campaign.requests
    waiting = requests.waiting
    require(waiting, "Nothing is waiting.")
    if not viewer.at_kiosk:
        rows = (
            Choice(viewer.seats[each.seat], note=requests.in_words(each), seat=each.seat)
            for each in waiting
        )
        answers = (answer for each in waiting for answer in _answers(viewer, each))
        return Inbox("approve", "Approvals", rows=tuple(rows), choices=tuple(answers))

    def show_next() -> None:
        viewer.navigator.close()
        acts.opens(viewer, approvals, place + 1)()

    place %= len(waiting)
    shown, several = waiting[place], len(waiting) > 1
    skip = [Choice("The next request", show_next, verb="Show")] if several else []
    return View(
        "approve",
        f"Approvals: {place + 1} of {len(waiting)}" if several else "Approvals",
        f"{viewer.seats[shown.seat]} asks",
        requests.in_words(shown),
        choices=(*_answers(viewer, shown), *skip),
        seat=shown.seat,
    )
