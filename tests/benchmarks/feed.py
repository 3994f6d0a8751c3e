"""From a settled roll to a reader of the feed, and how often fair dice are accused.

The kiosk's real loop runs, and saves to the disk. The reading is handed to it ready made, where
the camera's process would deliver it, so the time to read the dice is not included.
"""

import os
import select
import time
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np

from kiosk.devices.camera_process import CameraProcess
from kiosk.settings.address import parse_address
from kiosk.signals import Sighted
from kiosk.storage.feed_token import FeedToken
from tests.fair_dice import ever_accused
from tests.kit import LOOPBACK, with_example
from tests.live import Live
from tests.pico import until
from tests.sharing import FeedReader, dead_webhook
from vision.kinds import ANY_KIND, Kind
from vision.reading import Reading, SeenDie, Sighting, Tray

_ROLLS = 80


def _latencies(webhook):
    chance, reports, latencies = Random(1), [], []

    def throw(live):
        url = until(lambda: live.host and live.host.phones.url)
        reader = FeedReader(url, FeedToken(live.data).current)
        time.sleep(2)  # for the camera's process to start
        for count in range(1, _ROLLS + 1):
            time.sleep(chance.uniform(0.04, 0.08))
            dice = (
                SeenDie(chance.randint(1, 20), "blue", x, count, 40, kind=Kind.D20) for x in (0, 9)
            )
            began = time.perf_counter()
            reports.append(Sighted(Sighting(Tray.ROLLED, Reading(tuple(dice))), kinds=ANY_KIND))
            while reader.read().count(b"\ndata: ") < count:
                assert select.select([reader.socket], [], [], 15)[0], "a roll did not arrive"
            latencies.append(1000 * (time.perf_counter() - began))
        reader.close()

    def poll(camera, now):
        return [reports.pop()] if reports else []

    with TemporaryDirectory(dir=".") as folder, patch.object(CameraProcess, "poll", poll):
        data = with_example("dice", Path(folder))
        (data / "settings.toml").write_text(f'[discord]\nwebhook = "{webhook}"')
        FeedToken(data).renew()
        Live(data, sim=True, appliance=False, web=parse_address(LOOPBACK)).run(throw)
    return latencies


def figures():
    os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    listener, dead = dead_webhook()
    with listener:
        for name, webhook in (("A settled roll to the feed", ""), ("With a dead webhook", dead)):
            median, slow = np.percentile(_latencies(webhook), [50, 95])
            yield f"{name}, median; 95th", f"{median:.0f} ms; {slow:.0f} ms", "100 ms"
    rates = (ever_accused([1 / faces] * faces, 4000, 5000) for faces in (4, 6, 20))
    yield "Fair d4; d6; d20 accused in 5,000 looks", "; ".join(f"{r:.1%}" for r in rates), "5%"
