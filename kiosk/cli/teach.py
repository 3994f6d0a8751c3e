"""`dicecup teach`."""

import re
from pathlib import Path
from typing import TYPE_CHECKING

import click
from tqdm import tqdm

from kiosk.cli.shared import FOLDER, complain, data_option, data_path
from kiosk.faults import FaultError
from kiosk.games.registry import GAMES
from vision.kinds import Kind
from vision.lessons import Lesson
from vision.reading import Problem, why_unteachable

if TYPE_CHECKING:
    from vision.tray import TrayReader


def _photos(folder: Path, kind: Kind, most: int) -> list[tuple[Path, int]]:
    from vision.photos import photo_suffixes

    photos = []
    for file in sorted(folder.iterdir()):
        if file.suffix.lower() in photo_suffixes() and file.name[0] != ".":
            named = re.match(r"\s*([-+]?[0-9]+)", file.stem)
            value = int(named[1]) if named else None
            value = 10 if (kind, value) == (Kind.D10, 0) else value
            if value is None or value not in kind.values:
                span = f"from {kind.values[0]} to {kind.values[-1]}"
                raise FaultError(f"{file}: begin its name with the value on top, {span}")
            photos.append((file, value))
    if not 0 < len(photos) <= most:
        raise FaultError(f"{folder} must hold from 1 to {most} photos, named as 7.jpg or 7-b.jpg")
    return photos


def _lesson(reader: "TrayReader", file: Path, kind: Kind, value: int) -> Lesson:
    from vision.photos import UnreadableError, load_photo

    try:
        reading = reader.read(load_photo(file).picture, closely=True)
    except UnreadableError as error:
        raise FaultError(f"{file}: {error}") from None
    if why_unteachable(reading) or not reading.dice[0].portrait:
        raise FaultError(f"{file}: {why_unteachable(reading)} Nothing was taught.")
    die = reading.dice[0]
    if die.doubt is Problem.WRONG_KIND or (die.confidence > 0.5 and die.value != value):
        complain(
            f"{file} is taught as a {kind}'s {value}, but looks like a {die.kind}'s {die.value}."
        )
    return Lesson(kind, value, reading.dice[0].portrait)


@click.command()
@click.argument("folder", type=FOLDER, required=False)
@click.option("--kind", type=click.Choice([each.value for each in Kind], case_sensitive=False))
@click.option("--forget", type=click.Choice(["corrections", "all"], case_sensitive=False))
@data_option
def teach(folder: Path | None, kind: str | None, forget: str | None, data: Path | None) -> None:
    """Teaches a die from a FOLDER of photos: one die in each, named by its value, as 7.jpg."""
    from kiosk.storage.folder import DataFolder
    from kiosk.storage.lessons import MOST_LESSONS
    from vision.tray import TrayReader

    if forget and not (folder or kind):
        if not data_path(data).is_dir():
            raise FaultError(f"{data_path(data)}: no such data folder, so nothing was forgotten")
        count = DataFolder(data_path(data), GAMES).lessons.forget(corrections_only=forget != "all")
        click.echo(f"Lessons forgotten: {count}.")
    elif folder and kind and not forget:
        photos = tqdm(_photos(folder, Kind(kind), MOST_LESSONS), delay=1, leave=False, disable=None)
        reader = TrayReader(kinds=frozenset({Kind(kind)}))
        lessons = [_lesson(reader, file, Kind(kind), value) for file, value in photos]
        DataFolder(data_path(data), GAMES).lessons.add(*lessons)
        values = " ".join(map(str, sorted({each.value for each in lessons})))
        click.echo(f"Learned these faces of the {kind}: {values}. Restart a kiosk that is running.")
    else:
        raise FaultError("Give a FOLDER with its --kind, or --forget alone")
