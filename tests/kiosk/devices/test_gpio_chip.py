"""Finding the header's GPIO chip, whose number differs from Pi to Pi."""

import sys
from collections import defaultdict
from unittest.mock import MagicMock

import gpiozero
import pytest
from gpiozero.pins.local import LocalPiFactory

from kiosk.devices import gpio_chip
from kiosk.devices.buttons import GpioButtons
from kiosk.settings.sections import Pins

PI_5, PI_4 = 0xC04170, 0xC03111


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
