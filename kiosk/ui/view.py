"""A screen as typed data. Pages build views; the navigator and the painter use them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from fractions import Fraction

from kiosk.signals import Button, Lamp, Picture, Sighted
from rules.dice import VALUES, Dice, Pool, Role
from rules.polyhedra import Pile, Polyhedral, Roll
from vision.kinds import PIPS_ONLY, Kind

Act = Callable[[], object]
Sort = Role | Kind  # Samsara tells its dice apart by colour, and the other games by shape


def values_of(sort: Sort) -> range:
    return VALUES if isinstance(sort, Role) else range(1, sort.sides + 1)


@dataclass(frozen=True)
class Face:
    sort: Sort
    value: int = 0  # none for a die that is only counted
    doubtful: bool = False


def faces(dice: Dice | Pool) -> tuple[Face, ...]:
    if isinstance(dice, Pool):
        return tuple(map(Face, dice.roles))
    return tuple(Face(die.role, die.value) for die in dice)


def polyhedra(dice: Roll | Pile) -> tuple[Face, ...]:
    return tuple(
        Face(Kind(f"d{die.sides}"), die.value)
        if isinstance(die, Polyhedral)
        else Face(Kind(f"d{die}"))
        for die in dice
    )


@dataclass(frozen=True)
class Choice:
    """One line of a list, or one tile. In a view's `rows`, it is only shown."""

    label: str
    act: Act | None = field(default=None, compare=False)
    dice: tuple[Face, ...] = ()
    detail: str = ""
    spare: tuple[Face, ...] = ()
    note: str = ""  # shown under the list while this is selected
    starred: bool = False
    verb: str = "Choose"  # what OK does to it


@dataclass(frozen=True)
class Key:
    label: str
    act: Act = field(compare=False)


@dataclass(frozen=True)
class Chip:
    """A seat in the strip along the bottom."""

    label: str
    state: str
    current: bool = False
    done: bool = False


@dataclass(frozen=True)
class Photo:
    picture: Picture
    rings: tuple[tuple[float, float, float], ...] = ()  # x, y and size in the camera's frame
    box: tuple[float, float, float, float] | None = None  # as shares of the picture


@dataclass(frozen=True)
class Node:
    label: str
    detail: str = ""
    boxed: bool = False


@dataclass(frozen=True)
class Graph:
    """Its nodes stand for the view's first choices, and light up with them."""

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
class Catch:
    """The page wants dice."""

    take: Callable[[Sighted], object] = field(compare=False)
    pool: Pool | None = None
    early: bool = False  # dice that settled before the page opened count too, if they are that pool
    pile: Pile = ()  # in place of a pool, for dice with numerals
    kinds: frozenset[Kind] = PIPS_ONLY


@dataclass(frozen=True)
class Secret:
    """What Peek shows, and whose it is."""

    seat: int
    owner: str
    build: Callable[[], "View"] = field(compare=False)


class Layout(Enum):
    LIST = auto()
    TILES = auto()


@dataclass(frozen=True)
class View:
    name: str  # for scripts and screenshots
    title: str
    headline: str = ""
    prompt: str = ""
    warning: str = ""
    dice: tuple[Face, ...] = ()
    number: str = ""  # large, between arrows
    entry: str | None = None  # text being written
    meter: float | None = None
    odds: tuple[Chance, ...] = ()
    scale: Scale | None = None
    qr_code: tuple[bytes, ...] = field(default=(), repr=False)  # rows, with 1 for a dark square
    rows: tuple[Choice, ...] = ()
    choices: tuple[Choice, ...] = ()
    layout: Layout = Layout.LIST
    preselected: int = 0
    topic: object = field(
        default=None, compare=False
    )  # the selection starts afresh when it changes
    chips: tuple[Chip, ...] = ()
    photo: Photo | None = None
    graph: Graph | None = None
    keys: Mapping[Button, Key] = field(default_factory=dict)  # in place of the usual meanings
    secret: Secret | None = None
    catch: Catch | None = None
    surveys: frozenset[Kind] = frozenset()  # the camera shows these, in place of watching for rolls
    on_typed: Callable[[str], object] | None = field(default=None, compare=False)
    on_entered: Callable[[str], object] | None = field(default=None, compare=False)  # all at once
    on_claim: Callable[[int], object] | None = field(default=None, compare=False)
    lamps: Mapping[int, Lamp | None] = field(default_factory=dict)  # by seat, in public views


Page = Callable[[], View]


@dataclass(frozen=True)
class Screen:
    """All that the painter is given."""

    view: View
    selected: int
    hints: Mapping[Button, str]
    private_to: str  # whose secrets these are, if anyone's
    notice: str
    colours: Mapping[Role, str]
