"""A short recap of the last night of play, offered when a campaign is resumed."""

import textwrap
from collections.abc import Iterator
from functools import partial
from typing import Any

from kiosk.core import acts
from kiosk.core.viewer import Viewer
from kiosk.storage.journal import Journal
from kiosk.storage.story import Night, Scene, nights_of
from kiosk.ui.view import Choice, View
from kiosk.ui.widgets import listing
from rules.events import Part, Weight

_ENTRIES_READ = 600  # a long evening
_USUAL_LINES, _MOST_LINES = 6, 12
_CHARACTERS_A_ROW = 100


def _weighed(scene: Scene) -> Iterator[tuple[tuple[Weight, bool], str, str]]:
    """How much each line matters, with its scene's title. A scene's last round says how it went."""
    rounds = [line for line in scene.lines if line.part is Part.ENDS_ROUND]
    for line in scene.lines:
        is_earlier_round = bool(scene.title) and line in rounds[:-1]
        if line.part is not Part.ASIDE or line.weight is Weight.TURNING_POINT:
            text = f"{line.label}: {line.text}" if line.label else line.text
            yield (line.weight, not is_earlier_round), scene.title, text


def _lines(night: Night) -> Iterator[str]:
    """Every turning point that fits, and then the latest of what matters most."""
    lines = [each for scene in night.scenes for each in _weighed(scene)]
    turning_points = sum(weight is Weight.TURNING_POINT for (weight, _), _, _ in lines)
    room = min(max(turning_points, _USUAL_LINES), _MOST_LINES)
    chosen = sorted(range(len(lines)), key=lambda at: lines[at][0])[-room:]
    last_title = ""
    for _, title, text in (lines[at] for at in sorted(chosen)):
        yield f"{title.rstrip('.')}. {text}" if title and title != last_title else text
        last_title = title


def _last_night(journal: Journal[Any]) -> Night | None:
    nights = nights_of(journal.history_before_tonight(_ENTRIES_READ))
    return nights[-1] if nights else None


def recap(viewer: Viewer[Any], night: Night | None) -> View:
    lines = _lines(night) if night else ()
    rows = (row for line in lines for row in textwrap.wrap(line, _CHARACTERS_A_ROW))
    if viewer.at_kiosk:
        choices = [Choice(row, viewer.navigator.go_home, verb="Play on") for row in rows]
    else:
        choices = list(map(Choice, lines))
    title = f"Last time: {night.date_in_words}" if night and night.day else "Last time"
    return listing("recap", title, choices, "" if choices else "The story had not yet begun.")


def recap_choice(viewer: Viewer[Any]) -> Choice | None:
    """For the menu, from the second night on."""
    journal = viewer.campaign.journal
    if not journal.history_before_tonight(1):
        return None
    return Choice("Last time", lambda: acts.opens(viewer, recap, _last_night(journal))())


def offer_recap(viewer: Viewer[Any], as_page: bool) -> None:
    """Never in mid-round. A script gets only a notice, which takes none of its presses."""
    journal = viewer.campaign.journal
    if not journal.is_resuming or journal.game.records.unfinished(journal.state):
        return
    if night := _last_night(journal):
        if as_page:
            viewer.navigator.open(partial(recap, viewer, night))
        else:
            viewer.notify("Welcome back. For a recap, choose Last time in the menu.")
