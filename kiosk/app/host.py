"""One running kiosk: what the loop owns, and what its screen and the phones share."""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from typing import Any

from kiosk import signals
from kiosk.core.tray import TrayState
from kiosk.core.viewer import Session
from kiosk.devices.solver import Solver
from kiosk.faults import FaultError
from kiosk.games.registry import GAMES
from kiosk.health.state import Health
from kiosk.settings.address import Address
from kiosk.settings.sections import Settings
from kiosk.storage.folder import DataFolder
from kiosk.storage.journal import Journal
from kiosk.ui.view import Screen
from kiosk.web.phones import Phones


@dataclass(frozen=True)
class Devices:
    camera: Callable[[signals.Command], None]
    solver: Solver
    sound: Callable[[int], None] = lambda seat: None
    tell: Callable[[str], None] = lambda line: None  # the public transcript
    chance: Random = field(default_factory=Random)
    leaving: str = ""  # what the menu calls the way out, if there is one
    web: Address | None = None  # serve the phones there, whatever the table last chose


class Host:
    def __init__(self, folder: DataFolder, settings: Settings, devices: Devices) -> None:
        self.folder, self.settings, self.devices = folder, settings, devices
        self.health, self.left = Health(), False
        calibration, faults = None, []
        try:
            calibration = folder.load_calibration()
        except FaultError as fault:
            faults.append(str(fault))
        self.tray = TrayState(devices.camera, calibration, folder.lessons.load())
        self.phones = Phones(self)
        self._begin(folder.choose(folder.current or folder.add_campaign()))
        for notice in faults:
            self.session.notify(notice)

    def switch_campaign(self, number: int) -> None:
        journal = self.folder.choose(number)
        self.journal.close()
        self._begin(journal)

    def changed(self, *told: str) -> None:
        for line in (*told, *self.session.follow()):
            self.devices.tell(line)
        self.phones.follow()

    def tick(self, now: float) -> bool:
        """Whether anything has changed, with the time or by a phone."""
        return self.session.tick(now) | self.phones.tick(now)

    def handle(self, event: signals.Input | signals.Report | signals.DeviceState) -> None:
        if isinstance(event, signals.DeviceState):
            if faults := self.health.hear(event):
                self.session.notify(" ".join(faults))
            return
        if isinstance(event, signals.Input):
            self.session.handle(event)
        else:
            self.tray.hear(event)
        self.offer_dice()

    def offer_dice(self) -> None:
        """Only to the kiosk's own page, so that its screen always says whom the tray serves."""
        self.phones.lend_tray()
        view = self.session.navigator.public_view()
        self.tray.set_surveying(view.surveys)
        with self.session.refusals_shown():
            self.tray.offer(view.catch)
        self.phones.lend_tray()

    def screen(self) -> Screen:
        return self.session.screen()

    def close(self) -> None:
        self.phones.close()
        self.journal.close()

    def _begin(self, journal: Journal[Any]) -> None:
        self.journal, self.campaign = journal, int(journal.path.stem)
        self.game = GAMES.named(journal.game.name)
        self.tray.pending = None
        self.tray.expect(self.game.kinds)
        self.session: Session[Any] = self.game.session(self)
        self.phones.begin()
        self.changed()
