"""The screens that no script can reach: the first start, and those that need a USB stick."""

from contextlib import closing
from unittest.mock import patch

from kiosk.health.first_start import offer_first_start
from kiosk.storage.sticks import Stick
from tests.kit import Kiosk

_STOPS = (
    "",
    "ok\nleft\nright",
    "ok 2\nroll g3 b5 t4",
    "ok",
    "choose Start playing\nclear\nmenu\nchoose Kiosk\nchoose Settings",
    "choose Turn the screen",
    "back\nchoose Peek's time-out",
    "menu\nchoose Campaigns\nchoose USB stick",
    "ok 2\nchoose Bring",
)


def setup_screens(data):
    kiosk = Kiosk(data, real=True)
    with (
        closing(kiosk.host),
        patch("kiosk.pages.stick.mounted_sticks", lambda: [Stick(data / "usb")]),
    ):
        (data / "usb").mkdir()
        offer_first_start(kiosk.viewer, kiosk.host.health)
        screens = [kiosk.play(script).host.screen() for script in _STOPS]
    return {screen.view.name: screen for screen in screens}
