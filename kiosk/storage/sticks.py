"""USB sticks, on which campaigns are kept safe from a card that dies."""

import getpass
import os
import re
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from kiosk.faults import FaultError, explained
from kiosk.storage.files import sync_folder, write_whole

# A Linux desktop mounts a stick under one of these, in a folder named for the user.
# The installer has udev do the same for the kiosk's own user.
MOUNT_ROOTS = Path("/media"), Path("/run/media")
FOLDER = "Dicecup"
_SUFFIXES = ".json", ".toml"
_LONGEST_NAME = 60


@dataclass(frozen=True)
class Stick:
    """A mounted stick. Copies go in its Dicecup folder, and never replace a file."""

    path: Path

    def campaign_files(self) -> list[Path]:
        """Exports and prepared campaigns, in its Dicecup folder and at its top."""
        with explained("The stick could not be read"):
            top = list(self.path.iterdir())
            ours = [each for each in top if each.name.lower() == FOLDER.lower() and each.is_dir()]
            inside = [file for folder in ours for file in folder.iterdir()]
            return [
                file
                for files in (inside, top)
                for file in sorted(files, key=_name_then_newest)
                if _looks_like_a_campaign(file)
            ]

    def save(self, title: str, export: bytes, suffix: str = ".json") -> Path:
        """The file is named for the title, and numbered, since a Pi may not know the date."""
        folder, name = self.path / FOLDER, _file_name(title)
        with explained("The stick could not be written"):
            folder.mkdir(exist_ok=True)
            sync_folder(self.path)
            taken = {file.name.casefold() for file in folder.iterdir()}
        names = (f"{name} - copy {number}{suffix}" for number in count(1))
        file = folder / next(each for each in names if each.casefold() not in taken)
        try:
            write_whole(file, export)
        except FaultError as fault:
            cause = str(fault).rpartition(": ")[2]
            raise FaultError(f"The stick could not be written: {cause}") from None
        return file


def _looks_like_a_campaign(file: Path) -> bool:
    """macOS leaves a hidden twin beside each file, and Notepad may add .txt to a name."""
    name = file.name.lower().removesuffix(".txt")
    return name.endswith(_SUFFIXES) and not name.startswith(".") and file.is_file()


def _name_then_newest(file: Path) -> tuple[str, int]:
    numbered = re.fullmatch(r"(.*) - copy ([0-9]+)", file.stem)
    name, copy = numbered.groups() if numbered else (file.stem, "0")
    return name.casefold(), -int(copy)


def _file_name(title: str) -> str:
    """Without the characters that FAT and Windows forbid."""
    words = re.sub(r"[^\w'&(),!+-]+", " ", title)
    return words[:_LONGEST_NAME].strip() or "Campaign"


def mounted_sticks() -> list[Stick]:
    """Of several sticks or partitions, those that have a Dicecup folder, if any has."""
    folders = (root / getpass.getuser() for root in MOUNT_ROOTS if root.is_dir())
    places = (place for folder in folders for place in sorted(folder.glob("*")))
    mounted = [place for place in places if os.path.ismount(place)]
    used_before = [place for place in mounted if os.path.isdir(place / FOLDER)]  # noqa: PTH112
    return list(map(Stick, used_before or mounted))
