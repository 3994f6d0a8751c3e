"""Drives a kiosk from a text file of presses and photos, on its own clock."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from kiosk import signals
from kiosk.app.host import Host
from kiosk.devices.simulator import FRAME_SECONDS, SimulatedTray
from kiosk.devices.tray_watcher import TrayWatcher
from kiosk.faults import FaultError
from kiosk.signals import Button, Press, Release
from kiosk.storage.exchange import read_campaign
from kiosk.ui.navigator import MENU_SECONDS
from kiosk.ui.view import Choice, Face, Screen
from rules.campaign import signed
from rules.chance import percent
from rules.dice import MOST_DICE, parse_dice
from rules.refusal import RuleError, require
from vision.kinds import Kind
from vision.photos import UnreadableError, open_photo

_SETTLING_FRAMES = 7
_LONGEST_WAIT = 600
_NUMBERED = re.compile(r"\b(d(?:4|6|8|10|12|20)) ?: ?([0-9]{1,2})\b", re.IGNORECASE)
_COMMANDS = (
    "left right ok back peek release menu seat choose type roll photo clear wait campaign "
    "expect say"
)


@dataclass(frozen=True)
class Say:
    text: str


@dataclass(frozen=True)
class Frame:
    """One frame's time passes."""


Step = signals.Input | Say | Frame


def _spelled(dice: Sequence[Face]) -> str:
    def spelled(face: Face) -> str:
        if isinstance(face.sort, Kind):
            return face.sort + f":{face.value}" * bool(face.value)
        return f"{face.sort[0]}{face.value or ''}"

    return " ".join(map(spelled, dice))


def _in_words(choice: Choice) -> str:
    return " ".join(filter(None, (choice.label, _spelled(choice.dice), choice.detail)))


def screen_in_words(screen: Screen) -> str:
    view = screen.view
    lines = [view.title, view.headline, _spelled(view.dice), view.warning, view.prompt, view.number]
    lines += [f"{view.scale.label} {signed(view.scale.value)}"] if view.scale else []
    lines += [f"{each.label} {percent(each.chance)}" for each in view.odds]
    lines += [view.entry or "", *map(_in_words, view.rows + view.choices)]
    lines += [choice.note for choice in view.choices[screen.selected : screen.selected + 1]]
    return " | ".join(filter(None, [*lines, screen.notice]))


def _plain(text: str) -> str:
    return " ".join(text.casefold().split())


def _matches(wanted: str, choices: Sequence[Choice]) -> list[int]:
    """By the closest of: the whole label or dice, the label's start, any part of the line."""
    dice = sorted(wanted.replace(",", " ").split())
    tests: list[Callable[[Choice], bool]] = [
        lambda c: wanted == _plain(c.label) or dice == sorted(_spelled(c.dice).split()),
        lambda c: _plain(c.label).startswith(wanted),
        lambda c: wanted in _plain(_in_words(c)),
    ]
    found = ([index for index, choice in enumerate(choices) if test(choice)] for test in tests)
    return next(filter(None, found), [])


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

    def send(self, command: signals.Command) -> None:
        self._commands.append(command)

    @property
    def was_asked(self) -> bool:
        return bool(self._commands)

    def play(self, host: Host, step: Step) -> None:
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
                else:
                    host.handle(report)


class Script:
    def __init__(self, host: Host, rig: Rig, folder: Path = Path()) -> None:
        """Files are looked for beside the script, in `folder`, then in the working folder."""
        self._host, self._rig, self._folder = host, rig, folder

    def steps(self, text: str, name: str = "script") -> Iterator[Step]:
        """Each step must be played before the next is asked for."""
        for number, line in enumerate(text.splitlines(), 1):
            command, argument = [*re.sub(r"(^|\s)#.*", "", line).split(None, 1), "", ""][:2]
            try:
                if command:
                    yield from self._command(command.lower(), argument.strip().strip('"'))
                while self._rig.was_asked:
                    yield from self._settle()
            except (RuleError, UnreadableError, FaultError) as error:
                raise FaultError(f"{name}, line {number}: {line.strip()[:80]}: {error}") from None

    def _command(self, command: str, argument: str) -> Iterator[Step]:
        session, tray = self._host.session, self._rig.tray
        match command:
            case "left" | "right" | "ok" | "back":
                require(re.fullmatch(r"[0-9]{0,2}", argument), "give a count of presses, up to 99")
                for _ in range(int(argument or 1)):
                    yield from (Press(Button(command)), Release(Button(command)))
            case "peek":
                yield Press(Button.PEEK)
            case "release":
                yield Release(Button.PEEK)
            case "menu":
                yield from (
                    Press(Button.BACK),
                    *self._wait(MENU_SECONDS + 0.1),
                    Release(Button.BACK),
                )
            case "seat":
                require(
                    re.fullmatch(r"[0-8]", argument), "give a seat: 1 to 8, or 0 for the Director"
                )
                yield signals.Claim(int(argument))
            case "choose":
                yield from self._choose(_plain(argument))
            case "type":
                require(session.screen().view.on_typed, "this screen takes no text")
                yield from map(signals.Typed, argument)
            case "roll" | "clear":
                numbered = [(k.lower(), int(v)) for k, v in _NUMBERED.findall(argument)]
                for kind, value in numbered:
                    require(1 <= value <= Kind(kind).sides, f"a {kind} has no {value}")
                dice = parse_dice(_NUMBERED.sub("", argument))
                faces = (*((session.colours[die.role], die.value) for die in dice), *numbered)
                require(faces or command == "clear", "name the dice, as in g6 b4 or d20:17")
                require(len(faces) <= MOST_DICE, f"roll at most {MOST_DICE} dice")
                tray.throw(faces)
                yield from self._settle()
            case "photo":
                picture = open_photo(self._file(argument))
                yield from self._command("clear", "")
                tray.show(picture)
                yield from self._settle()
            case "wait":
                seconds = re.fullmatch(r"[0-9]+(\.[0-9]+)?", argument)
                require(
                    seconds and float(argument) <= _LONGEST_WAIT,
                    f"give up to {_LONGEST_WAIT} seconds",
                )
                yield from self._wait(float(argument))
            case "campaign":
                added = session.folder.add_campaign(
                    *read_campaign(self._file(argument), session.folder.games)
                )
                self._host.switch_campaign(added)
                yield Frame()
            case "expect":
                shown = screen_in_words(session.screen())
                require(_plain(argument) in _plain(shown), f"the screen says: {shown}")
            case "say":
                yield Say(argument)
            case _:
                raise RuleError(f"no such command: use one of {_COMMANDS}")

    def _file(self, name: str) -> Path:
        path = Path(os.path.expandvars(name)).expanduser()
        return self._folder / path if (self._folder / path).exists() else path

    def _wait(self, seconds: float) -> Iterator[Step]:
        yield from [Frame()] * round(seconds / FRAME_SECONDS)

    def _settle(self) -> Iterator[Step]:
        while self._rig.tray.busy:
            yield Frame()
        yield from [Frame()] * _SETTLING_FRAMES

    def _choose(self, wanted: str) -> Iterator[Step]:
        screen = self._host.screen()
        choices, found = screen.view.choices, _matches(wanted, screen.view.choices)
        require(wanted and found, f"no such choice. The screen says: {screen_in_words(screen)}")
        ahead = (found[0] - screen.selected) % len(choices)
        for button in (
            [Button.RIGHT] * ahead
            if 2 * ahead <= len(choices)
            else [Button.LEFT] * (len(choices) - ahead)
        ):
            yield from (Press(button), Release(button))
        yield from self._command("ok", "")
