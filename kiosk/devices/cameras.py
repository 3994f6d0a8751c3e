"""Sources of frames: any OpenCV camera, or a video file."""

import time
from collections.abc import Mapping
from pathlib import Path
from typing import Protocol

import cv2

from kiosk.faults import FaultError
from vision.arrays import Array
from vision.photos import UnreadableError, Video


class Camera(Protocol):
    live: bool  # dice that it sees at first may have been counted before it started

    def frame(self) -> tuple[Array, float]:
        """The next BGR frame, and its time in seconds."""

    def lock(self) -> Mapping[str, float]:
        """Fixes exposure, white balance and focus where they are now, and says where that is."""

    def restore(self, locks: Mapping[str, float]) -> None:
        """With no locks, the camera adjusts itself again."""


class Unadjustable:
    live = False

    def lock(self) -> Mapping[str, float]:
        return {}

    def restore(self, locks: Mapping[str, float]) -> None:
        pass


class VideoCamera(Unadjustable):
    """Plays at the video's own speed, then holds its last frame."""

    def __init__(self, path: Path) -> None:
        try:
            video = Video(path)
            self._frames, self._interval = iter(video), 1 / video.fps
            self._last = next(self._frames)
        except (UnreadableError, StopIteration) as error:
            raise FaultError(f"{path}: {str(error) or 'the video has no frames'}") from None
        self._start, self._time = time.monotonic(), 0.0

    def frame(self) -> tuple[Array, float]:
        self._time += self._interval
        time.sleep(max(self._start + self._time - time.monotonic(), 0))
        self._last = next(self._frames, self._last)
        return self._last, self._time


# Each lock: the setting, the switch for its automatic mode, and that switch's on and off in V4L2.
_USB_LOCKS = {
    "exposure": (cv2.CAP_PROP_EXPOSURE, cv2.CAP_PROP_AUTO_EXPOSURE, 3, 1),
    "white_balance": (cv2.CAP_PROP_WB_TEMPERATURE, cv2.CAP_PROP_AUTO_WB, 1, 0),
    "focus": (cv2.CAP_PROP_FOCUS, cv2.CAP_PROP_AUTOFOCUS, 1, 0),
}


class UsbCamera:
    live = True

    def __init__(self, number: int) -> None:
        self._number, self._capture = number, cv2.VideoCapture(number)
        if not self._capture.isOpened():
            raise FaultError(
                f"Camera {number} was not found: check its cable, or try another number"
            )
        self._capture.set(cv2.CAP_PROP_FRAME_WIDTH, 1280)
        self._capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 720)
        self._capture.set(cv2.CAP_PROP_FPS, 15)

    def frame(self) -> tuple[Array, float]:
        captured, frame = self._capture.read()
        if not captured:
            raise FaultError(f"Camera {self._number} stopped sending pictures: check its cable")
        return frame, time.monotonic()

    def lock(self) -> Mapping[str, float]:
        now = {name: self._capture.get(lock[0]) for name, lock in _USB_LOCKS.items()}
        locks = {name: value for name, value in now.items() if value > 0}
        self.restore(locks)
        return locks

    def restore(self, locks: Mapping[str, float]) -> None:
        for name, (setting, switch, automatic, manual) in _USB_LOCKS.items():
            self._capture.set(switch, manual if name in locks else automatic)
            if name in locks:
                self._capture.set(setting, locks[name])
