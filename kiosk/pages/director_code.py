"""Setting and removing the Director's code."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from kiosk.core.viewer import Viewer
from kiosk.ui.view import Choice, View
from kiosk.ui.widgets import Code, listing
from rules.refusal import require


def director_code(viewer: Viewer[Any]) -> View:
    navigator, title = viewer.navigator, viewer.director

    def keep(first: Sequence[str], second: Sequence[str]) -> None:
        require(first == second, "The two did not match. Nothing has changed.")
        viewer.kiosk.folder.code.set(first)
        navigator.close()
        said = f"The {viewer.director_in_text}'s code is set."
        viewer.notify(said if first else "There is no code now.")

    def repeat(first: Sequence[str]) -> None:
        navigator.open(Code(navigator, title, "Press the same four again.", partial(keep, first)))

    choices = [
        Choice(
            "Set a new code",
            lambda: navigator.open(
                Code(navigator, title, "Press any four buttons but Back.", repeat)
            ),
        ),
        Choice("Remove the code", partial(keep, (), ()))
        if viewer.kiosk.folder.code.is_set
        else None,
    ]
    return listing(
        "set-code",
        f"{title}'s code",
        choices,
        "It guards secrets, approvals, undo, export, links and calibration.",
    )
