"""Walks a new appliance through its rotation, buttons, camera and calibration."""

from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from typing import Any

from kiosk.core import acts
from kiosk.core.viewer import Viewer
from kiosk.faults import FaultError
from kiosk.health.button_test import ButtonTest
from kiosk.health.state import Health
from kiosk.pages import settings
from kiosk.pages.calibration import Guide
from kiosk.signals import Button
from kiosk.storage.files import write_whole
from kiosk.storage.folder import DataFolder
from kiosk.ui.figures import Photo
from kiosk.ui.view import Act, Choice, Key, Preview, View
from vision.kinds import PIPS_ONLY

_DONE = ".first-start-done"


def _was_played(folder: DataFolder, number: int) -> bool:
    try:
        with closing(folder.campaigns.open(number, read_only=True)) as journal:
            return bool(journal.history(secrets=True, last=1))
    except FaultError:
        return True


def offer_first_start(viewer: Viewer[Any], health: Health) -> None:
    """Not once it has been finished or skipped, nor on a kiosk that is already in use."""
    folder = viewer.kiosk.folder
    if (folder.path / _DONE).exists() or viewer.kiosk.tray.calibration or folder.code.is_set:
        return
    if not any(_was_played(folder, number) for number in folder.campaigns.numbers()):
        viewer.navigator.open(FirstStart(viewer, health))


class FirstStart:
    """One page of four steps. Each change is saved as it is made."""

    def __init__(self, viewer: Viewer[Any], health: Health) -> None:
        self._viewer, self._health = viewer, health
        self._step, self._has_begun = 0, False
        self._button_test = ButtonTest(viewer.kiosk.settings.pins, health)
        self._next = Key("Next", partial(self._move, 1))
        self._previous = Key("Return", partial(self._move, -1))

    def __call__(self) -> View:
        steps = self._rotation, self._buttons, self._camera, self._calibration
        title = f"Set up · {self._step + 1} of {len(steps)}"
        return replace(steps[self._step](), title=title)

    def _move(self, by: int) -> None:
        self._step, self._has_begun = self._step + by, True

    def _finish(self) -> None:
        with suppress(FaultError):  # a full disk must not trap anyone here
            write_whole(self._viewer.kiosk.folder.path / _DONE, b"")
        self._viewer.navigator.go_home()

    def _leave(self) -> None:
        self._finish()
        self._viewer.notify(
            "Calibration is in the menu. Settings and the self-test are under Kiosk."
        )

    def _rotation(self) -> View:
        view = settings.rotation_page(self._viewer)
        skip: Act = self._leave
        if self._has_begun:  # Back has led here, so one more may be a slip
            prompt = "It will not be offered again, but all of it is in the menu."
            skip = acts.asks(self._viewer, "Skip the set-up?", prompt, "Skip it", self._leave)
        keys = {**view.keys, Button.OK: self._next, Button.BACK: Key("Skip all", skip)}
        return replace(view, name="first-rotation", headline="Welcome to Dicecup", keys=keys)

    def _buttons(self) -> View:
        prompt = (
            "Each should light its own name. On a keyboard, OK is Enter, Back is Esc and Peek is "
            "Space. A second press of OK goes on."
        )
        once_pressed = {Button.OK: self._next, Button.BACK: self._previous}
        return replace(self._button_test.view("", prompt, once_pressed), name="first-buttons")

    def _camera(self) -> View:
        tray, options = self._viewer.kiosk.tray, settings.camera_options(self._viewer)
        sources, source = list(options), settings.camera_source(self._viewer)

        def try_another(by: int) -> None:
            other = sources[(sources.index(source) + by) % len(sources)]
            settings.change(self._viewer, "camera", source=other)

        keys = {
            Button.LEFT: Key("", partial(try_another, -1)),
            Button.RIGHT: Key("Camera", partial(try_another, 1)),
            Button.OK: self._next,
            Button.BACK: self._previous,
        }
        view = View("first-camera", "", options[source], keys=keys, camera=Preview(PIPS_ONLY))
        if source == "none":
            return replace(view, prompt="Dice then come from phones, or are entered by hand.")
        if tray.surveyed:
            prompt = "It should see the whole tray. Left and Right try another camera."
            dark = "Dark? The Pico needs dicecup flash." if self._health.pico.fault else ""
            return replace(view, prompt=prompt, warning=dark, picture=Photo(tray.surveyed.picture))
        prompt = "Left and Right try another camera." if tray.fault else "Waiting for its picture."
        return replace(view, prompt=prompt, warning=tray.fault)

    def _calibration(self) -> View:
        viewer = self._viewer

        def calibrate() -> None:
            self._finish()
            viewer.navigator.open(Guide(viewer))

        choices = [Choice("Start playing", self._leave)]
        if viewer.kiosk.tray.fault or settings.camera_source(viewer) == "none":
            headline, prompt = "Ready to play", "With no camera, there is nothing to calibrate."
        else:
            headline = "Calibrate for your dice"
            prompt = "It learns your tray, light and colours. Have a few dice of each colour ready."
            choices.insert(0, Choice("Calibrate now", calibrate))
        keys = {Button.BACK: self._previous}
        return View("first-calibration", "", headline, prompt, choices=tuple(choices), keys=keys)
