"""The self-test, which tries each device from the kiosk's own screen."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from kiosk import signals
from kiosk.core import acts
from kiosk.core.viewer import Viewer
from kiosk.health import findings
from kiosk.health.button_test import ButtonTest
from kiosk.health.findings import Finding, Verdict
from kiosk.health.state import Health
from kiosk.pages.calibration import show_tray
from kiosk.signals import Button, Lamp
from kiosk.ui.figures import Meter, Photo
from kiosk.ui.view import Act, Chip, Choice, Key, Preview, View
from kiosk.ui.widgets import listing
from rules.campaign import MOST_PLAYERS
from vision.calibration import Survey
from vision.kinds import PIPS_ONLY

_WORDS = {Verdict.OK: "OK", Verdict.NOTE: "not tested", Verdict.FAULT: "Fault"}
_SEATS = range(MOST_PLAYERS + 1)
_BARS = (255, 255, 255), (0, 0, 255), (0, 255, 0), (255, 0, 0)  # blue first, as in any picture


def _test_card() -> signals.Picture:
    """Colour bars over a grey scale."""
    bars = bytes(level for colour in _BARS for _ in range(64) for level in colour)
    greys = bytes(x // 32 * 36 for x in range(256) for _ in range(3))
    return signals.Picture((256, 192), bars * 128 + greys * 64)


@dataclass
class SelfTest:
    """The page that tries each device in turn, and remembers what has been tried."""

    viewer: Viewer[Any]
    health: Health
    survey: Survey | None = None
    claimed: set[int] = field(default_factory=set)
    display: Finding = Finding("Display", Verdict.NOTE, "OK shows a test card")

    def __post_init__(self) -> None:
        self._button_test = ButtonTest(self.viewer.kiosk.settings.pins, self.health)
        self._check_storage()

    def __call__(self) -> View:
        viewer, health = self.viewer, self.health
        look = partial(show_tray, viewer, "Self-test", self._camera)
        camera = findings.camera(viewer.kiosk.tray.fault.rstrip("."), self.survey)
        focus = findings.focus(self.survey)
        if self.survey is None and not viewer.kiosk.tray.fault:
            camera = Finding("Camera", Verdict.NOTE, "OK shows what it sees")
            focus = Finding("Focus", Verdict.NOTE, "Put a die in the tray, and press OK")
        tests: list[tuple[Finding, Act | None]] = [
            (camera, acts.guarded(viewer, look)),
            (focus, acts.guarded(viewer, look)),
            (self._button_test.finding(), self._opens(self._buttons)),
            (self.display, self._opens(self._display)),
            (findings.pico(health.pico), self._opens(self._seats) if health.pico.port else None),
            (self._storage, self._check_storage),
            (findings.power(health.power, health.sagged), None),
        ]
        choices = (
            Choice(
                found.subject,
                act,
                detail="to test"
                if act and found.verdict is Verdict.NOTE
                else _WORDS[found.verdict],
                note=f"{found.text}.",
                starred=found.verdict is Verdict.FAULT,
                verb="Test",
            )
            for found, act in tests
        )
        return listing("self-test", "Self-test", choices)

    def _opens(self, page: Callable[[], View]) -> Act:
        return partial(self.viewer.navigator.open, page)

    def _check_storage(self) -> None:
        self._storage = findings.storage(self.viewer.kiosk.folder)

    def _camera(self) -> View:
        tray = self.viewer.kiosk.tray
        view = View("test-camera", "Self-test", "Waiting for the camera", "", tray.fault)
        if tray.surveyed:
            self.survey = survey = tray.surveyed.survey
            rings = tuple((die.x, die.y, die.size) for die in survey.reading.dice)
            view = replace(
                view,
                headline="Camera and focus",
                prompt=f"{findings.focus(survey).text}.",
                figures=(Meter(survey.focus),),
                picture=Photo(tray.surveyed.picture, rings),
            )
        return replace(view, camera=Preview(PIPS_ONLY))

    def _buttons(self) -> View:
        prompt = "The real ones: keys and taps count too. A second press of Back returns."
        back = Key("Return", self.viewer.navigator.close)
        return self._button_test.view("Self-test", prompt, {Button.BACK: back})

    def _display(self) -> View:
        def judge(verdict: Verdict, text: str) -> None:
            self.display = Finding("Display", verdict, text)
            self.viewer.navigator.close()

        advice = "Turn the screen in Settings, or check the display's cable"
        choices = (
            Choice("Yes", partial(judge, Verdict.OK, "The test card looked right")),
            Choice("No", partial(judge, Verdict.FAULT, advice)),
        )
        prompt = "Is this upright, with white, red, green and blue over eight greys?"
        card = Photo(_test_card())
        return View("test-display", "Self-test", "", prompt, picture=card, choices=choices)

    def _seats(self) -> View:
        def claim(seat: int) -> None:
            self.claimed.add(seat)
            self.viewer.kiosk.sound(seat)

        chips = tuple(
            Chip(f"Seat {seat}" if seat else "Dir.", "works" if done else "press", done, done)
            for seat in _SEATS
            for done in [seat in self.claimed]
        )
        return View(
            "test-seats",
            "Self-test",
            "Press each seat's button",
            "Every lamp should be lit. A press puts its own lamp out, and sounds its tone.",
            self.health.pico.fault,
            chips=chips,
            on_claim=claim,
            lamps={seat: None if seat in self.claimed else Lamp.TURN for seat in _SEATS},
        )
