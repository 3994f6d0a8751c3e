"""The photos of misread rolls, each with its labels, for a table that keeps them."""

import json
from pathlib import Path

from kiosk.faults import explained
from kiosk.storage.files import write_whole
from rules.campaign import MOST_PLAYERS


class Corrections:
    """A folder of numbered JPEGs, each with a JSON file beside it."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def save(self, jpeg: bytes, label: dict[str, object]) -> None:
        with explained("The correction could not be saved"):
            photo = self._photo(jpeg)
            self._folder.mkdir(exist_ok=True)
        write_whole(photo, jpeg)
        write_whole(photo.with_suffix(".json"), json.dumps({"file": photo.name, **label}).encode())

    def forget(self, jpeg: bytes) -> None:
        with explained("A correction could not be removed"):
            photo = self._photo(jpeg)
            photo.with_suffix(".json").unlink(missing_ok=True)
            photo.unlink(missing_ok=True)

    def _photo(self, jpeg: bytes) -> Path:
        """A roll that is corrected again keeps its file."""
        taken = sorted(file for file in self._folder.glob("*.jpg") if file.stem.isdecimal())
        for file in taken[-MOST_PLAYERS - 1 :]:
            if file.read_bytes() == jpeg:
                return file
        return self._folder / f"{max((int(file.stem) for file in taken), default=0) + 1:05}.jpg"
