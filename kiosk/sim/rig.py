"""Plays steps on a kiosk, with a simulated tray and a clock of its own."""

from dataclasses import dataclass, replace
from typing import Any, Protocol

from kiosk import signals
from kiosk.core.viewer import Viewer
from kiosk.devices.simulator import FRAME_SECONDS, SimulatedTray
from kiosk.devices.tray_watcher import TrayWatcher
from vision.reading import Problem


@dataclass(frozen=True)
class Say:
    """A caption for a guided demo."""

    text: str


@dataclass(frozen=True)
class Frame:
    """One frame's time passes."""


Step = signals.Input | Say | Frame


class Playable(Protocol):
    """A running kiosk, as a script needs it."""

    viewer: Viewer[Any]

    def handle(self, signal: signals.Input | signals.Report) -> None: ...

    def tick(self, now: float) -> bool: ...


def _with_doubt(seen: signals.Sighted, sort: str, value: int, second: int) -> signals.Sighted:
    dice = list(seen.sighting.reading.dice)
    for at, die in enumerate(dice):
        if die.face == (sort, value):
            rest = (each for each in die.kind.values if each not in (value, second))
            dice[at] = replace(die, doubt=Problem.VALUE, likeliest=(value, second, *rest))
            break
    reading = replace(seen.sighting.reading, dice=tuple(dice))
    return replace(seen, sighting=replace(seen.sighting, reading=reading))


class Rig:
    """A simulated tray and the real reader, in this process."""

    def __init__(
        self, words: dict[str, str], keep_frames: bool = False, tumble_frames: int = 2
    ) -> None:
        self.tray = SimulatedTray(seed=1, tumble_frames=tumble_frames)
        self._watcher = TrayWatcher(self.tray, words, keep_frames)
        self._commands: list[signals.Command] = []
        self.picture: signals.Picture | None = None
        self._now = 0.0
        # Drawn dice are never in doubt, so a script names one, with its second likeliest value.
        self.unclear: tuple[str, int, int] | None = None

    def send(self, command: signals.Command) -> None:
        self._commands.append(command)

    @property
    def was_asked(self) -> bool:
        return bool(self._commands)

    def play(self, host: Playable, step: Step) -> None:
        if isinstance(step, signals.Input):
            host.handle(step)
        elif isinstance(step, Frame):
            self._now += FRAME_SECONDS
            host.tick(self._now)
            commands, self._commands = self._commands, []
            replies = [report for command in commands for report in self._watcher.obey(command)]
            for report in replies + self._watcher.step():
                if isinstance(report, signals.Picture):
                    self.picture = report
                elif isinstance(report, signals.Sighted) and self.unclear:
                    host.handle(_with_doubt(report, *self.unclear))
                else:
                    host.handle(report)
