"""What a view may show besides words and dice.

The kiosk paints each in `figure_art.py`, and a browser gets the template of the same name.
"""

from dataclasses import dataclass, field
from fractions import Fraction

from kiosk.signals import Picture
from kiosk.ui.faces import Face
from kiosk.ui.forecast import Forecast
from kiosk.ui.roll_figures import Bars, Total


@dataclass(frozen=True)
class Photo:
    """What the camera saw, with the places that matter ringed."""

    picture: Picture
    rings: tuple[tuple[float, float, float], ...] = ()  # x, y and size in the camera's frame
    box: tuple[float, float, float, float] | None = None  # as shares of the picture


@dataclass(frozen=True)
class Node:
    """One person or group on a map."""

    label: str
    detail: str = ""
    boxed: bool = False


@dataclass(frozen=True)
class Graph:
    """A map. Its nodes stand for the view's first choices, and light up with them."""

    nodes: tuple[Node, ...]
    edges: tuple[tuple[int, int, int | None], ...]  # two nodes, and a rating unless it is dotted


@dataclass(frozen=True)
class Chance:
    """One outcome of a roll."""

    label: str
    chance: Fraction
    good: bool


@dataclass(frozen=True)
class Scale:
    """A value on a line from -`reach` to +`reach`."""

    label: str
    value: int
    reach: int


@dataclass(frozen=True)
class Odds:
    """The outcomes of a roll, side by side."""

    chances: tuple[Chance, ...]


@dataclass(frozen=True)
class Meter:
    """A bar that fills from 0 to 1."""

    level: float


@dataclass(frozen=True)
class Cell:
    """One short value in a grid. A marked one stands out."""

    text: str
    marked: bool = False


@dataclass(frozen=True)
class GridRow:
    """One seat's line of a grid."""

    seat: int
    name: str
    cells: tuple[Cell, ...]


@dataclass(frozen=True)
class Grid:
    """Short values under headings, with a row for each seat."""

    headings: tuple[str, ...]
    rows: tuple[GridRow, ...]


@dataclass(frozen=True)
class QrCode:
    """An address for a phone's camera."""

    rows: tuple[bytes, ...] = field(repr=False)  # with 1 for a dark square


@dataclass(frozen=True)
class Card:
    """What one side shows in a showdown. A die with no value is one that the kiosk never saw."""

    seat: int | None
    name: str
    dice: tuple[Face, ...]
    total: str = ""
    kind: str = ""  # a word that goes with the total
    remarks: tuple[str, ...] = ()
    wins: bool = False

    @property
    def detail(self) -> str:
        return " · ".join(filter(None, (*self.remarks, f"{self.kind} {self.total}".strip())))


@dataclass(frozen=True)
class Showdown:
    """Cards that are turned over one by one. The view's words wait until the last is turned."""

    cards: tuple[Card, ...]

    @property
    def seconds(self) -> float:
        return min(0.45 * sum(bool(card.total) for card in self.cards), 2.7)

    @property
    def cue(self) -> object:
        """It is played again only when this changes."""
        return [(card.seat, card.dice) for card in self.cards if card.total]


@dataclass(frozen=True)
class Person:
    """One end of a passing."""

    seat: int | None
    name: str


@dataclass(frozen=True)
class Passing:
    """Dice that slide from one person towards another."""

    giver: Person
    taker: Person
    dice: tuple[Face, ...]

    @property
    def seconds(self) -> float:
        return 0.5

    @property
    def cue(self) -> object:
        return self


Moving = Passing | Showdown
Figure = Bars | Total | Forecast | Graph | Grid | Meter | Odds | Scale | Moving
