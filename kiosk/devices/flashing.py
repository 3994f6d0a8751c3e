"""Puts the firmware on a Pico that has MicroPython."""

import errno
import os
import subprocess
import sys
import time
from contextlib import closing, suppress
from importlib.resources import files
from queue import Empty, SimpleQueue

from firmware import protocol
from kiosk.devices.pico import PicoLink, find_ports, open_port
from kiosk.faults import FaultError
from kiosk.signals import Claim, PicoState

_RESTART_SECONDS, _COPY_SECONDS, _PAUSE_SECONDS = 15, 60, 1.0
_NO_PICO = (
    "No Pico with MicroPython was found: check its cable. A new one needs MicroPython first: "
    "plug it in with BOOTSEL held, and copy the UF2 file from micropython.org to it"
)


def _the_port(setting: str) -> str:
    ports = find_ports(setting)
    if not ports:
        raise FaultError(_NO_PICO)
    if len(ports) > 1:
        raise FaultError(f"There are Picos on {' and '.join(ports)}: choose one with --port")
    return ports[0]


def _stop_firmware(port: str) -> None:
    """Dicecup's firmware ignores Ctrl-C. To any other program this line is only noise."""
    try:
        with open_port(port) as serial:
            serial.write(protocol.line("MAINTAIN"))
            time.sleep(_PAUSE_SECONDS / 4)
    except OSError as error:
        cause = os.strerror(error.errno).lower() if error.errno else "it is no serial port"
        cause = "a kiosk is using it" if error.errno == errno.EAGAIN else cause
        raise FaultError(f"{port} cannot be opened: {cause}") from None


def _once_it_is_back(setting: str) -> str:
    """A reset takes the port away, and it may return under another name."""
    deadline = time.monotonic() + _RESTART_SECONDS
    while time.monotonic() < deadline:
        time.sleep(_PAUSE_SECONDS)
        with suppress(FaultError, OSError), open_port(port := _the_port(setting)):
            return port
    raise FaultError("The Pico did not come back from its reset: unplug it, and try again")


def _copy(port: str) -> None:
    source = files("firmware")
    modules = sorted(str(file) for file in source.iterdir() if file.name.endswith(".py"))
    steps = [
        ["exec", "import os\nif 'firmware' not in os.listdir(): os.mkdir('firmware')"],
        ["fs", "cp", *modules, ":firmware/"],
        ["fs", "cp", str(source / "main.py"), ":main.py"],
        ["reset"],
    ]
    command = [sys.executable, "-m", "mpremote", "connect", f"port:{port}", "resume"]
    command += [word for step in steps for word in (*step, "+")][:-1]
    try:
        subprocess.run(command, check=True, capture_output=True, text=True, timeout=_COPY_SECONDS)
    except subprocess.TimeoutExpired:
        raise FaultError(f"{port} does not answer as MicroPython does") from None
    except subprocess.CalledProcessError as error:
        cause = (error.stderr or error.stdout).strip().rpartition("\n")[2]
        raise FaultError(f"The firmware could not be copied to {port}: {cause}") from None


def flash(setting: str) -> str:
    """The port on which the new firmware has answered."""
    _stop_firmware(_the_port(setting))
    _copy(_once_it_is_back(setting))
    posted: SimpleQueue[Claim | PicoState] = SimpleQueue()
    with closing(PicoLink(_once_it_is_back(setting), posted.put)), suppress(Empty):
        while True:
            state = posted.get(timeout=_RESTART_SECONDS)
            if isinstance(state, PicoState) and state.port:
                return state.port
    raise FaultError("The firmware was copied, but does not answer: unplug the Pico, and try again")
