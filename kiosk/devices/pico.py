"""The kiosk's end of the line to the Pico. A thread finds it, greets it and keeps it answering."""

import errno
import secrets
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from queue import SimpleQueue
from threading import Event, Thread

from serial import Serial
from serial.tools.list_ports import comports

from firmware import protocol
from kiosk.signals import Claim, Lamp, PicoState

_MICROPYTHON_USB_ID = 0x2E8A, 0x0005
_HEARTBEAT_SECONDS, _RETRY_SECONDS, _READ_SECONDS = 0.5, 1.0, 0.02
_LETTERS = {
    Lamp.TURN: protocol.TURN,
    Lamp.VIEWED: protocol.VIEWED,
    Lamp.NARRATES: protocol.NARRATES,
}
_CLAIMS = {str(seat): Claim(seat) for seat in range(protocol.SEATS)}


def find_ports(setting: str) -> list[str]:
    """Any Pico with MicroPython matches, so only the greeting shows that it is Dicecup's."""
    if setting.lower() != "auto":
        return [setting]
    return [port.device for port in comports() if (port.vid, port.pid) == _MICROPYTHON_USB_ID]


def open_port(port: str) -> Serial:
    return Serial(port, 115200, timeout=_READ_SECONDS, write_timeout=1, exclusive=True)


class PicoLink:
    """Sends lamps and tones to the Pico, and posts its state and the seats' presses."""

    def __init__(self, setting: str, post: Callable[[Claim | PicoState], None]) -> None:
        """`post` is called on the link's thread, so it must only enqueue."""
        self._setting, self._post = setting, post
        self._state: PicoState | None = None
        self._lamps, self._tones = protocol.DARK * protocol.SEATS, SimpleQueue[int]()
        self._closing = Event()
        self._thread = Thread(target=self._keep_linked, daemon=True)
        self._thread.start()

    def show(self, lamps: Mapping[int, Lamp]) -> None:
        self._lamps = "".join(
            _LETTERS[lamps[seat]] if seat in lamps else protocol.DARK
            for seat in range(protocol.SEATS)
        )

    def sound(self, hertz: int) -> None:
        if self._state and self._state.port:
            self._tones.put(hertz)

    def close(self) -> None:
        self._closing.set()
        self._thread.join(2)

    def _report(self, state: PicoState) -> None:
        if state != self._state:
            self._state = state
            self._post(state)

    def _keep_linked(self) -> None:
        while not self._closing.is_set():
            fault = ""
            with suppress(OSError, TypeError):  # pyserial's scan trips on a port that is leaving
                for port in find_ports(self._setting):
                    fault = self._try(port)
            self._report(PicoState(fault=fault))
            self._closing.wait(_RETRY_SECONDS)

    def _try(self, port: str) -> str:
        """Talks for as long as it can, and says why it stopped."""
        try:
            with open_port(port) as serial:
                version = self._greet(serial)
                if version == str(protocol.VERSION):
                    self._converse(serial)
                    return "The Pico stopped answering: check its cable"
        except Exception as error:  # termios.error, among others, is no OSError
            if getattr(error, "errno", None) == errno.EACCES:
                return f"{port} may not be opened: join the group dialout"
            return "The Pico cannot be reached: check its cable"
        if version:
            return "The Pico's firmware is of another version: run dicecup flash"
        return "The Pico does not answer: run dicecup flash"

    def _listen(self, serial: Serial) -> Iterator[list[str]]:
        """Each message, or an empty one while none comes, until the Pico falls silent."""
        listener, heard = protocol.Listener(), time.monotonic()
        while time.monotonic() - heard < protocol.SILENCE_MS / 1000 and not self._closing.is_set():
            messages = listener.hear(serial.read(serial.in_waiting or 1))
            if any(words[0] == "ALIVE" for words in messages):
                heard = time.monotonic()
            yield from messages or [[]]

    def _greet(self, serial: Serial) -> str | None:
        """The firmware's version. The token tells this answer from lines left in its buffer."""
        token, due = secrets.token_hex(4), 0.0
        for words in self._listen(serial):
            if words[::2] == ["DICECUP", token]:
                return words[1]
            if time.monotonic() >= due:
                serial.write(protocol.line("HELLO", protocol.VERSION, token))
                due = time.monotonic() + _HEARTBEAT_SECONDS
        return None

    def _converse(self, serial: Serial) -> None:
        shown, due, self._tones = "", 0.0, SimpleQueue()
        for words in self._listen(serial):
            match words:
                case ["SEAT", seat] if seat in _CLAIMS:
                    self._post(_CLAIMS[seat])
                case ["ALIVE", levels]:
                    held = tuple(seat for seat, level in enumerate(levels) if level == "1")
                    self._report(PicoState(str(serial.port), held=held))
            if self._lamps != shown or time.monotonic() >= due:
                shown, due = self._lamps, time.monotonic() + _HEARTBEAT_SECONDS
                serial.write(protocol.line("LAMPS", shown))
            while not self._tones.empty():
                serial.write(protocol.line("TONE", self._tones.get()))
        serial.write(protocol.line("LAMPS", protocol.DARK * protocol.SEATS))
