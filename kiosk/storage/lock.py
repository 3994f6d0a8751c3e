"""One kiosk at a time has a data folder."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from kiosk.faults import FaultError, explained


class InUseError(FaultError):
    """Another kiosk has the data folder."""


@contextmanager
def reserved(data: Path) -> Iterator[None]:
    """The lock ends with the process, however that ends."""
    lock = FileLock(data / ".kiosk.lock")
    with explained(f"Nothing can be saved in {data}"):
        try:
            lock.acquire(blocking=False)
        except Timeout:
            raise InUseError(f"Another Dicecup is using {data}: close it first") from None
    try:
        yield
    finally:
        lock.release()
