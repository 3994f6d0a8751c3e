"""The real firmware, under real MicroPython, against the kiosk's real link."""

import os
import subprocess
from random import Random
from types import SimpleNamespace

import pytest

from firmware import pins, protocol
from kiosk.devices import pico as link_module
from kiosk.devices.pico import PicoLink
from kiosk.signals import Claim, Lamp, PicoState
from tests.pico import ROOT, Pico, micropython, until


class Host:
    def __init__(self, port):
        self.posted = []
        self.link = PicoLink(str(port), self.posted.append)

    @property
    def state(self):
        return [PicoState(), *(each for each in self.posted if isinstance(each, PicoState))][-1]

    @property
    def claims(self):
        return [each.seat for each in self.posted if isinstance(each, Claim)]

    def press(self, pico, seat):
        pico.hold(seat)
        until(lambda: seat in self.state.held)
        pico.let_go(seat)
        until(lambda: self.state.port and not self.state.held)


@pytest.fixture
def pico(tmp_path):
    pico = Pico(tmp_path)
    yield pico
    pico.unplug()


@pytest.fixture
def connect(pico):
    hosts = []

    def connect(port=pico.port):
        hosts.append(Host(port))
        return hosts[-1]

    yield connect
    for host in hosts:
        host.link.close()


@pytest.fixture
def host(pico, connect):
    pico.plug_in()
    host = connect()
    until(lambda: host.state.port)
    return host


def test_the_tray_is_lit_white_with_no_kiosk(pico):
    pico.plug_in()
    assert set(until(lambda: pico.log(f"GP{pins.RING}"))) == {"24 0 0 0 255"}


def test_lamps_tones_and_buttons(pico, host):
    host.link.show({0: Lamp.VIEWED, 8: Lamp.TURN})
    host.link.sound(523)
    until(lambda: len(pico.lamp(0)) > 4 and pico.log(f"GP{pins.BUZZER}") == ["523", "0"])
    host.press(pico, 8)
    host.press(pico, 0)
    assert (host.claims, pico.lamp(8), pico.lamp(1)) == ([8, 0], ["1"], [])
    host.link.close()
    until(lambda: pico.lamp(8) == ["1", "0"])


def test_noise_and_half_lines_change_nothing_in_either_direction(pico, host):
    chance = Random(1)
    wrong = [
        ("LAMPS", "TT"),
        ("TONE", "x"),
        ("TONE", 1),
        ("TONE",),
        ("SEAT", 9),
        ("ALIVE",),
        ("?",),
    ]
    for words in wrong * 3:
        for send in (pico.noise_to_pico, pico.noise_to_kiosk):
            send(chance.randbytes(40) + b"\x03\x04$LAMPS TTTTTTTTT*00000000\n$SEAT 2*1")
            send(protocol.line(*words))
    host.press(pico, 5)
    assert (host.claims, pico.boots, pico.lamp(1), pico.log(f"GP{pins.BUZZER}")) == ([5], 1, [], [])


def test_after_a_reset_or_unplugging_the_lamps_come_back_and_no_old_press_arrives(pico, host):
    host.link.show({2: Lamp.TURN})
    until(lambda: pico.lamp(2))
    pico.reset()
    until(lambda: len(pico.lamp(2)) == 2)
    pico.unplug()
    until(lambda: "check its cable" in host.state.fault)
    pico.hold(4)
    pico.plug_in()
    pico.noise_to_kiosk(protocol.line("DICECUP", 1, "stale") + protocol.line("SEAT", 7))
    until(lambda: len(pico.lamp(2)) == 3 and host.state.held == (4,))
    assert host.claims == []


def test_the_watchdog_restarts_hung_firmware_and_the_kiosk_says_so_meanwhile(pico, host):
    (pico.bench / "hang").touch()
    until(lambda: pico.log("watchdog"))
    (pico.bench / "hang").unlink()
    until(lambda: pico.boots > 1 and host.state.port)
    assert any("stopped answering" in state.fault for state in host.posted)


def test_the_lamps_go_dark_when_the_kiosk_falls_silent(pico):
    pico.plug_in()
    until(lambda: pico.log(f"GP{pins.RING}"))
    pico.noise_to_pico(protocol.line("HELLO", 1, "a") + protocol.line("LAMPS", "-T-------"))
    until(lambda: pico.lamp(1) == ["1", "0"])
    assert pico.boots == 1


def test_the_kiosk_picks_its_pico_from_the_usb_ports(pico, connect, monkeypatch, tmp_path):
    ports = [
        SimpleNamespace(device=str(tmp_path / "modem"), vid=0x1234, pid=5),
        SimpleNamespace(device=str(tmp_path / "other-pico"), vid=0x2E8A, pid=5),
        SimpleNamespace(device=str(pico.port), vid=0x2E8A, pid=5),
    ]
    monkeypatch.setattr(link_module, "comports", lambda: ports)
    assert link_module.find_ports("Auto") == [ports[1].device, ports[2].device]
    pico.plug_in()
    host = connect("auto")
    assert until(lambda: host.state.port) == str(pico.port)


def test_other_firmware_is_named_and_flashing_mends_it(pico, connect, dicecup):
    shared = pico.flash / "firmware" / "protocol.py"
    shared.write_text(shared.read_text().replace("VERSION = 1", "VERSION = 0"))
    pico.plug_in()
    host = connect()
    assert "another version: run dicecup flash" in until(lambda: host.state.fault)
    host.link.close()
    assert dicecup("flash", "--port", pico.port)[0] == 0
    assert shared.read_text() == (ROOT / "firmware" / "protocol.py").read_text()


def test_one_command_flashes_a_blank_pico(tmp_path, dicecup):
    pico = Pico(tmp_path, flashed=False).plug_in()
    try:
        assert dicecup("flash", "--port", pico.port) == (
            0,
            f"The Pico on {pico.port} is flashed, and answers.\n",
            "",
        )
    finally:
        pico.unplug()
    status, _, error = dicecup("flash", "--port", pico.port)
    assert (status, "cannot be opened" in error) == (2, True)


def test_two_buttons_held_at_power_up_leave_the_prompt_free(pico):
    pico.hold(0)
    pico.hold(1)
    pico.plug_in()
    with link_module.open_port(str(pico.port)) as serial:
        until(lambda: serial.write(b"print(6 * 7)\r") and b"42" in serial.read(999))


def test_a_bouncing_seat_button_is_one_press_and_a_spike_is_none(tmp_path):
    program = """
from firmware.seats import Seat
seat, levels = Seat(1, 0), "1" * 30 + "0" + "1" * 30 + "0100110" + "0" * 40 + "1011001" + "1" * 40
presses = []
for now, level in enumerate(levels):
    seat._button.value = lambda: int(level)
    presses += [now] * seat.pressed(now)
print(presses, seat.held)
"""
    paths = {"MICROPYPATH": f"{ROOT}/tests/firmware/stubs:{ROOT}", "BENCH": str(tmp_path)}
    shown = subprocess.check_output([micropython(), "-c", program], env=os.environ | paths)
    assert shown == b"[87] False\n"
