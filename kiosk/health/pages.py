"""The menu's Kiosk entry: the self-test, teaching, the settings, and leaving."""

from functools import partial
from typing import Any

from kiosk.core import acts
from kiosk.core.exits import Exit, exits
from kiosk.core.viewer import Viewer
from kiosk.health.self_test import SelfTest
from kiosk.health.state import Health
from kiosk.pages.settings import settings_menu
from kiosk.pages.teaching import teaching_menu
from kiosk.ui.view import Choice, View
from kiosk.ui.widgets import listing


def kiosk_entry(health: Health, viewer: Viewer[Any]) -> Choice:
    holds = ", ".join(
        filter(None, ["self-test", "teach", "settings", viewer.kiosk.leaving.lower()])
    )
    return Choice("Kiosk", acts.opens(viewer, kiosk_menu, health), detail=holds)


def _exit_choice(viewer: Viewer[Any], way: Exit) -> Choice:
    """The console needs no Director's code: it asks for a login, and a forgotten code needs it."""
    prompt = "Everything is saved. The game resumes where it is now."
    if way is Exit.CONSOLE:
        prompt = "You will need a keyboard. To come back to the kiosk afterwards, type: sudo reboot"
    leave = partial(setattr, viewer.kiosk, "left", way)
    return Choice(way.value, acts.asks(viewer, way.value, prompt, way.value, leave))


def kiosk_menu(viewer: Viewer[Any], health: Health) -> View:
    choices = [
        Choice("Self-test", lambda: viewer.navigator.open(SelfTest(viewer, health))),
        Choice("Teach your dice", acts.guarded(viewer, acts.opens(viewer, teaching_menu))),
        Choice("Settings", acts.guarded(viewer, acts.opens(viewer, settings_menu))),
        *(_exit_choice(viewer, way) for way in exits(viewer.kiosk.leaving)),
    ]
    return listing("kiosk", "Kiosk", choices)
