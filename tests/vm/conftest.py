"""make vm: one arm64 machine serves every check, and each check starts the kiosk afresh."""

import shlex
import shutil
from pathlib import Path

import pytest

from kiosk.devices.camera_process import NO_CAMERA as NO_CAMERA_FAULT
from kiosk.signals import ButtonsState, CameraState
from tests.vm.disks import kiosk_disk, overlay
from tests.vm.machine import PANEL, Machine
from tests.vm.mirror import Mirror

DATA = "/var/lib/dicecup"
NO_BUTTONS_FAULT = "No GPIO buttons (No module named 'lgpio'): use the keyboard or touch"
NO_CAMERA = '[display]\nrotation = 90\nsound = false\n[camera]\nsource = "none"\n'


def twin_of(kiosk):
    """A kiosk on this computer, with the same two faults as the machine's."""
    twin = kiosk()
    twin.host.handle(CameraState(NO_CAMERA_FAULT))
    twin.host.handle(ButtonsState(NO_BUTTONS_FAULT))
    return twin


def pytest_collection_modifyitems(items):
    """The check of the first boot must see the data folder as the installer left it."""
    items.sort(key=lambda item: "after_the_installer" not in item.name)


@pytest.fixture(scope="session")
def machine():
    """It has been through the real installer, and this is the boot after it."""
    machine = Machine(overlay("in-use.qcow2", kiosk_disk()))
    try:
        yield machine.boot()
    finally:
        machine.close()


@pytest.fixture
def start(machine, kiosk):
    """Starts the service on a new data folder, in which a script has been played."""

    def start(script="", settings=NO_CAMERA):
        kiosk(script, settings=settings).host.close()
        twin = twin_of(kiosk)
        shutil.rmtree(machine.shared / "data", ignore_errors=True)
        shutil.copytree(twin.folder.path, machine.shared / "data")
        machine.run(
            f"""systemctl stop dicecup
            rm -rf {DATA}; cp -r /mnt/data {DATA}; chown -R dicecup: {DATA}
            systemctl start dicecup"""
        )
        return Mirror(machine, twin)

    return start


@pytest.fixture
def touchscreen(machine):
    program = shlex.quote((Path(__file__).parent / "guest/touchscreen.py").read_text())
    machine.run("modprobe uinput; rm -f /run/touch")
    machine.run(f"systemd-run --unit touchscreen python3 -c {program} {PANEL[0]} {PANEL[1]}")
    machine.until("test -p /run/touch && udevadm settle")
    yield
    machine.run("systemctl stop touchscreen")
