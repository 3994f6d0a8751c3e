"""The registry of games, and what each gives the kiosk."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any, Generic

from rules.action import Action, State
from vision.kinds import Kind

if TYPE_CHECKING:
    from kiosk.session import PageOf, Session
    from kiosk.tomlfile import TomlFile

# Each has a `GAME` in kiosk/NAME/game.py, which is loaded only when it is played.
TITLES = {
    "samsara": "Samsara",
    "contest": "SAMSARA d12",
    "unistat": "Unistat",
    "karmaic": "Karmaic Influences",
}
MAIN_GAME = "samsara"
ActionTypes = tuple[type[Action[Any]], ...]


def no_basis(table: object, seat: int) -> None:
    """For a request that means the same whenever it is approved."""


@dataclass(frozen=True)
class Records(Generic[State]):
    """How a campaign is summed up, and goes to and from files."""

    progress: Callable[[State], tuple[str, int]]  # what the game counts, and how many so far
    unfinished: Callable[[State], str]  # the round in progress, by name
    exported: Callable[[State, bool], State]  # less that round, and with secrets or without
    require_sound: Callable[[State], None]
    prepared: Callable[["TomlFile"], State]
    chronicle: Callable[[State, bool], Mapping[str, list[str]]]  # Markdown, by heading


@dataclass(frozen=True)
class Pages:
    home: "PageOf"  # it follows from the game alone, so a restart lands on it
    menu: "PageOf"
    board: "PageOf"  # the table view
    phone: "PageOf"  # what one seat has to do now
    sheet: "PageOf"


@dataclass(frozen=True)
class Game(Generic[State]):
    name: str
    state: type[State]  # a frozen dataclass, of which the first field is the campaign's name
    actions: Mapping[str, type[Action[State]]]
    round_ends: ActionTypes
    # From a player's phone, these wait for the Director. Each lapses if its basis changes.
    approved: Mapping[type[Action[State]], Callable[[State, int], object]]
    seats: Callable[[State], Mapping[int, str]]
    kinds: frozenset[Kind]  # of dice, until a page asks for others
    session: type["Session[State]"]
    pages: Pages
    records: Records[State]
    past_undo: str  # what to do about a mistake that undo cannot reach

    @property
    def title(self) -> str:
        return TITLES[self.name]


def game_named(name: str) -> Game[Any]:
    game: Game[Any] = import_module(f"kiosk.{name}.game").GAME
    return game


def game_of(state: State) -> Game[State]:
    return next(game for game in map(game_named, TITLES) if isinstance(state, game.state))
