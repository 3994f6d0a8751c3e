"""Opens a page of a roll, which in a secret roll is the game master's alone."""

from functools import partial

from kiosk.core import acts
from kiosk.core.viewer import Viewer
from kiosk.ui.view import Act, Page
from rules.anydice.table import Table
from rules.campaign import DIRECTOR


def opening(viewer: Viewer[Table], page: Page, secret: bool) -> Act:
    if secret:
        return partial(acts.open_secretly, viewer, DIRECTOR, page)
    return partial(viewer.navigator.open, page)
