"""Makes what a choice does when it is chosen: open a page, ask something, or take an action."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from kiosk.core.viewer import PageOf, Viewer
from kiosk.ui.forms import Field, Form, FormAct
from kiosk.ui.view import Act, Page, View
from kiosk.ui.widgets import Code, Number, question, secretly
from kiosk.ui.writing import Text
from rules.action import Action, Outcome, State
from rules.campaign import DIRECTOR, signed
from rules.refusal import RuleError, require


def opens(viewer: Viewer[Any], page: PageOf, *args: object) -> Act:
    return partial(viewer.navigator.open, partial(page, viewer, *args))


def open_secretly(viewer: Viewer[Any], seat: int, page: Page) -> None:
    require(seat in viewer.seats, "Nobody has that seat.")
    viewer.navigator.open(secretly(seat, viewer.seats[seat], page))


def opens_secretly(viewer: Viewer[Any], seat: int, page: PageOf, *args: object) -> Act:
    return partial(open_secretly, viewer, seat, partial(page, viewer, *args))


def does(viewer: Viewer[State], action: Action[State], *, closing: int = 0) -> Act:
    """Announces the action, then closes that many pages."""

    def act() -> None:
        viewer.announce(action)
        viewer.navigator.close(closing)

    return act


def begins(viewer: Viewer[State], action: Action[State]) -> Act:
    """For an action that the home page takes up."""

    def act() -> None:
        viewer.do(action)
        viewer.navigator.go_home()

    return act


def asks(viewer: Viewer[Any], title: str, prompt: str, yes: str, act: Act) -> Act:
    return partial(viewer.navigator.open, question(viewer.navigator, title, prompt, yes, act))


def _saves_if_changed(viewer: Viewer[State]) -> Callable[[Action[State]], None]:
    """A form that is saved as it was shown must not put that value back over a newer one."""
    shown = viewer.campaign.table

    def save(action: Action[State]) -> None:
        with suppress(RuleError):  # announcing it will give the reason, if that still holds
            if action.apply(shown) == Outcome(shown):
                return
        viewer.announce(action)

    return save


def writes(
    viewer: Viewer[State],
    title: str,
    text: str,
    action: Callable[[str], Action[State]],
    *,
    offered: bool = False,
    secret: bool = False,
) -> Act:
    """Asks for a text, and announces the action that it makes."""
    save = _saves_if_changed(viewer)

    def act() -> None:
        navigator = viewer.navigator
        page = Text(navigator, title, text, lambda new: save(action(new)), offered)
        if secret:
            open_secretly(viewer, DIRECTOR, page)
        else:
            navigator.open(page)

    field = Field(title, text, offered)
    return FormAct(act, Form((field,), lambda typed: save(action(typed[0]))))


def counts(
    viewer: Viewer[State],
    value: int,
    allowed: range,
    describe: Callable[[int], View],
    action: Callable[[int], Action[State]],
) -> Act:
    """Asks for a number, and announces the action that it makes."""
    save = _saves_if_changed(viewer)

    def accept(number: int) -> None:
        save(action(number))
        viewer.navigator.close()

    def fill(typed: Sequence[str]) -> None:
        field.require_within(number := field.number_in(typed[0]), allowed)
        save(action(number))

    def act() -> None:
        viewer.navigator.open(Number(value, allowed, describe, accept, spell=spell))

    spell, field = signed if allowed[0] < 0 else str, Field("This number", value)
    return FormAct(act, Form((field,), fill))


def guarded(viewer: Viewer[Any], act: Act) -> Act:
    """Behind the Director's code, if one is set. Their phone's link was behind it too."""
    code, holder = viewer.kiosk.folder.code, viewer.director_in_text

    def check(pressed: Sequence[str]) -> None:
        require(pressed == code.buttons(holder), f"That is not the {holder}'s code.")
        act()

    def ask() -> None:
        require(not viewer.is_players_phone, "That is not for a player's phone.")
        if viewer.at_kiosk and code.buttons(holder):
            prompt = f"{viewer.director}: press your code."
            viewer.navigator.open(Code(viewer.navigator, viewer.director, prompt, check))
        else:
            act()

    return ask


def approved(viewer: Viewer[Any], act: Act) -> Act:
    """For an action that a player's phone sends for approval, and the kiosk guards."""
    return act if viewer.is_players_phone else guarded(viewer, act)
