"""Plays a script on a kiosk: by itself, or as a guided example in a window."""

import time
from collections.abc import Callable
from pathlib import Path
from random import Random

from kiosk.app.host import Devices, Host
from kiosk.devices.simulator import FRAME_SECONDS
from kiosk.devices.solver import ImmediateSolver
from kiosk.settings.address import Address
from kiosk.settings.sections import Settings
from kiosk.signals import Press, Tap
from kiosk.sim.rig import Frame, Rig, Say
from kiosk.sim.script import Script
from kiosk.storage.folder import DataFolder
from kiosk.ui.screenshots import Screenshots
from kiosk.ui.window import KEY_NAMES, Quit, Window


class ScriptedKiosk:
    """A whole kiosk with a simulated tray, played by a script and not by the loop."""

    def __init__(
        self,
        folder: DataFolder,
        settings: Settings,
        tell: Callable[[str], None],
        tumble_frames: int = 2,
        web: Address | None = None,
    ) -> None:
        self.rig = Rig(
            settings.colours.model_dump(), settings.camera.keep_corrections, tumble_frames
        )
        devices = Devices(
            self.rig.send, ImmediateSolver(), tell=tell, chance=Random(1), web=web, scripted=True
        )
        self.host = Host(folder, settings, devices)
        if web:
            self.host.phones.start()

    def close(self) -> None:
        self.host.close()

    def play(
        self, text: str, path: Path = Path("script"), screenshots: Screenshots | None = None
    ) -> None:
        def take() -> None:
            if screenshots:
                screenshots.take(self.host.screen())

        script, previous = Script(self.host, self.rig, path.parent, self.host.devices.tell), None
        for step in script.steps(text, str(path), after_line=take):
            if not (isinstance(step, Frame) and isinstance(previous, Frame)):
                take()
            self.rig.play(self.host, previous := step)
            self.host.phones.publish()
            if isinstance(step, Frame) and self.host.devices.web:
                time.sleep(FRAME_SECONDS)  # someone may be watching

    def guide(self, text: str, folder: Path, window: Window) -> None:
        """Each press waits for the person to make it. Closing the window ends the example."""
        caption = ""

        def shown_until(wanted: tuple[object, ...], instruction: str) -> bool:
            window.show(self.host.screen(), self.rig.picture, (caption, instruction))
            while True:
                time.sleep(FRAME_SECONDS / (3 if wanted else 1))
                seen = list(window.events())
                if Quit() in seen or not wanted or any(event in wanted for event in seen):
                    return Quit() not in seen

        for step in Script(self.host, self.rig, folder, self.host.devices.tell).steps(text):
            if isinstance(step, Say):
                caption = step.text
            elif isinstance(step, Press):
                wanted = step, Tap(step.button), Tap(self.host.screen().selected)
                if not shown_until(wanted, f"Press {KEY_NAMES[step.button]}"):
                    return
            elif isinstance(step, Frame) and not shown_until((), ""):
                return
            self.rig.play(self.host, step)
        shown_until((Quit(),), "Close the window to finish.")
