"""The one error that reaches a person as it stands."""

from collections.abc import Iterator
from contextlib import contextmanager


class FaultError(Exception):
    """Bad input or a failed device. Its message is one line that names the cause."""


@contextmanager
def explained(failure: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        raise FaultError(f"{failure}: {cause.lower()}") from None
