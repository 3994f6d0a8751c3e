"""Recording karmaic events, and editing them."""

from dataclasses import replace
from functools import partial

from kiosk.core import acts
from kiosk.core.viewer import Viewer
from kiosk.ui.view import Choice, View
from kiosk.ui.widgets import listing, numbered
from rules.ids import Id, find
from rules.karmaic import actions
from rules.karmaic.gods import Reach
from rules.karmaic.table import Table

_WHICH_REACH = "How far does it reach?"


def _new_event(viewer: Viewer[Table]) -> View:
    def record(reach: Reach) -> None:
        offered = numbered("Event", (each.text for each in viewer.table.events))
        viewer.navigator.close()
        event = partial(actions.RecordEvent, reach=reach)
        acts.writes(viewer, f"The {reach.title()} event", offered, event, offered=True)()

    choices = (
        Choice(each.title(), partial(record, each), note=f"{each.extent}.") for each in Reach
    )
    return listing("reach", _WHICH_REACH, choices)


def _new_reach(viewer: Viewer[Table], which: Id, text: str) -> View:
    choices = (
        Choice(
            each.title(),
            acts.does(viewer, actions.ChangeEvent(which, text, reach=each), closing=1),
            note=f"{each.extent}.",
        )
        for each in Reach
    )
    return listing("reach", _WHICH_REACH, choices)


def _event(viewer: Viewer[Table], which: Id) -> View:
    event = find(viewer.table.events, which, "event")
    rewrite = acts.writes(
        viewer, "The event", event.text, partial(actions.ChangeEvent, which, event.text)
    )
    remove = acts.does(viewer, actions.RemoveEvent(which, event.text))
    choices = (
        Choice("What happened", rewrite, detail=event.text),
        Choice(
            "Reach", acts.opens(viewer, _new_reach, which, event.text), detail=event.reach.title()
        ),
        Choice(
            "Remove it", acts.asks(viewer, event.text, "Undo brings it back.", "Remove it", remove)
        ),
    )
    return replace(listing("event", "A karmaic event", choices, event.text), about=event.id)


def events(viewer: Viewer[Table]) -> View:
    listed = (
        Choice(
            each.text,
            acts.opens(viewer, _event, Id(each.id)),
            detail=each.reach.title(),
            note=f"{each.reach.extent}.",
            verb="Edit",
            id=each.id,
        )
        for each in reversed(viewer.table.events)
    )
    record = Choice("Record an event", acts.opens(viewer, _new_event))
    return listing("events", "Karmaic events", [record, *listed])
