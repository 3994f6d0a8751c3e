"""The one loop that owns the state. Devices only post events to it."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from queue import SimpleQueue
from random import Random

from kiosk import events
from kiosk.devices.buttons import GpioButtons
from kiosk.devices.eye import Eye
from kiosk.devices.tones import Tones
from kiosk.devices.window import Quit, Window
from kiosk.faults import FaultError
from kiosk.samsara.home import home
from kiosk.samsara.menu import menu
from kiosk.screenshots import Screenshots
from kiosk.session import Devices, Session
from kiosk.settings import Settings
from kiosk.solver import BackgroundSolver
from kiosk.storage.folder import DataFolder
from rules.dice import Pool, Role

_POLL_SECONDS = 0.02
_SIMULATOR_HELP = (
    "Arrows: Left, Right. Enter: OK. Esc: Back. Hold Space: Peek.",
    "R rolls the dice asked for, and M one too few. G, B or T rolls three of a colour. C clears.",
)


def simulated_throw(session: Session, key: str, chance: Random) -> events.Throw | None:
    view = session.screen().view
    catch = session.navigator.public_view().catch
    asked = (catch and catch.pool) or (Pool(1, 1, 1) if view.surveys else Pool(3, 2))
    by_key = {"r": asked.roles, "m": asked.roles[:-1], "c": []} | {
        role[0]: [role] * 3 for role in Role
    }
    if view.entry is not None or key.lower() not in by_key:
        return None
    return events.Throw(
        tuple((session.colours[role], chance.randint(1, 6)) for role in by_key[key.lower()])
    )


def _drained(queue: SimpleQueue[events.Input]) -> Iterator[events.Input]:
    while not queue.empty():
        yield queue.get()


def run_kiosk(
    folder: DataFolder,
    settings: Settings,
    camera: str | None,
    screenshots: Screenshots | None,
    warn: Callable[[str], None],
) -> None:
    """With no camera, it is the simulator. Play goes on if any device but the display fails."""
    window = Window(settings.display, simulator=camera is None)
    eye, solver = (
        Eye(camera, settings.colours.model_dump(), settings.camera.keep_corrections),
        BackgroundSolver(),
    )
    presses: SimpleQueue[events.Input] = SimpleQueue()
    with ExitStack() as stack:
        stack.callback(eye.stop)
        stack.callback(solver.stop)
        sound = Tones().sound if settings.display.sound else lambda seat: None
        session = Session(folder, settings, Devices(eye.send, solver, sound), home, menu)
        stack.callback(session.close)
        if camera is not None:
            try:
                stack.callback(GpioButtons(settings.pins, presses.put).close)
            except FaultError as fault:
                warn(str(fault))
                session.notify(f"{fault}.")
        tray_picture, warned, changed = None, "", True
        while True:
            if changed:
                screen = session.screen()
                window.show(screen, tray_picture, _SIMULATOR_HELP * (camera is None))
                if screenshots:
                    screenshots.take(screen)
            time.sleep(_POLL_SECONDS)
            now = time.monotonic()
            changed = session.tick(now) | solver.poll(now)
            happened: list[events.Input | events.Report | Quit] = [
                *window.events(),
                *_drained(presses),
                *eye.poll(now),
            ]
            for event in happened:
                changed = True
                match event:
                    case Quit():
                        return
                    case events.Picture():
                        tray_picture = event
                    case events.Typed(key) if camera is None and (
                        throw := simulated_throw(session, key, session.devices.chance)
                    ):
                        eye.send(throw)
                    case _:
                        session.handle(event)
            if session.tray.fault != warned and (warned := session.tray.fault):
                warn(warned)
