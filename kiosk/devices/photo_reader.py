"""Reads phones' photos away from the loop. A photo is only ever held in memory."""

import os
import sys
from collections import deque
from multiprocessing.connection import Connection
from typing import Protocol

from kiosk.devices.camera_process import quieten_opencv
from kiosk.devices.photo_job import PhotoJob, PhotoResult
from kiosk.devices.worker import Worker

_DEADLINE = 15.0  # for one photo


class PhotoReader(Protocol):
    """Gives one result for each photo, in the order in which they came."""

    def wake(self) -> None:
        """A photo may come soon."""

    def read(self, job: PhotoJob) -> None: ...

    def poll(self, now: float) -> list[PhotoResult]: ...


class ImmediatePhotoReader:
    """For scripts, whose result must not depend on the machine's speed."""

    def __init__(self) -> None:
        self._results: list[PhotoResult] = []

    def wake(self) -> None:
        pass

    def read(self, job: PhotoJob) -> None:
        from kiosk.devices.photo_sighting import sight

        self._results.append(sight(job))

    def poll(self, now: float) -> list[PhotoResult]:
        results, self._results = self._results, []
        return results


def _job(pipe: Connection) -> None:
    if sys.platform != "win32":
        os.nice(5)  # on a busy processor, a tap matters more than a photo
    quieten_opencv()
    from kiosk.devices.photo_sighting import sight, warm_up  # OpenCV loads in the child alone

    warm_up()
    while True:
        pipe.send(sight(pipe.recv()) if pipe.poll(_DEADLINE / 5) else None)


class BackgroundPhotoReader:
    """Reads in a child process, which starts once it is needed and is restarted if it hangs."""

    def __init__(self) -> None:
        self._worker, self._is_needed = Worker(_job, _DEADLINE), False
        self._jobs: deque[PhotoJob] = deque()

    def wake(self) -> None:
        self._is_needed = True

    def read(self, job: PhotoJob) -> None:
        self.wake()
        self._jobs.append(job)
        self._worker.send(job)

    def poll(self, now: float) -> list[PhotoResult]:
        if not self._is_needed:
            return []
        was_running = self._worker.running
        results: list[PhotoResult] = self._worker.poll(now, self._send_all)
        if was_running and not self._worker.running and len(self._jobs) > len(results):
            results.append("the reader stopped while it was reading it")
        for _ in results:
            self._jobs.popleft()
        return results

    def stop(self) -> None:
        self._worker.stop()

    def _send_all(self) -> None:
        for job in self._jobs:
            self._worker.send(job)
