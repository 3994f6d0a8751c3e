"""What a game gives the kiosk."""

from dataclasses import dataclass

from kiosk.core.viewer import PageOf, Session
from kiosk.storage.rulebook import Rulebook
from rules.action import State
from vision.kinds import Kind


@dataclass(frozen=True)
class Pages:
    home: PageOf  # it follows from the game alone, so a restart lands on it
    menu: PageOf
    board: PageOf  # the table view
    phone: PageOf  # what one seat has to do now
    sheet: PageOf


@dataclass(frozen=True)
class Game(Rulebook[State]):
    """A game's rulebook, with the pages on which it is played."""

    kinds: frozenset[Kind]  # of dice, until a page asks for others
    session: type[Session[State]]
    pages: Pages
