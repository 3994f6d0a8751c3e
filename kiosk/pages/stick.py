"""Copying campaigns to and from a USB stick. The Director's code guards the way in."""

from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

from kiosk.core import acts
from kiosk.core.viewer import Viewer
from kiosk.faults import FaultError
from kiosk.storage import chronicle
from kiosk.storage.exchange import export, read_campaign
from kiosk.storage.sticks import FOLDER, Stick, mounted_sticks
from kiosk.ui.view import Choice, View
from kiosk.ui.widgets import listing
from rules.refusal import require

_TITLE = "USB stick"


def stick_choice(viewer: Viewer[Any]) -> Choice:
    opens = acts.guarded(viewer, acts.opens(viewer, _stick_menu))
    return Choice(_TITLE, opens, detail="copy to or from")


def _stick_menu(viewer: Viewer[Any]) -> View:
    choices = [
        Choice(
            "Copy every campaign to it",
            partial(_copy_all, viewer),
            note="With their secrets, so keep the stick safe. No older copy is replaced.",
            verb="Copy",
        ),
        Choice(
            "Copy this one, without secrets",
            partial(_copy_public, viewer),
            note=f"For a player to keep. It leaves out the {viewer.director_in_text}'s secrets.",
            verb="Copy",
        ),
        Choice(
            "Copy its chronicle",
            partial(_copy_chronicle, viewer),
            note="The story so far, as a text to read or print. It has no secrets.",
            verb="Copy",
        ),
        Choice(
            "Bring a campaign from it",
            partial(_offer_files, viewer),
            note="It is added as a new campaign, and replaces none.",
        ),
    ]
    return listing("stick", _TITLE, choices, "Plug in a stick, then choose.")


def _the_stick() -> Stick:
    sticks = mounted_sticks()
    require(sticks, "No stick was found. Plug in one that is formatted as FAT32 or exFAT.")
    advice = f"Leave only one in, or give just one of them a folder called {FOLDER}."
    require(len(sticks) == 1, f"There are {len(sticks)} sticks or partitions. {advice}")
    return sticks[0]


def _copy_all(viewer: Viewer[Any]) -> None:
    """A campaign that cannot be opened is named, and does not stop the others."""
    stick, folder = _the_stick(), viewer.kiosk.folder
    copied, remarks = 0, []
    for number in folder.campaigns.numbers():
        try:
            with closing(folder.campaigns.open(number, read_only=True)) as journal:
                name, content = journal.state.name, export(journal, with_secrets=True)
                unfinished = journal.game.records.unfinished(journal.state)
        except FaultError:
            remarks.append(f"Campaign {number} cannot be opened, so it was left out.")
            continue
        stick.save(name, content)
        copied += 1
        if unfinished:
            remarks.append(f"{name}: {unfinished} is unfinished, so it is left out.")
    count = "1 campaign is" if copied == 1 else f"{copied} campaigns are"
    done = f"{count} in the stick's {FOLDER} folder. You can pull it out."
    viewer.notify(" ".join([done, *remarks]))


def _copy_public(viewer: Viewer[Any]) -> None:
    content = export(viewer.campaign.journal, with_secrets=False)
    file = _the_stick().save(f"{viewer.table.name} (no secrets)", content)
    viewer.notify(f"Saved as {file.name}. You can pull the stick out.")


def _copy_chronicle(viewer: Viewer[Any]) -> None:
    story = chronicle.markdown(viewer.campaign.journal, False).encode()
    file = _the_stick().save(f"{viewer.table.name} (chronicle)", story, ".md")
    viewer.notify(f"Saved as {file.name}. You can pull the stick out.")


def _offer_files(viewer: Viewer[Any]) -> None:
    files = _the_stick().campaign_files()
    require(files, f"The stick has no .json or .toml file, at its top or in a {FOLDER} folder.")
    choices = [Choice(file.name, partial(_bring, viewer, file), verb="Add") for file in files]
    viewer.navigator.open(partial(listing, "stick-files", _TITLE, choices, "Which campaign?"))


def _bring(viewer: Viewer[Any], file: Path) -> None:
    folder = viewer.kiosk.folder
    require(file in _the_stick().campaign_files(), f"{file.name} is no longer on the stick.")
    try:
        table, history = read_campaign(file, folder.games)
    except FaultError as fault:
        raise FaultError(str(fault).replace(str(file), file.name)) from None
    number = folder.campaigns.add(table, history)
    viewer.navigator.close(2)
    viewer.notify(f"{table.name} is added as campaign {number}. Open it from this list.")
