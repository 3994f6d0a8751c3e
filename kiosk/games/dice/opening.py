"""Calls for a roll or opens one of its pages, which in a secret roll is the game master's alone."""

from dataclasses import replace
from functools import partial

from kiosk.core import acts
from kiosk.core.viewer import Viewer
from kiosk.ui.view import Act, Page
from rules.anydice.rolling import CallFor
from rules.anydice.table import SecretMode, Table
from rules.campaign import DIRECTOR


def opening(viewer: Viewer[Table], page: Page, secret: bool) -> Act:
    if secret:
        return partial(acts.open_secretly, viewer, DIRECTOR, page)
    return partial(viewer.navigator.open, page)


def call_for(viewer: Viewer[Table], call: CallFor) -> CallFor:
    """Gives the call as it was made."""
    if viewer.phone == DIRECTOR and viewer.table.secret_mode is not SecretMode.OFF:
        call = replace(call, secret=True)  # its list may be from before the kiosk began them
    viewer.do(call)
    viewer.navigator.go_home()
    return call
