"""What has happened in a campaign: on the screen, and saved as a chronicle."""

from dataclasses import replace
from functools import partial
from typing import Any

from kiosk.core import acts
from kiosk.core.viewer import Viewer
from kiosk.storage import chronicle
from kiosk.storage.files import write_whole
from kiosk.ui.view import Choice, View
from kiosk.ui.widgets import listing, reader
from rules.campaign import DIRECTOR

_HISTORY_ENTRIES = 200


def history(viewer: Viewer[Any], with_secrets: bool) -> View:
    def choice(line: str) -> Choice:
        page = reader("History", line)
        opener = (
            partial(acts.open_secretly, viewer, DIRECTOR) if with_secrets else viewer.navigator.open
        )
        return Choice(line, partial(opener, page) if viewer.at_kiosk else None, verb="Read")

    entries = viewer.campaign.journal.history(secrets=with_secrets, last=_HISTORY_ENTRIES)
    lines = [line for entry in entries for line in chronicle.lines_of(entry)]
    lines = lines if viewer.at_kiosk else lines[::-1]
    view = listing(
        "history", "History", map(choice, lines), "" if lines else "Nothing has happened yet."
    )
    return replace(view, preselected=max(len(lines) - 1, 0))


def save_chronicle(viewer: Viewer[Any], with_secrets: bool) -> None:
    suffix = "-secrets" if with_secrets else ""
    name = f"chronicle-{viewer.campaign.number}{suffix}.md"
    text = chronicle.markdown(viewer.campaign.journal, with_secrets)
    write_whole(viewer.kiosk.folder.path / name, text.encode())
    viewer.notify(f"Saved as {name}, in the data folder.", "Director" if with_secrets else "")
