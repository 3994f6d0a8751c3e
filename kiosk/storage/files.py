"""Saving a file so that a power cut cannot leave part of it."""

import os
from contextlib import suppress
from pathlib import Path

from kiosk.faults import explained


def sync_folder(folder: Path) -> None:
    """A new name is durable only once its folder is."""
    with suppress(PermissionError):  # Windows cannot open a folder
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def write_whole(path: Path, content: bytes) -> None:
    """After a power cut the file is the old one or the new one, never part of either."""
    draft = path.with_name(f".{path.name}.draft")
    with explained(f"{path} could not be saved"):
        try:
            with draft.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        except OSError:
            draft.unlink(missing_ok=True)
            raise
        sync_folder(path.parent)


def write_new(path: Path, content: bytes) -> None:
    """Never over another file. If it cannot all be written, none of it is left."""
    with explained(f"{path} could not be saved"):
        file = path.open("xb")
        try:
            with file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())  # some disks say only now that they are full
        except BaseException:
            path.unlink(missing_ok=True)
            raise
