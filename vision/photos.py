"""Opens photos and videos as upright BGR pictures."""

import warnings
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from vision.arrays import Array

MOST_MEGAPIXELS = 50
VIDEO_SUFFIXES = (".avi", ".h264", ".m4v", ".mkv", ".mov", ".mp4", ".webm")
_TOO_LARGE = f"too large: the most is {MOST_MEGAPIXELS} megapixels"


class UnreadableError(ValueError):
    """Its message names the cause, but not the file."""


def open_photo(path: Path) -> Array:
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path) as stored:
            if stored.width * stored.height > MOST_MEGAPIXELS * 1e6:
                raise UnreadableError(_TOO_LARGE)
            photo = ImageOps.exif_transpose(stored)
    except Image.DecompressionBombError:
        raise UnreadableError(_TOO_LARGE) from None
    except UnidentifiedImageError:
        raise UnreadableError("not an image in a known format, such as JPEG, PNG or WebP") from None
    except (OSError, SyntaxError) as error:  # Pillow reports a broken PNG as a SyntaxError
        cause = getattr(error, "strerror", None) or f"damaged: {error}"
        raise UnreadableError(cause.lower()) from None
    if photo.mode.startswith("I"):  # Pillow would clip 16-bit grey, not scale it
        photo = Image.fromarray((np.asarray(photo) >> 8).astype(np.uint8))
    return cv2.cvtColor(np.asarray(photo.convert("RGB")), cv2.COLOR_RGB2BGR)


class Video:
    def __init__(self, path: Path) -> None:
        if not path.is_file():
            raise UnreadableError("no such file")
        # An absolute path keeps FFmpeg from taking a file's name for a network address.
        self._capture = cv2.VideoCapture(str(path.absolute()), cv2.CAP_FFMPEG)
        if not self._capture.isOpened():
            raise UnreadableError("not a video in a known format, or a damaged one")
        width, height = map(
            self._capture.get, (cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT)
        )
        if width * height > MOST_MEGAPIXELS * 1e6:
            raise UnreadableError(_TOO_LARGE)
        self.fps = self._capture.get(cv2.CAP_PROP_FPS) or 30.0
        self.length = max(int(self._capture.get(cv2.CAP_PROP_FRAME_COUNT)), 0)

    def __iter__(self) -> Iterator[Array]:
        while (frame := self._capture.read()[1]) is not None:
            yield frame
