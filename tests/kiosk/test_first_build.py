"""What a real build meets and a desktop does not: touch, the GPIO chip's number and webcams."""

import sys
from collections import defaultdict
from types import SimpleNamespace
from unittest.mock import MagicMock

import cv2
import gpiozero
import pygame
import pytest
from gpiozero.pins.local import LocalPiFactory

from kiosk.devices import cameras, gpio_chip
from kiosk.devices.buttons import GpioButtons
from kiosk.faults import FaultError
from kiosk.settings.sections import Display, Pins
from kiosk.signals import Button, Tap
from kiosk.ui.canvas import PRIVATE
from kiosk.ui.window import Window
from tests.kit import FIRST_HAND, TWO_PLAYERS

PI_5, PI_4 = 0xC04170, 0xC03111


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_a_touch_counts_once_whether_or_not_a_click_repeats_it(kiosk, rotation):
    window = Window(Display(width=480, height=320), simulator=False)
    window.fit(Display(rotation=rotation, width=480, height=320))
    window.show(kiosk(TWO_PLAYERS + FIRST_HAND).host.screen())
    surface = pygame.display.get_surface()
    x, y = pygame.mask.from_threshold(surface, PRIVATE, (9, 9, 9)).centroid()
    finger = {"x": x / surface.get_width(), "y": y / surface.get_height()}
    pygame.event.clear()
    pygame.event.post(pygame.event.Event(pygame.FINGERDOWN, finger))
    assert list(window.events()) == [Tap(Button.PEEK)]
    pygame.event.post(pygame.event.Event(pygame.MOUSEBUTTONDOWN, button=1, pos=(x, y), touch=True))
    assert list(window.events()) == []


@pytest.mark.parametrize(
    ("board", "labels", "header"),
    [
        (PI_5, {0: "gpio-brcmstb@107d508500", 4: "pinctrl-rp1"}, 4),
        (PI_5, {0: "pinctrl-rp1", 10: "gpio-brcmstb@107d508500"}, 0),
        (PI_5, {11: "gpio-brcmstb@107d508500", 15: "pinctrl-rp1"}, 15),
        (PI_4, {0: "pinctrl-bcm2711", 1: "raspberrypi-exp-gpio"}, 0),
    ],
)
def test_the_buttons_use_the_chip_with_the_headers_label(
    board, labels, header, tmp_path, monkeypatch
):
    """Through the real gpiozero. lgpio and the kernel's chips are stood in for."""
    for number, label in labels.items():
        (tmp_path / f"gpiochip{number}").write_text(label)
    if 4 not in labels:
        (tmp_path / "gpiochip4").symlink_to(f"gpiochip{header}")
    monkeypatch.setattr(gpio_chip, "DEVICES", tmp_path)
    monkeypatch.setattr(gpio_chip, "_label", lambda device: device.read_text())
    lgpio = MagicMock(__spec__=object(), gpiochip_open=lambda number: f"chip {number}")
    lgpio.gpio_get_mode.return_value = 0
    monkeypatch.setitem(sys.modules, "lgpio", lgpio)
    monkeypatch.delitem(sys.modules, "gpiozero.pins.lgpio", raising=False)
    monkeypatch.setattr(LocalPiFactory, "_get_revision", lambda factory: board)
    monkeypatch.setattr(LocalPiFactory, "pins", {})  # gpiozero 1.6 shares them with mock factories
    monkeypatch.setattr(LocalPiFactory, "_reservations", defaultdict(list))
    monkeypatch.setattr(gpiozero.Device, "pin_factory", None)
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "lgpio")

    GpioButtons(Pins(), lambda edge: None).close()
    del sys.modules["gpiozero.pins.lgpio"]
    watched = {call.args[:2] for call in lgpio.gpio_claim_alert.call_args_list}
    assert watched == {(f"chip {header}", pin) for _, pin in Pins()}
    lgpio.gpiochip_close.assert_called_once_with(f"chip {header}")
    assert str(gpio_chip.header_chip()) == f"gpiochip{header} ({labels[header]})"


class Webcam:
    """As OpenCV gives a V4L2 camera: four frames queue up, and a setting that it lacks is -1."""

    def __init__(self):
        self.settings = {cv2.CAP_PROP_FOCUS: 0, cv2.CAP_PROP_EXPOSURE: 156}
        self.set, self.now, self.queue, self.plugged = self.settings.__setitem__, 0.0, [], True

    def isOpened(self):
        return True

    def get(self, setting):
        return self.settings.get(setting, -1)

    def film(self, frames):
        for _ in range(frames):
            self.now += 1 / 15
            self.queue = [*self.queue, self.now][:4]

    def grab(self):
        if not self.queue:
            self.film(1)
        self.filmed_at = self.queue.pop(0)
        return self.plugged

    def retrieve(self):
        return True, self.filmed_at


@pytest.fixture
def webcam(monkeypatch):
    webcam = Webcam()
    monkeypatch.setattr(cv2, "VideoCapture", lambda number: webcam)
    clock = SimpleNamespace(monotonic=lambda: webcam.now, perf_counter=lambda: webcam.now)
    monkeypatch.setattr(cameras, "time", clock)
    return webcam


def test_a_webcam_is_asked_for_mjpg_before_its_size(webcam):
    cameras.UsbCamera(0)
    asked = list(webcam.settings)
    assert webcam.settings[cv2.CAP_PROP_FOURCC] == cv2.VideoWriter_fourcc(*"MJPG")
    assert asked.index(cv2.CAP_PROP_FOURCC) < asked.index(cv2.CAP_PROP_FRAME_WIDTH)


@pytest.mark.parametrize("missed", [0, 1, 4, 30])
def test_a_webcams_frame_is_the_next_one_filmed_however_long_the_last_read_took(webcam, missed):
    camera = cameras.UsbCamera(0)
    webcam.film(missed)
    assert camera.frame() == pytest.approx(((missed + 1) / 15, (missed + 1) / 15))
    webcam.plugged = False
    with pytest.raises(FaultError, match="stopped sending"):
        camera.frame()


def test_a_focus_of_zero_is_locked_and_a_setting_that_the_webcam_lacks_is_not(webcam):
    assert cameras.UsbCamera(0).lock() == {"exposure": 156, "focus": 0}
    assert (webcam.settings[cv2.CAP_PROP_AUTOFOCUS], webcam.settings[cv2.CAP_PROP_AUTO_WB]) == (
        0,
        1,
    )
