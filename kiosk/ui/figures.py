"""What a view may show besides words and dice.

The kiosk paints each in `pictures.py`, and a browser gets the template of the same name.
"""

from dataclasses import dataclass, field
from fractions import Fraction

from kiosk.signals import Picture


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
class QrCode:
    """An address for a phone's camera."""

    rows: tuple[bytes, ...] = field(repr=False)  # with 1 for a dark square


Figure = Graph | Meter | Odds | Scale
