"""What devices tell the loop, and what the loop asks of them. All plain data."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto

from rules.polyhedra import Source
from vision.calibration import Calibration, Survey
from vision.kinds import PIPS_ONLY, Kind
from vision.lessons import Lesson
from vision.reading import Sighting


class Button(StrEnum):
    """The kiosk's five buttons."""

    LEFT = "left"
    RIGHT = "right"
    OK = "ok"
    BACK = "back"
    PEEK = "peek"

    @property
    def cap(self) -> str:
        return "OK" if self is Button.OK else self.title()


CODE_LENGTH = 4  # presses, in the Director's code


@dataclass(frozen=True)
class Press:
    """A button has gone down."""

    button: Button
    doubled: bool = field(default=False, compare=False)  # hard on the heels of one like it


@dataclass(frozen=True)
class Release:
    """A button has come up."""

    button: Button


@dataclass(frozen=True)
class Tap:
    """A touch or click, on a button's label or on the choice with this index."""

    target: Button | int
    doubled: bool = field(default=False, compare=False)


@dataclass(frozen=True)
class Typed:
    """A character from a keyboard."""

    text: str


@dataclass(frozen=True)
class Claim:
    """A seat's own button."""

    seat: int
    doubled: bool = field(default=False, compare=False)


ERASE = "\b"
Input = Press | Release | Tap | Typed | Claim


class Lamp(Enum):
    """What a seat's lamp says."""

    TURN = auto()
    VIEWED = auto()
    NARRATES = auto()


@dataclass(frozen=True)
class ButtonsState:
    """Whether the five buttons work."""

    fault: str = ""
    stuck: tuple[Button, ...] = ()


@dataclass(frozen=True)
class PicoState:
    """Whether the Pico answers."""

    port: str = ""  # none unless it is answering
    fault: str = ""  # none if there is simply no Pico
    held: tuple[int, ...] = ()  # the seats whose buttons are down


@dataclass(frozen=True)
class PowerState:
    """Whether the supply is sagging."""

    low: bool | None = None  # none on a computer that cannot tell


DeviceState = ButtonsState | PicoState | PowerState


@dataclass(frozen=True)
class Picture:
    """Pixels that a screen can show without loading OpenCV."""

    size: tuple[int, int]
    bgr: bytes = field(repr=False)
    origin: tuple[float, float] = (0, 0)  # its top left corner in the frame
    scale: float = 1.0  # its pixels for each of the frame's


@dataclass(frozen=True)
class Sighted:
    """What is in the tray has changed."""

    sighting: Sighting
    picture: Picture | None = None
    jpeg: bytes = field(default=b"", repr=False)  # the whole frame, if corrections are kept
    kinds: frozenset[Kind] = PIPS_ONLY  # that the reader was expecting
    source: Source = "camera"  # or a phone's photo
    cup: int | None = None  # the seat that a mark on the cup names


@dataclass(frozen=True)
class Surveyed:
    """A look at the whole tray, for a page that shows the camera's picture."""

    survey: Survey
    picture: Picture


@dataclass(frozen=True)
class Locked:
    """The camera's exposure, white balance and focus are fixed at these values."""

    locks: Mapping[str, float]


@dataclass(frozen=True)
class CameraState:
    """Whether the camera works."""

    fault: str = ""


Report = Sighted | Surveyed | Locked | CameraState | Picture  # a lone picture is the simulator's


@dataclass(frozen=True)
class LookAgain:
    """Report what is in the tray as a roll, even if it was reported before."""


@dataclass(frozen=True)
class Watch:
    """Watch for rolls."""

    calibration: Calibration | None
    lessons: tuple[Lesson, ...] = ()


@dataclass(frozen=True)
class StartSurvey:
    """Stop watching for rolls, and send pictures of the tray."""

    kinds: frozenset[Kind] = PIPS_ONLY


@dataclass(frozen=True)
class Learn:
    """Unlike a new Watch, it leaves the dice in the tray known as already counted."""

    lessons: tuple[Lesson, ...]


@dataclass(frozen=True)
class Expect:
    """It holds for every Watch, until the next."""

    kinds: frozenset[Kind]


@dataclass(frozen=True)
class Lock:
    """Fix the exposure, white balance and focus where they are now."""


@dataclass(frozen=True)
class Throw:
    """For the simulated tray: each die's value, after its kind or, if it has pips, its colour.

    With none, it is emptied.
    """

    faces: tuple[tuple[str, int], ...]


Command = LookAgain | Watch | StartSurvey | Learn | Expect | Lock | Throw
