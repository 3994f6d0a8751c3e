"""The kiosk's data folder, and where each thing lies in it."""

from contextlib import AbstractContextManager
from pathlib import Path

from kiosk.faults import explained
from kiosk.storage.calibration_file import CalibrationFile
from kiosk.storage.campaigns import Campaigns
from kiosk.storage.corrections import Corrections
from kiosk.storage.dice_log import DiceLog
from kiosk.storage.director_code import DirectorCode
from kiosk.storage.lessons import Lessons
from kiosk.storage.listing import Rulebooks
from kiosk.storage.lock import reserved
from kiosk.storage.nights import Clock, system_clock


class DataFolder:
    """The folder in which one kiosk keeps everything."""

    def __init__(
        self, path: Path, games: Rulebooks, clock: Clock = system_clock, *, simulated: bool = False
    ) -> None:
        """What a `simulated` tray teaches about dice is kept apart from what the camera does."""
        self.path, self.games, self.clock = path, games, clock
        self.campaigns, self.code = Campaigns(path, games, clock), DirectorCode(path)
        of_the_tray = path / "simulator" if simulated else path
        with explained(f"{of_the_tray} could not be made"):
            of_the_tray.mkdir(exist_ok=True)
        self.calibration = CalibrationFile(of_the_tray)
        self.corrections = Corrections(of_the_tray / "corrections")
        self.dice_log = DiceLog(of_the_tray / "thrown-dice.jsonl")
        # A script may show the simulator photos of real dice that were taught.
        borrowed = Lessons(path / "lessons").load() if simulated else ()
        self.lessons = Lessons(of_the_tray / "lessons", borrowed)

    def reserved(self) -> AbstractContextManager[None]:
        """For one kiosk at a time."""
        return reserved(self.path)
