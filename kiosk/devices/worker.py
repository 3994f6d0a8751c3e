"""A child process that is restarted when it dies or misses its deadline.

A hung camera cannot be stopped from a thread, and some builds of SciPy hold the GIL as they solve.
"""

import multiprocessing
import signal
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

_RESTART_PAUSE = 3.0


def _child(job: Callable[[Connection], None], pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the kiosk stops its own children
    with suppress(EOFError, ConnectionError):
        job(pipe)


class Worker:
    def __init__(self, job: Callable[[Connection], None], deadline: float) -> None:
        """`job` must send something every `deadline` seconds, if only None."""
        self._job, self._deadline = job, deadline
        self._running: tuple[Any, Connection] | None = None
        self._heard = self._restart_at = 0.0

    @property
    def running(self) -> bool:
        return self._running is not None

    def send(self, message: object) -> None:
        if self._running:
            with suppress(ConnectionError):  # the next poll finds it dead
                self._running[1].send(message)

    def poll(self, now: float, greeting: Callable[[], None] = lambda: None) -> list[Any]:
        """What the child has sent. `greeting` is called whenever a new child starts."""
        if not self._running:
            if now >= self._restart_at:
                self._start(now)
                greeting()
            return []
        messages, pipe = [], self._running[1]
        try:
            while pipe.poll():
                messages.append(pipe.recv())
                self._heard = now
        except (EOFError, OSError):
            self._heard = float("-inf")
        if now - self._heard > self._deadline:
            self.stop()
            self._restart_at = now + _RESTART_PAUSE
        return [message for message in messages if message is not None]

    def stop(self) -> None:
        if self._running:
            process, pipe = self._running
            process.kill()
            process.join(1)
            pipe.close()
            self._running = None

    def _start(self, now: float) -> None:
        context = multiprocessing.get_context("spawn")  # a fork would inherit the display
        ours, theirs = context.Pipe()
        process = context.Process(target=_child, args=(self._job, theirs), daemon=True)
        process.start()
        theirs.close()
        self._running, self._heard = (process, ours), now
