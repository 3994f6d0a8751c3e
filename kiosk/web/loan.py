"""The kiosk's screen while a phone has the tray."""

from dataclasses import replace
from typing import Any

from kiosk.core.viewer import Session
from kiosk.signals import Button, Lamp, Sighted
from kiosk.ui.view import Key, Page, View


def lent_tray(phone: Session[Any], seat: int) -> Page:
    name = phone.seats[seat]

    def take(roll: Sighted) -> None:
        with phone.refusals_shown():
            if catch := phone.navigator.public_view().catch:
                catch.take(roll)

    def page() -> View:
        catch = phone.navigator.public_view().catch
        return View(
            "lent",
            "The tray",
            f"For {name} alone",
            "The next dice go to that phone. Others, keep yours out.",
            phone.tray.fault,
            keys={Button.BACK: Key("Take it back", phone.host.session.navigator.close)},
            catch=catch and replace(catch, take=take, early=False),
            lamps={seat: Lamp.TURN},
        )

    return page
