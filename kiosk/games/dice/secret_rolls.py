"""The game master's secret rolls. The mode is part of the campaign, and only they end it."""

from dataclasses import replace

from kiosk.core import acts
from kiosk.core.viewer import Viewer
from kiosk.games.dice import choosing, rolls
from kiosk.signals import Button, Lamp
from kiosk.ui.view import Act, Choice, Key, Secret, View
from rules.anydice.rolling import SetSecretMode
from rules.anydice.table import SecretMode, Table
from rules.campaign import DIRECTOR
from rules.refusal import require

_TITLE = "Secret rolls"


def has_the_tray(table: Table) -> bool:
    return table.secret_mode in (SecretMode.KIOSK, SecretMode.PHONE)


def _sets(viewer: Viewer[Table], mode: SecretMode, notice: str = "") -> Act:
    def act() -> None:
        viewer.do(SetSecretMode(mode))
        viewer.kiosk.tray.pending = None  # those dice were thrown for the other audience
        viewer.navigator.go_home()
        viewer.notify(notice)

    return act


def _ends(viewer: Viewer[Table]) -> Act:
    return acts.guarded(viewer, _sets(viewer, SecretMode.OFF, "Everyone sees the next rolls."))


def _opening_the_tray(viewer: Viewer[Table]) -> Choice:
    """The game master's phone goes on rolling in secret."""
    label, opens = "Open the tray to everyone", _sets(viewer, SecretMode.PHONE_ALONE)
    asks = acts.asks(viewer, _TITLE, "Everyone will see what is thrown in it.", label, opens)
    return Choice(label, acts.guarded(viewer, asks))


def switch(viewer: Viewer[Table]) -> Choice:
    """It begins secret rolls on this screen, or ends them."""
    mode = viewer.table.secret_mode
    if viewer.at_kiosk and mode is SecretMode.PHONE:
        return _opening_the_tray(viewer)
    if mode is SecretMode.KIOSK or not (viewer.at_kiosk or mode is SecretMode.OFF):
        return Choice("End secret rolls", _ends(viewer), final=True)

    def begin() -> None:
        may_roll = viewer.at_kiosk or viewer.kiosk.phones_may_roll
        require(may_roll, "Phones may not roll here, so make secret rolls on the kiosk.")
        _sets(viewer, SecretMode.KIOSK if viewer.at_kiosk else SecretMode.PHONE)()

    return Choice(_TITLE, acts.guarded(viewer, begin))


def own_page(viewer: Viewer[Table]) -> View:
    """What the game master alone sees: under Peek, or on their phone."""
    table = viewer.seen_by(DIRECTOR)
    if waiting := table.waiting(secret=True):
        view = rolls.waiting_page(viewer, waiting[0], secret=True)
    else:
        which = acts.opens_secretly(viewer, DIRECTOR, choosing.which_roll, DIRECTOR, True)
        choices = [Choice("Choose a roll", which)]
        view = rolls.ready_page(viewer, DIRECTOR, table.secret_roll, choices, secret=True)
    title = f"Secret · {view.title}" if table.secret_roll else _TITLE
    headline = view.headline if table.secret_roll else "Throw in secret"
    view = replace(view, title=title, headline=headline, choices=(*view.choices, switch(viewer)))
    if viewer.at_kiosk:
        return view
    return replace(view, warning=f"Secret. Nobody else sees these dice. {view.warning}".strip())


def at_the_kiosk(viewer: Viewer[Table]) -> View:
    """The same for any secret roll, and at any step of it."""
    view = View("dice-secret", _TITLE, "Every throw is secret", seat=DIRECTOR)
    view = replace(view, warning=viewer.kiosk.tray.fault, lamps={DIRECTOR: Lamp.TURN})
    if viewer.table.secret_mode is SecretMode.KIOSK:
        # A doubled Back, meant for the page above, must not end it.
        keys = {Button.BACK: Key("End", _ends(viewer), final=True)}
        own = replace(own_page(viewer), keys=keys)
        secret = Secret(DIRECTOR, viewer.director, lambda: own)
        prompt = f"For {viewer.director} alone. Others, look away. Peek shows it."
        return replace(view, prompt=prompt, keys=keys, secret=secret, camera=own.camera)
    if waiting := viewer.seen_by(DIRECTOR).waiting(secret=True):
        flow = rolls.next_throw(viewer, waiting[0], secret=True)
    else:
        flow = rolls.any_throw(viewer, DIRECTOR, secret=True)
    flow.checker = DIRECTOR
    return replace(
        view,
        name="dice-secret-phone",
        prompt=f"For {viewer.director} alone, on their phone. Others, keep your dice out.",
        choices=(switch(viewer),),
        camera=replace(flow.dice_prompt(), early=lambda reading: True),
    )
