"""The registry of games: what storage must know of each."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Generic

from rules.action import Action, State
from rules.samsara import actions
from rules.samsara.table import Table


@dataclass(frozen=True)
class Game(Generic[State]):
    name: str
    state: type[State]
    actions: Mapping[str, type[Action[State]]]
    ends_round: Callable[[Action[State]], bool]


SAMSARA = Game(
    "samsara",
    Table,
    actions.BY_NAME,
    lambda action: isinstance(action, actions.scenes.EndRound | actions.scenes.VoidRound),
)
