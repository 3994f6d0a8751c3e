"""Setting and removing the Director's code."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from kiosk.core.viewer import Viewer
from kiosk.ui.view import Choice, View
from kiosk.ui.widgets import Code, listing
from rules.refusal import require


def director_code(viewer: Viewer[Any]) -> View:
    navigator = viewer.navigator

    def keep(first: Sequence[str], second: Sequence[str]) -> None:
        require(first == second, "The two did not match. Nothing has changed.")
        viewer.kiosk.folder.set_code(first)
        navigator.close()
        viewer.notify("The Director's code is set." if first else "There is no code now.")

    def repeat(first: Sequence[str]) -> None:
        navigator.open(Code(navigator, "Press the same four again.", partial(keep, first)))

    choices = [
        Choice(
            "Set a new code",
            lambda: navigator.open(Code(navigator, "Press any four buttons but Back.", repeat)),
        ),
        Choice("Remove the code", partial(keep, (), ())) if viewer.kiosk.folder.code else None,
    ]
    return listing(
        "set-code",
        "Director's code",
        choices,
        "It guards secrets, approvals, undo, export, links and calibration.",
    )
