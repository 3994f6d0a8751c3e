"""The parts of the menu that every game has."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from kiosk.core import acts
from kiosk.core.viewer import Viewer
from kiosk.pages.approvals import approvals_choice
from kiosk.pages.calibration import Guide, show_tray
from kiosk.pages.campaigns import campaigns
from kiosk.pages.director_code import director_code
from kiosk.pages.fairness import fairness_entry
from kiosk.pages.history import history
from kiosk.pages.recap import recap_choice
from kiosk.ui.view import Choice, View
from kiosk.ui.widgets import listing
from rules.action import Action


def _undo_choice(viewer: Viewer[Any]) -> Choice:
    """It names one entry, so it does nothing if someone else acts before it is confirmed."""

    def undo(seq: int) -> None:
        told = viewer.campaign.undo(seq)
        viewer.navigator.go_home()
        viewer.notify(told)

    undoable = viewer.campaign.journal.undoable()
    if undoable is None:
        return Choice("Undo", partial(undo, 0), detail="stops at a roll or reveal")
    ask = acts.asks(viewer, "Are you sure?", undoable.label, "Undo it", partial(undo, undoable.seq))
    return Choice(
        "Undo",
        acts.guarded(viewer, ask),
        detail=undoable.label,
        held=acts.guarded(viewer, partial(undo, undoable.seq)),
    )


def menu_of(
    viewer: Viewer[Any], of_the_game: Iterable[Choice | None], switches: Iterable[Choice] = ()
) -> View:
    """On the Director's phone, it lacks what needs the kiosk's own screen or buttons."""
    choices = [
        approvals_choice(viewer),
        Choice("History", acts.opens(viewer, history, False)),
        _undo_choice(viewer),
        *of_the_game,
    ]
    if not viewer.at_kiosk:
        return listing("menu", "Menu", [*choices, *switches, fairness_entry(viewer)])
    choices += [
        recap_choice(viewer),
        Choice("Campaigns", acts.opens(viewer, campaigns), detail=viewer.table.name),
        *switches,
        Choice(
            f"{viewer.director}'s code",
            acts.guarded(viewer, acts.opens(viewer, director_code)),
            detail="set" if viewer.kiosk.folder.code.is_set else "none",
        ),
        Choice(
            "Calibrate the camera",
            acts.guarded(viewer, lambda: show_tray(viewer, "Calibrate", Guide(viewer))),
        ),
        *(entry(viewer) for entry in viewer.kiosk.menu_entries),
    ]
    return listing("menu", "Menu", choices)


def leaving(viewer: Viewer[Any], name: str, action: Action[Any]) -> Choice:
    label = "Leave the campaign"
    return Choice(
        label, acts.asks(viewer, name, "Undo brings them back.", label, acts.does(viewer, action))
    )
