"""What the kiosk believes is in the tray, from the camera's reports."""

from collections.abc import Callable, Mapping

from kiosk import signals
from kiosk.ui.view import Catch
from rules.dice import Dice, Die, Pool, Role
from vision.calibration import Calibration
from vision.kinds import PIPS_ONLY, Kind
from vision.lessons import Lesson
from vision.reading import Reading, Sighting, Tray


def dice_of(reading: Reading) -> Dice:
    """The kiosk gives the reader its colours labelled by role."""
    return tuple(Die(Role(die.colour), die.value) for die in reading.dice)


class TrayState:
    def __init__(
        self,
        send: Callable[[signals.Command], None],
        calibration: Calibration | None,
        lessons: tuple[Lesson, ...],
    ) -> None:
        self.send, self.calibration, self.lessons = send, calibration, lessons
        self.pending: signals.Sighted | None = None  # a roll that no page has taken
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
                if self._kinds == PIPS_ONLY != report.kinds:  # it was read for another game
                    self.pending = None
                elif sighting.tray is Tray.ROLLED:
                    self.pending, self.fresh = report, True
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

    def offer(self, catch: Catch | None) -> None:
        roll, fresh, self.fresh = self.pending, self.fresh, False
        if catch is None:
            return
        self.expect(catch.kinds)
        if roll and (
            fresh or (catch.early and Pool.of(dice_of(roll.sighting.reading)) == catch.pool)
        ):
            self.pending = None
            catch.take(roll)

    def set_surveying(self, surveying: frozenset[Kind]) -> None:
        if surveying != self._surveying:
            self._surveying, self.surveyed, self.pending = surveying, None, None
            self.send(
                signals.StartSurvey(surveying)
                if surveying
                else signals.Watch(self.calibration, self.lessons)
            )

    def recall(self, lessons: tuple[Lesson, ...]) -> None:
        self.lessons = lessons
        self.send(signals.Learn(lessons))

    def look_again(self) -> None:
        self.pending = None
        self.send(signals.LookAgain())

    @property
    def occupied(self) -> bool:
        return not self._fault and self._last.sighting.tray in (Tray.ROLLED, Tray.LINGERING)

    @property
    def fault(self) -> str:
        return self._fault and f"{self._fault}."

    @property
    def status(self) -> str:
        """Why a page that wants dice has none yet, if there is more to it than an empty tray."""
        if self.fault:
            return f"{self.fault} Dice can be entered by hand."
        if self.pending:
            return "Dice are waiting in the tray: OK to read them."
        if self.occupied:
            return "Take the last dice out first."
        return next((problem.advice for problem in self._last.sighting.reading.problems), "")
