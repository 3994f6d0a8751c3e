"""What a game supplies so that a newcomer's phone can take a seat."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Generic

from rules.action import Action, State


@dataclass(frozen=True)
class Joining(Generic[State]):
    """How a new character is made. The first of its `ways` seats them, and `rename` names them."""

    ways: Callable[[State], Mapping[str, Action[State]]]  # by label, with the usual one first
    rename: Callable[[int, str], Action[State]]
    question: str = ""  # what the ways are the answers to, if there are several
    # Such a seat is claimed only with a press at the kiosk, as the Director's is.
    holds_secret: Callable[[State, int], bool] = lambda table, seat: False
