"""The story so far, as everyone may read it on a phone: the recap, and the chronicle by night."""

from typing import Any

from kiosk.core import acts
from kiosk.core.viewer import Viewer
from kiosk.pages.recap import recap_choice
from kiosk.storage.chronicle import headed
from kiosk.storage.story import Night, nights_of
from kiosk.ui.view import Choice, View
from kiosk.ui.widgets import listing


def open_story(viewer: Viewer[Any]) -> None:
    """The history is read once, and not again at each move that the table makes."""
    nights = nights_of(viewer.campaign.journal.history(secrets=False))
    acts.opens(viewer, _story, list(headed(nights)))()


def _story(viewer: Viewer[Any], nights: list[tuple[str, Night]]) -> View:
    latest_first = (
        Choice(name, acts.opens(viewer, _night, name, each)) for name, each in nights[::-1]
    )
    prompt = "" if nights else "The story has not yet begun."
    return listing("story", "The story so far", [recap_choice(viewer), *latest_first], prompt)


def _night(viewer: Viewer[Any], name: str, night: Night) -> View:
    rows: list[Choice] = []
    for scene in night.scenes:
        if scene.title or rows:
            rows.append(Choice(scene.title or "Afterwards", starred=True))
        rows += [Choice(". ".join(filter(None, (line.label, line.text)))) for line in scene.lines]
    return View("night", name, rows=tuple(rows))
