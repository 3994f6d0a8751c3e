"""What a game gives the kiosk."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from kiosk.core.joining import Joining
from kiosk.core.viewer import Pages, Viewer
from kiosk.storage.rulebook import Rulebook
from rules.action import State
from vision.kinds import Kind


@dataclass(frozen=True, kw_only=True)
class Game(Rulebook[State]):
    """A game's rulebook, with the pages on which it is played."""

    kinds: frozenset[Kind]  # of dice, until a page asks for others
    pages: Pages
    joining: Joining[State] | None = None  # without it, a phone can only take a seat that exists
    # For each pattern, what it means. A web page on which it appears says so.
    shorthand: Mapping[str, str] = field(default_factory=dict)
    viewer: type[Viewer[State]] = Viewer  # a subclass, if its pages share more than the table
    # Whether the call with that id can still take dice, for a game that has many open at once.
    may_be_answered: Callable[[State, str], bool] = lambda table, call: True
    warm_up: Callable[[], object] = lambda: None  # loads what is slow, after the first screen
