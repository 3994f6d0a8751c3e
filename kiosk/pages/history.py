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


def history(viewer: Viewer[Any], with_secrets: bool, before: int | None = None) -> View:
    """The newest entries or, given `before`, the page before that entry."""

    opener = (
        partial(acts.open_secretly, viewer, DIRECTOR) if with_secrets else viewer.navigator.open
    )

    def choice(line: str) -> Choice:
        page = reader("History", line)
        return Choice(line, partial(opener, page) if viewer.at_kiosk else None, verb="Read")

    read = partial(viewer.campaign.journal.history, secrets=with_secrets)
    entries = read(last=_HISTORY_ENTRIES, before=before)
    choices = [choice(line) for entry in entries for line in chronicle.lines_of(entry)]
    if entries and read(last=1, before=entries[0].seq):
        earlier = partial(history, viewer, with_secrets, entries[0].seq)
        choices.insert(0, Choice("Earlier…", partial(opener, earlier), verb="Open"))
    choices = choices if viewer.at_kiosk else choices[::-1]
    view = listing("history", "History", choices, "" if choices else "Nothing has happened yet.")
    return replace(view, preselected=max(len(choices) - 1, 0))


def save_chronicle(viewer: Viewer[Any], with_secrets: bool) -> None:
    suffix = "-secrets" if with_secrets else ""
    name = f"chronicle-{viewer.campaign.number}{suffix}.md"
    text = chronicle.markdown(viewer.campaign.journal, with_secrets)
    write_whole(viewer.kiosk.folder.path / name, text.encode())
    viewer.notify(f"Saved as {name}, in the data folder.", viewer.director if with_secrets else "")
