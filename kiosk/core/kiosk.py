"""What every viewer shares, whichever campaign is open."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random

from kiosk.core.exits import Exit
from kiosk.core.tray import TrayState
from kiosk.devices.solver import Solver
from kiosk.settings.sections import Settings
from kiosk.storage.folder import DataFolder
from kiosk.ui.page_stack import Revision
from kiosk.ui.view import Choice
from rules.dice import Role
from vision.kinds import PIPS_ONLY, Kind
from vision.lessons import Lesson


@dataclass
class Kiosk:
    """The equipment that pages may use. The parts above this one are handed in as functions."""

    folder: DataFolder
    settings: Settings
    tray: TrayState
    solver: Solver
    chance: Random
    sound: Callable[[int], None]  # plays a seat's tone
    open_campaign: Callable[[int], None]
    linked_seats: Callable[[], Collection[int]]  # those that have a phone
    menu_entries: Sequence[Callable[..., Choice]]  # each takes the viewer
    leaving: str = ""  # what the menu calls the way out, if there is one
    kinds: frozenset[Kind] = PIPS_ONLY  # of the dice that the open campaign's game uses
    left: Exit | None = None
    phones_may_roll: bool = True  # by a photo, or by hand
    has_seat_buttons: Callable[[], bool] = lambda: False
    revision: Revision = field(default_factory=Revision)

    @property
    def colours(self) -> Mapping[Role, str]:
        swatches = self.tray.calibration.swatches if self.tray.calibration else {}
        return {
            Role(role): swatches[role].word if role in swatches else word
            for role, word in self.settings.colours
        }

    def teach(self, lesson: Lesson) -> None:
        self.folder.lessons.add(lesson)
        self.tray.recall(self.folder.lessons.load())
