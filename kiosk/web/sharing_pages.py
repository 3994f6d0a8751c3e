"""The pages for sharing rolls: the feed's address and token, and how Discord is doing."""

from typing import Any

from kiosk.core import acts
from kiosk.core.viewer import Viewer
from kiosk.ui.view import Choice, View
from kiosk.ui.widgets import listing
from kiosk.web.phones import Phones
from kiosk.web.sharing import Sharing
from rules.refusal import require

_TITLE = "Share rolls"


def sharing_entry(phones: Phones, viewer: Viewer[Any]) -> Choice:
    sharing = phones.sharing
    is_on = (phones.serving and sharing.token.current) or viewer.kiosk.settings.discord.webhook
    page = acts.opens(viewer, _sharing, sharing, phones)
    return Choice(_TITLE, page, detail="on" if is_on else "off")


def _discord(viewer: Viewer[Any], sharing: Sharing) -> Choice:
    if not viewer.kiosk.settings.discord.webhook:
        how = "To post rolls there, put a channel's webhook URL in settings.toml."
        return Choice("Discord", detail="off", note=how)
    fault = sharing.discord.fault if sharing.discord else ""
    note = fault or "Public rolls are posted there."
    return Choice("Discord", detail="failing" if fault else "on", note=note)


def _sharing(viewer: Viewer[Any], sharing: Sharing, phones: Phones) -> View:
    def turn_on() -> None:
        if not phones.serving:
            phones.switch("serving", True)
        if not sharing.token.current:
            sharing.renew()
        show()

    show = acts.opens(viewer, _address, sharing, phones)
    if not (phones.serving and sharing.token.current):
        note = "For OBS, Foundry VTT or your own program. It turns on the phones' pages too."
        choices = [Choice("Turn on the feed", acts.guarded(viewer, turn_on), note=note)]
    else:
        ended = "Whoever has the old token is cut off."
        renew = acts.asks(viewer, "A new token", ended, "Make a new token", sharing.renew)
        revoke = acts.asks(viewer, "Turn off the feed", ended, "Turn it off", sharing.revoke)
        choices = [
            Choice("The feed's address and token", acts.guarded(viewer, show)),
            Choice("Make a new token", acts.guarded(viewer, renew)),
            Choice("Turn off the feed", acts.guarded(viewer, revoke)),
        ]
    prompt = sharing.feed_fault or "Only rolls that the whole table can see leave the kiosk."
    return listing("sharing", _TITLE, [*choices, _discord(viewer, sharing)], prompt)


def _address(viewer: Viewer[Any], sharing: Sharing, phones: Phones) -> View:
    token = sharing.token.current
    require(token and phones.serving, "The feed is off.")
    prompt = "The token lets a program read public rolls, and do nothing else."
    rows = (Choice("Address", detail=phones.url), Choice(f"For OBS, add /overlay#{token}"))
    return View("feed-address", "The feed", token, prompt, rows=rows)
