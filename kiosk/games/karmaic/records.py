"""Recording karmaic events, and editing them."""

from functools import partial

from kiosk.core import acts
from kiosk.core.viewer import Viewer
from kiosk.ui.view import Choice, View
from kiosk.ui.widgets import listing, numbered
from rules.karmaic import actions
from rules.karmaic.gods import Reach
from rules.karmaic.table import Table
from rules.refusal import require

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


def _new_reach(viewer: Viewer[Table], at: int, text: str) -> View:
    choices = (
        Choice(
            each.title(),
            acts.does(viewer, actions.ChangeEvent(at, text, reach=each), closing=1),
            note=f"{each.extent}.",
        )
        for each in Reach
    )
    return listing("reach", _WHICH_REACH, choices)


def _event(viewer: Viewer[Table], at: int, recorded: int) -> View:
    """It closes if an event is added or removed, since that may move this one."""
    require(len(viewer.table.events) == recorded, "The events have changed.")
    event = viewer.table.events[at]
    rewrite = acts.writes(
        viewer, "The event", event.text, partial(actions.ChangeEvent, at, event.text)
    )
    remove = acts.does(viewer, actions.RemoveEvent(at, event.text))
    choices = (
        Choice("What happened", rewrite, detail=event.text),
        Choice("Reach", acts.opens(viewer, _new_reach, at, event.text), detail=event.reach.title()),
        Choice(
            "Remove it", acts.asks(viewer, event.text, "Undo brings it back.", "Remove it", remove)
        ),
    )
    return listing("event", "A karmaic event", choices, event.text)


def events(viewer: Viewer[Table]) -> View:
    recorded = viewer.table.events
    listed = (
        Choice(
            each.text,
            acts.opens(viewer, _event, at, len(recorded)),
            detail=each.reach.title(),
            note=f"{each.reach.extent}.",
            verb="Edit",
        )
        for at, each in reversed(list(enumerate(recorded)))
    )
    record = Choice("Record an event", acts.opens(viewer, _new_event))
    return listing("events", "Karmaic events", [record, *listed])
