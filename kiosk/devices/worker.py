"""A child process that is restarted when it dies or misses its deadline.

A hung camera cannot be stopped from a thread, and some builds of SciPy hold the GIL as they solve.
"""

import multiprocessing
import signal
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from queue import SimpleQueue
from threading import Thread
from typing import Any

_RESTART_PAUSE = 3.0
_START_SECONDS = 40.0  # long enough for a Pi to load OpenCV from a slow card


def _run(job: Callable[[Connection], None], pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the kiosk stops its own children
    with suppress(EOFError, ConnectionError):
        job(pipe)


class _Child:
    """Threads work its pipe, since a child that freezes in mid-message would freeze the loop."""

    def __init__(self, job: Callable[[Connection], None]) -> None:
        context = multiprocessing.get_context("spawn")  # a fork would inherit the display
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_run, args=(job, theirs), daemon=True)
        self._process.start()
        theirs.close()
        self.received, self.to_send = SimpleQueue[Any](), SimpleQueue[object]()
        self._receiver = Thread(target=self._receive, daemon=True)
        self._receiver.start()
        Thread(target=self._send, daemon=True).start()

    @property
    def ended(self) -> bool:
        return not self._receiver.is_alive()

    def kill(self) -> None:
        self._process.kill()
        self._process.join(0.5)
        self.to_send.put(None)

    def _receive(self) -> None:
        with suppress(EOFError, OSError):
            while True:
                self.received.put(self._pipe.recv())

    def _send(self) -> None:
        with suppress(OSError):
            for message in iter(self.to_send.get, None):
                self._pipe.send(message)


class Worker:
    """Keeps one job running in a child process, and passes messages both ways."""

    def __init__(self, job: Callable[[Connection], None], deadline: float) -> None:
        """After its first message, `job` must send one every `deadline` seconds, if only None."""
        self._job, self._deadline = job, deadline
        self._child: _Child | None = None
        self._due = self._restart_at = 0.0

    @property
    def running(self) -> bool:
        return self._child is not None

    def send(self, message: object) -> None:
        if self._child:
            self._child.to_send.put(message)

    def poll(self, now: float, greeting: Callable[[], None] = lambda: None) -> list[Any]:
        """What the child has sent. `greeting` is called whenever a new child starts."""
        if not self._child:
            if now >= self._restart_at:
                self._child, self._due = _Child(self._job), now + _START_SECONDS
                greeting()
            return []
        ended, messages = self._child.ended, []
        while not self._child.received.empty():
            messages.append(self._child.received.get())
            self._due = now + self._deadline
        if ended or now > self._due:
            self.stop()
            self._restart_at = now + _RESTART_PAUSE
        return [message for message in messages if message is not None]

    def stop(self) -> None:
        if self._child:
            self._child.kill()
            self._child = None
