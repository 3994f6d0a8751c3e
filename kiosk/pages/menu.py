"""The parts of the menu that every game has."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from kiosk.core.viewer import Session
from kiosk.health.pages import kiosk_menu
from kiosk.pages.calibration import Guide, show_tray
from kiosk.storage import chronicle
from kiosk.storage.files import write_whole
from kiosk.ui.view import Choice, View
from kiosk.ui.widgets import Code, listing, reader
from kiosk.web import pages as phones
from rules.action import Action
from rules.campaign import DIRECTOR, NameCampaign
from rules.refusal import require

_HISTORY_ENTRIES = 200


def menu_of(
    session: Session[Any], of_the_game: Iterable[Choice | None], switches: Iterable[Choice] = ()
) -> View:
    """On the Director's phone, it lacks what needs the kiosk's own screen or buttons."""
    undoable = session.journal.undoable()
    seq, label = undoable or (0, "")
    ask = session.asks("Are you sure?", label, "Undo it", partial(session.undo, seq))
    choices = [
        phones.requests_choice(session),
        Choice("History", session.opens(history, False)),
        Choice("Undo", session.guarded(ask), detail=label)
        if undoable
        else Choice("Undo", partial(session.undo, seq), detail="stops at a roll or reveal"),
        *of_the_game,
    ]
    if not session.at_kiosk:
        return listing("menu", "Menu", [*choices, *switches])
    choices += [
        Choice("Campaigns", session.opens(campaigns), detail=session.table.name),
        *switches,
        Choice(
            "Director's code",
            session.guarded(session.opens(code)),
            detail="set" if session.folder.code else "none",
        ),
        Choice(
            "Calibrate the camera",
            session.guarded(lambda: show_tray(session, "Calibrate", Guide(session))),
        ),
        Choice(
            "Phones",
            session.opens(phones.phones_menu),
            detail="on" if session.host.phones.serving else "off",
        ),
        Choice(
            "Kiosk",
            session.opens(kiosk_menu),
            detail=", ".join(filter(None, ["self-test", "teach", session.devices.leaving.lower()])),
        ),
    ]
    return listing("menu", "Menu", choices)


def history(session: Session[Any], with_secrets: bool) -> View:
    def choice(line: str) -> Choice:
        page = reader("History", line)
        opener = (
            partial(session.open_secretly, DIRECTOR) if with_secrets else session.navigator.open
        )
        return Choice(line, partial(opener, page) if session.at_kiosk else None, verb="Read")

    entries = session.journal.history(secrets=with_secrets, last=_HISTORY_ENTRIES)
    lines = [line for entry in entries for line in chronicle.lines_of(entry)]
    lines = lines if session.at_kiosk else lines[::-1]
    view = listing(
        "history", "History", map(choice, lines), "" if lines else "Nothing has happened yet."
    )
    return replace(view, preselected=max(len(lines) - 1, 0))


def save_chronicle(session: Session[Any], with_secrets: bool) -> None:
    name = f"chronicle-{session.host.campaign}{'-secrets' * with_secrets}.md"
    text = chronicle.markdown(session.journal, with_secrets)
    write_whole(session.folder.path / name, text.encode())
    session.notify(f"Saved as {name}, in the data folder.", "Director" * with_secrets)


def _begin(session: Session[Any], game: str) -> None:
    session.host.switch_campaign(session.folder.add_campaign(game=game))


def games(session: Session[Any]) -> View:
    choices = (
        Choice(title, partial(_begin, session, name), verb="Start")
        for name, title in session.folder.games.titles.items()
    )
    return listing("games", "A new campaign", choices, "Which game?")


def another_game(session: Session[Any]) -> list[Choice]:
    return [Choice("Play another game", session.opens(games))] * session.at_kiosk


def leaving(session: Session[Any], name: str, action: Action[Any]) -> Choice:
    label = "Leave the campaign"
    return Choice(label, session.asks(name, "Undo brings them back.", label, session.does(action)))


def campaigns(session: Session[Any]) -> View:
    host = session.host
    choices = [
        Choice(
            each.name,
            partial(host.switch_campaign, each.number),
            detail="playing" if each.number == host.campaign else each.title,
            verb="Open",
        )
        for each in session.folder.campaigns()
    ]
    choices += [
        Choice(
            "New campaign",
            partial(_begin, session, session.folder.games.main),
            detail=session.folder.games.titles[session.folder.games.main],
        ),
        *another_game(session),
        Choice(
            "Rename this one",
            session.writes("The campaign's name", session.table.name, NameCampaign),
        ),
        Choice("Save its chronicle", session.guarded(partial(save_chronicle, session, False))),
    ]
    return listing("campaigns", "Campaigns", choices)


def code(session: Session[Any]) -> View:
    navigator = session.navigator

    def keep(first: Sequence[str], second: Sequence[str]) -> None:
        require(first == second, "The two did not match. Nothing has changed.")
        session.folder.set_code(first)
        navigator.close()
        session.notify("The Director's code is set." if first else "There is no code now.")

    def repeat(first: Sequence[str]) -> None:
        navigator.open(Code(navigator, "Press the same four again.", partial(keep, first)))

    choices = [
        Choice(
            "Set a new code",
            lambda: navigator.open(Code(navigator, "Press any four buttons but Back.", repeat)),
        ),
        Choice("Remove the code", partial(keep, (), ())) if session.folder.code else None,
    ]
    return listing(
        "set-code",
        "Director's code",
        choices,
        "It guards secrets, approvals, undo, export, links and calibration.",
    )
