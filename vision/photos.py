"""Opens photos and videos as upright BGR pictures."""

import math
import os
import warnings
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import cv2
import numpy as np
import pillow_heif
from PIL import ExifTags, GifImagePlugin, Image, ImageOps, JpegImagePlugin, UnidentifiedImageError

from vision.arrays import Array

# Only a JPEG can be decoded at a fraction of its size, so the rest have a lower limit.
MOST_MEGAPIXELS, MOST_JPEG_MEGAPIXELS = 65, 210
VIDEO_SUFFIXES = (".3gp", ".avi", ".gif", ".h264", ".m4v", ".mkv", ".mov", ".mp4", ".ts", ".webm")
_READING_MEGAPIXELS = 13  # more would add nothing to a reading
_TOO_LARGE = (
    f"too large: the most is {MOST_MEGAPIXELS} megapixels, or {MOST_JPEG_MEGAPIXELS} in a JPEG"
)
_UNKNOWN = "not an image in a known format, such as JPEG, PNG, WebP or HEIC"
_EMPTY = "the file is empty"
_CUT_OFF_SECONDS = 0.5  # a video that ends so long before its stated end has lost its end


class UnreadableError(ValueError):
    """Its message names the cause, but not the file."""


@dataclass(frozen=True)
class Photo:
    """An upright picture, and how many pixels of the original each of its pixels spans."""

    picture: Array
    scale: float = 1.0


def photo_suffixes() -> set[str]:
    return {".heic", ".heif", *Image.registered_extensions()}


def _opened(file: IO[bytes]) -> Image.Image:
    try:
        stored: Image.Image = Image.open(file)
    except Image.DecompressionBombError:  # Pillow's own limit is below a 200-megapixel phone's
        file.seek(0)
        try:
            stored = JpegImagePlugin.JpegImageFile(file)
        except SyntaxError:
            raise UnreadableError(_TOO_LARGE) from None
    # A progressive JPEG is held whole while it is decoded.
    reducible = stored.format in ("JPEG", "MPO") and not stored.info.get("progressive")
    if math.prod(stored.size) > 1e6 * (MOST_JPEG_MEGAPIXELS if reducible else MOST_MEGAPIXELS):
        raise UnreadableError(_TOO_LARGE)
    if stored.format in ("GIF", "PNG", "WEBP") and getattr(stored, "is_animated", False):
        raise UnreadableError("an animation, not a photo: give one frame of it, or a video")
    return stored


def _halvings(size: tuple[int, int], megapixels: float) -> int:
    return max(math.ceil(math.log(math.prod(size) / megapixels / 1e6, 4)), 0)


def _reduced(stored: Image.Image, megapixels: float) -> Image.Image:
    width, height = (max(side >> _halvings(stored.size, megapixels), 1) for side in stored.size)
    stored.draft(None, (width, height))
    if stored.mode.startswith("I"):  # Pillow would clip 16-bit grey, not scale it
        photo = Image.fromarray((np.asarray(stored) >> 8).astype(np.uint8))
    else:
        photo = stored if stored.mode in ("RGB", "L") else stored.convert("RGB")
    return photo.reduce(photo.width // width)


def _from_pillow(file: IO[bytes], megapixels: float) -> Photo:
    with warnings.catch_warnings(action="ignore"), _opened(file) as stored:
        long_side, orientation = max(stored.size), ExifTags.Base.Orientation
        photo = _reduced(stored, megapixels)
        photo.getexif()[orientation] = stored.getexif().get(orientation, 1)
        stored.close()  # which frees the unreduced pixels
    photo = ImageOps.exif_transpose(photo)
    to_bgr = cv2.COLOR_GRAY2BGR if photo.mode == "L" else cv2.COLOR_RGB2BGR
    return Photo(cv2.cvtColor(np.asarray(photo), to_bgr), long_side / max(photo.size))


def _from_heif(file: IO[bytes], megapixels: float) -> Photo:
    """Without Pillow's plug-in, which would hold a second copy. The library turns it upright."""
    stored = pillow_heif.open_heif(file, bgr_mode=True)
    if math.prod(stored.size) > 1e6 * MOST_MEGAPIXELS:
        raise UnreadableError(_TOO_LARGE)
    halvings = _halvings(stored.size, megapixels)
    size = [max(side >> halvings, 1) for side in stored.size]
    pixels = cv2.resize(np.asarray(stored), size, interpolation=cv2.INTER_AREA)
    picture = cv2.cvtColor(pixels, cv2.COLOR_GRAY2BGR) if pixels.ndim == 2 else pixels[..., :3]
    return Photo(np.ascontiguousarray(picture), max(stored.size) / max(size))


def load_photo(source: Path | IO[bytes], megapixels: float = _READING_MEGAPIXELS) -> Photo:
    """Halved until it has no more than so many megapixels."""
    try:
        with source.open("rb") if isinstance(source, Path) else nullcontext(source) as file:
            try:
                return _from_pillow(file, megapixels)
            except UnidentifiedImageError:
                if not file.seek(0, os.SEEK_END):
                    raise UnreadableError(_EMPTY) from None
                file.seek(0)
                if not pillow_heif.is_supported(file):
                    raise UnreadableError(_UNKNOWN) from None
                return _from_heif(file, megapixels)
    except UnreadableError:
        raise
    except (OSError, SyntaxError, ValueError, EOFError, RuntimeError) as error:  # by the decoder
        cause = getattr(error, "strerror", None) or f"damaged or cut off: {error}"
        raise UnreadableError(" ".join(cause.lower().split())) from None


def open_photo(path: Path) -> Array:
    """At its full size, up to `MOST_MEGAPIXELS`. `load_photo` needs far less memory."""
    return load_photo(path, MOST_MEGAPIXELS).picture


def _last_frame_seconds(gif: Path) -> float:
    try:
        with GifImagePlugin.GifImageFile(gif) as stored:
            stored.seek(stored.n_frames - 1)
            return float(stored.info.get("duration", 0)) / 1000
    except (OSError, SyntaxError, ValueError, EOFError) as error:
        raise UnreadableError(f"damaged: {error}") from None


class Video:
    """The frames of a video file, which can be gone through once."""

    def __init__(self, path: Path) -> None:
        if not path.is_file():
            raise UnreadableError("no such file")
        if not path.stat().st_size:
            raise UnreadableError(_EMPTY)
        # An absolute path keeps FFmpeg from taking a file's name for a network address.
        self._path = path.absolute()
        self._capture = cv2.VideoCapture(str(self._path), cv2.CAP_FFMPEG)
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

    def timed(self) -> Iterator[tuple[Array, float]]:
        """Each frame with its time in seconds. After the last, it raises if the file is cut off.

        A GIF says how long its last frame is held, so that frame comes again when its time is up.
        """
        count, time, longest_gap = 0, -1 / self.fps, 0.0
        for frame in self:
            stamp = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            gap = stamp - time if stamp > time else 1 / self.fps  # some formats have no stamps
            count, time, longest_gap = count + 1, time + gap, max(longest_gap, gap)
            yield frame, time
        if not count:
            raise UnreadableError("damaged: the video has no frames")
        stated = self.length / self.fps
        if stated - time > _CUT_OFF_SECONDS + longest_gap and self._stored_frames() < self.length:
            raise UnreadableError(f"cut off: it ends after {time:.1f} of {stated:.1f} seconds")
        if self._path.suffix.lower() == ".gif":
            if not self._path.read_bytes().endswith(b";"):
                raise UnreadableError(f"cut off: it ends after {time:.1f} seconds")
            yield frame, time + _last_frame_seconds(self._path)

    def _stored_frames(self) -> int:
        """A phone trims a video by hiding frames, which are still in the file and in its count."""
        undecoded = cv2.VideoCapture(str(self._path), cv2.CAP_FFMPEG, [cv2.CAP_PROP_FORMAT, -1])
        return sum(iter(undecoded.grab, False))
