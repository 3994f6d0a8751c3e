"""The Director's page for answering what players' phones have asked."""

from functools import partial
from typing import Any

from kiosk.core import acts
from kiosk.core.requests import Request
from kiosk.core.viewer import Viewer
from kiosk.ui.view import Choice, View
from rules.refusal import require


def approvals_choice(viewer: Viewer[Any]) -> Choice | None:
    waiting = len(viewer.campaign.requests.waiting)
    opens = acts.guarded(viewer, acts.opens(viewer, approvals))
    return Choice("Approvals", opens, detail=f"{waiting} waiting") if waiting else None


def approvals(viewer: Viewer[Any]) -> View:
    """The oldest first."""
    requests = viewer.campaign.requests
    require(requests.waiting, "Nothing is waiting.")
    first = requests.waiting[0]

    def settle(request: Request, approved: bool) -> None:
        if approved:
            viewer.announce(request.action)
        requests.close(request, approved)

    return View(
        "approve",
        "Approvals",
        f"{viewer.seats[first.seat]} asks",
        first.in_words(viewer.table),
        choices=(
            Choice("Approve", partial(settle, first, True)),
            Choice("Decline", partial(settle, first, False)),
        ),
    )
