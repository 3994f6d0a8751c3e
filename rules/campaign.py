"""What a campaign of any game has: seats, names and texts."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import astuple, dataclass, replace
from typing import Any

from rules.action import Action, Outcome
from rules.campaign_events import CampaignNamed
from rules.edits import edited
from rules.refusal import require, tidy, tidy_name

DIRECTOR = 0  # the seat of the Director or game master; players have 1 to MOST_PLAYERS
MOST_PLAYERS = 8
GAME_MASTER = "Game master"


def newcomer(names: Mapping[int, str]) -> tuple[int, str]:
    """The first free seat, and a name that nobody has."""
    free = [seat for seat in range(1, MOST_PLAYERS + 1) if seat not in names]
    require(free, f"A table seats at most {MOST_PLAYERS} players.")
    taken = {name.casefold() for name in names.values()}
    offered = (f"Player {free[0] + later}" for later in range(len(taken) + 1))
    return free[0], next(name for name in offered if name.casefold() not in taken)


def unused_name(text: str, taken: Iterable[str]) -> str:
    name = tidy_name(text)
    require(name.casefold() not in map(str.casefold, taken), f"Someone is already called {name}.")
    return name


def signed(number: int) -> str:
    return f"{number:+}" if number else "0"


def _leaves(record: object) -> Iterator[object]:
    if isinstance(record, tuple):
        for part in record:
            yield from _leaves(part)
    else:
        yield record


def require_tidy(table: Any, least: int = 0) -> None:
    """For a table that came from outside, where no action has vouched for it."""
    require(table.name, "The campaign's name is blank.")
    for leaf in _leaves(astuple(table)):
        if isinstance(leaf, str):
            require(
                tidy(leaf) == leaf, f"The text {leaf[:30]!r} has stray spacing or control codes."
            )
        elif isinstance(leaf, int | float):
            require(least <= leaf < 1e9, f"The number {leaf} is out of range.")


def require_seated(seats: Sequence[int], allowed: range = range(1, MOST_PLAYERS + 1)) -> None:
    require(
        list(seats) == sorted({seat for seat in seats if seat in allowed}),
        f"Seats run from {allowed[0]} to {allowed[-1]}, in order.",
    )


def require_named(names: Sequence[str]) -> None:
    require(all(names) and len({*names}) == len(names), "A name is blank or used twice.")


@dataclass(frozen=True)
class NameCampaign(Action[Any]):
    """Renames the campaign, in any game."""

    name: str

    def apply(self, table: Any) -> Outcome[Any]:
        name = tidy_name(self.name)
        return edited(table, replace(table, name=name), CampaignNamed(name))
