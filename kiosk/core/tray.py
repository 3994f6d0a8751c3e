"""What the kiosk believes is in the tray, from the camera's reports."""

from collections.abc import Callable, Mapping

from kiosk import signals
from kiosk.devices.camera_process import NO_CAMERA
from kiosk.ui.view import DicePrompt
from vision.calibration import Calibration
from vision.kinds import PIPS_ONLY, Kind
from vision.lessons import Lesson
from vision.reading import Sighting, Tray


class TrayState:
    """Keeps the camera's latest reports, and tells it what to look for."""

    def __init__(
        self,
        send: Callable[[signals.Command], None],
        calibration: Calibration | None,
        lessons: tuple[Lesson, ...],
    ) -> None:
        self.send, self.calibration, self.lessons = send, calibration, lessons
        self.pending: signals.Sighted | None = None  # a roll that no page has taken
        self.last_roll: signals.Sighted | None = None  # the one that a second look would see
        self._moved: signals.Sighted | None = None  # dice that linger, and lie otherwise now
        self.fresh = False  # it has only just settled, or was asked for
        self.surveyed: signals.Surveyed | None = None
        self.locks: Mapping[str, float] = {}
        self._surveying: frozenset[Kind] = frozenset()
        self._kinds = PIPS_ONLY
        self._fault, self._last = "", signals.Sighted(Sighting(Tray.EMPTY))
        send(signals.Watch(calibration, lessons))

    def hear(self, report: signals.Report) -> None:
        match report:
            case signals.Sighted(sighting):
                self._last = report
                has_moved = sighting.tray is Tray.LINGERING and sighting.reading.dice
                self._moved = report if has_moved else None
                if self._kinds == PIPS_ONLY != report.kinds:  # it was read for another game
                    self.pending = None
                elif sighting.tray is Tray.ROLLED:
                    self.pending, self.last_roll, self.fresh = report, report, True
                elif sighting.tray is not Tray.LINGERING:
                    self.pending = None
            case signals.Surveyed() if self._surveying:
                self.surveyed = report
            case signals.Locked(locks):
                self.locks = locks
            case signals.CameraState(fault):
                self._fault, self.pending, self.surveyed = fault, None, None

    def expect(self, kinds: frozenset[Kind]) -> None:
        if kinds != self._kinds:
            self._kinds = kinds
            self.send(signals.Expect(kinds))

    def roll_for(self, dice_prompt: DicePrompt) -> signals.Sighted | None:
        """Gives up the waiting roll, if it is one that this page may take."""
        self.expect(dice_prompt.kinds)
        roll, moved, self._moved = self.pending, self._moved, None
        if moved and dice_prompt.takes_moved and not roll:
            return moved
        if roll and (
            self.fresh or (dice_prompt.early and dice_prompt.early(roll.sighting.reading))
        ):
            self.pending = None
            return roll
        return None

    def preview(self, kinds: frozenset[Kind]) -> bool:
        """Has the camera show these dice or, with none, watch for rolls. True if that is new."""
        if kinds == self._surveying:
            return False
        self._surveying, self.surveyed, self.pending = kinds, None, None
        watch = signals.Watch(self.calibration, self.lessons)
        self.send(signals.StartSurvey(kinds) if kinds else watch)
        return True

    def recall(self, lessons: tuple[Lesson, ...]) -> None:
        self.lessons = lessons
        self.send(signals.Learn(lessons))

    def look_again(self) -> None:
        self.pending = None
        self.send(signals.LookAgain())

    @property
    def has_camera(self) -> bool:
        return self._fault != NO_CAMERA

    @property
    def occupied(self) -> bool:
        return not self._fault and self._last.sighting.tray in (Tray.ROLLED, Tray.LINGERING)

    @property
    def fault(self) -> str:
        return self._fault and f"{self._fault}."

    @property
    def status(self) -> str:
        """Why a page that wants dice has none yet, if there is more to it than an empty tray."""
        if not self.has_camera:
            return f"{self.fault} Use a phone, or enter the dice by hand."
        if self.fault:
            return f"{self.fault} Dice can be entered by hand."
        if self.pending:
            return "Dice are waiting in the tray: OK to read them."
        if self.occupied:
            return "Take the last dice out first."
        return next((problem.advice for problem in self._last.sighting.reading.problems), "")
