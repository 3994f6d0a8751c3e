"""The ways in which the kiosk can be left from its own screen."""

from enum import StrEnum


class Exit(StrEnum):
    """Each is its own label in the menu."""

    QUIT = "Quit"
    SHUT_DOWN = "Shut down"
    CONSOLE = "Exit to a console"


def exits(leaving: str) -> tuple[Exit, ...]:
    """All that go with the usual one. An appliance has taken a console, and can give it back."""
    if leaving == Exit.SHUT_DOWN:
        return Exit.CONSOLE, Exit.SHUT_DOWN
    return (Exit(leaving),) if leaving else ()
