"""Drives a kiosk from a text file of presses and photos, on its own clock."""

import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from kiosk import signals
from kiosk.devices.simulator import FRAME_SECONDS
from kiosk.faults import FaultError
from kiosk.signals import Button, Press, Release
from kiosk.sim.notation import parse_throw
from kiosk.sim.rig import Frame, Playable, Rig, Say, Step
from kiosk.sim.words import matches, plain, screen_in_words
from kiosk.storage.exchange import read_campaign
from kiosk.ui.navigator import HOLD_SECONDS, MENU_SECONDS
from rules.refusal import RuleError, require
from vision.photos import UnreadableError, open_photo

_SETTLING_FRAMES = 7
_LONGEST_WAIT = 600
_COMMANDS = (
    "left right ok back peek release menu hold seat choose type roll cup photo clear wait campaign "
    "expect say tally"
)
_TAKE_TEXT = "type", "choose", "expect", "say", "tally", "photo", "campaign"


def _parsed(line: str) -> tuple[str, str]:
    """In a text, a # begins a comment only if it stands alone and outside quotes."""
    first, rest = [*line.split(None, 1), "", ""][:2]
    command = "" if first.startswith("#") else first.lower()
    comment = r"(^|\s)#(\s.*)?$" if command in _TAKE_TEXT else r"(^|\s)#.*"
    quoted = re.fullmatch(r'"([^"]*)"\s*(#.*)?', rest)
    return command, quoted[1] if quoted else re.sub(comment, "", rest).strip()


class Script:
    """Turns the lines of a script into the steps that a person and a tray would make."""

    def __init__(
        self, host: Playable, rig: Rig, folder: Path = Path(), tell: Callable[[str], None] = print
    ) -> None:
        """Files are looked for beside the script, in `folder`, then in the working folder."""
        self._host, self._rig, self._folder = host, rig, folder
        self._tell, self._presses = tell, 0

    def steps(
        self, text: str, name: str = "script", after_line: Callable[[], None] = lambda: None
    ) -> Iterator[Step]:
        """Each step must be played before the next is asked for."""
        for number, line in enumerate(text.splitlines(), 1):
            try:
                for step in self._command(*_parsed(line)):
                    if isinstance(step, Press | signals.Claim | signals.Typed):
                        self._presses += 1
                    yield step
                while self._rig.was_asked:
                    yield from self._settle()
                after_line()
            except (RuleError, UnreadableError, FaultError) as error:
                raise FaultError(f"{name}, line {number}: {line.strip()[:80]}: {error}") from None

    def _command(self, command: str, argument: str) -> Iterator[Step]:
        viewer, tray = self._host.viewer, self._rig.tray
        match command:
            case "":
                pass
            case "left" | "right" | "ok" | "back":
                require(re.fullmatch(r"[0-9]{0,2}", argument), "give a count of presses, up to 99")
                for index in range(int(argument or 1)):
                    yield from (Press(Button(command), doubled=index > 0), Release(Button(command)))
            case "hold":
                require(argument.lower() == "ok", "only OK is held this way: write hold ok")
                yield from (Press(Button.OK), *self._wait(HOLD_SECONDS + 0.1), Release(Button.OK))
            case "tally":
                if argument:
                    self._tell(f"{argument}: {self._presses} presses")
                self._presses = 0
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
                yield from self._choose(plain(argument))
            case "type":
                require(viewer.screen().view.on_typed, "this screen takes no text")
                yield from map(signals.Typed, argument)
            case "roll" | "clear":
                throw = parse_throw(argument, viewer.kiosk.colours)
                require(throw.faces or command == "clear", "name the dice, as in g6 b4 or d20:17")
                self._rig.unclear = throw.unclear
                tray.throw(throw.faces)
                yield from self._settle()
            case "cup":
                require(re.fullmatch(r"[0-8]|none", argument.lower()), "give a seat, or none")
                tray.cup = int(argument) if argument.isdecimal() else None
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
                added = viewer.kiosk.folder.campaigns.add(
                    *read_campaign(self._file(argument), viewer.kiosk.folder.games)
                )
                viewer.kiosk.open_campaign(added)
                yield Frame()
            case "expect":
                shown = screen_in_words(viewer.screen())
                require(plain(argument) in plain(shown), f"the screen says: {shown}")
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
        screen = self._host.viewer.screen()
        choices = screen.view.choices
        found = matches(wanted, choices)
        require(wanted and found, f"no such choice. The screen says: {screen_in_words(screen)}")
        ahead = (found[0] - screen.selected) % len(choices)
        for button in (
            [Button.RIGHT] * ahead
            if 2 * ahead <= len(choices)
            else [Button.LEFT] * (len(choices) - ahead)
        ):
            yield from (Press(button), Release(button))
        yield from self._command("ok", "")
