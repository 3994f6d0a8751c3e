"""`dicecup read`."""

import json
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

import click
from tqdm import tqdm

from kiosk.cli.shared import FILE, FOLDER, complain, data_option, data_path
from vision.kinds import ANY_KIND, Kind
from vision.reading import MOST_DICE, Problem, Reading

if TYPE_CHECKING:
    from vision.files import FileReading
    from vision.numerals.recall import Recall

_KINDS = {kind.value: frozenset({kind}) for kind in Kind} | {"any": ANY_KIND}
# What the reader of pips makes of a polyhedron.
_FROM_NUMERALS = {Problem.STACKED, Problem.COCKED, Problem.UNEXPLAINED, Problem.VALUE}


def _as_json(file: Path, found: "FileReading") -> str:
    reading = found.reading
    dice = [
        {
            "sides": die.kind.sides,
            "kind": die.kind,
            "value": die.value,
            "colour": die.colour,
            "x": round(die.x),
            "y": round(die.y),
            "sure": die.sure,
        }
        for die in reading.dice
    ]
    frame = {} if found.frame is None else {"frame": found.frame}
    fields = {
        "sure": reading.sure,
        "ms": round(found.ms, 1),
        "dice": dice,
        "problems": reading.problems,
    }
    return json.dumps({"file": str(file), **frame, **fields})


def _as_text(file: Path, found: "FileReading") -> str:
    dice = ", ".join(die.in_words for die in found.reading.dice)
    doubts = " ".join(problem.advice for problem in found.reading.problems)
    frame = "" if found.frame is None else f", frame {found.frame}"
    return (
        f"{click.format_filename(file)}{frame}: {dice or 'no dice'}"
        + f" (Not sure. {doubts})" * bool(doubts)
    )


def _may_bear_numerals(reading: Reading) -> bool:
    return not reading.dice or not _FROM_NUMERALS.isdisjoint(reading.problems)


def _save_annotated(folder: Path, file: Path, found: "FileReading", taken: Counter[str]) -> None:
    from vision.annotate import annotated_png

    stem = f"{file.stem}-read" + ("" if found.frame is None else f"-frame-{found.frame}")
    taken[stem] += 1  # two folders may each hold a file of this name
    name = stem if taken[stem] == 1 else f"{stem}-{taken[stem]}"
    (folder / f"{name}.png").write_bytes(annotated_png(found.picture, found.reading))


def _recall(data: Path | None) -> "Recall":
    from kiosk.storage.lessons import Lessons
    from vision.numerals.recall import Recall

    if not (lessons := Lessons(data_path(data) / "lessons").load()):
        complain(f"Nothing has been taught in {data_path(data)}")
    return Recall(lessons).study()


@click.command()
@click.argument("files", nargs=-1, required=True, type=FILE, metavar="FILE...")
@click.option("--json", "as_json", is_flag=True, help="One line of JSON for each photo or roll.")
@click.option(
    "--kind",
    type=click.Choice(list(_KINDS), case_sensitive=False),
    help="What to expect: pips, unless told. The rest bear numerals.",
)
@click.option("--annotate", type=FOLDER, metavar="DIR", help="Draw what was seen, there.")
@click.option("--taught", is_flag=True, help="Use the faces that were taught. --data implies it.")
@data_option
def read(
    files: tuple[Path, ...],
    as_json: bool,
    kind: str | None,
    annotate: Path | None,
    taught: bool,
    data: Path | None,
) -> int:
    """Reads photos, or each settled roll of a video."""
    from vision.files import read_file
    from vision.photos import UnreadableError
    from vision.tray import TrayReader

    recall = _recall(data) if taught or data else None
    reader = TrayReader(kinds=_KINDS[kind or Kind.PIPS], recall=recall)
    if annotate:
        annotate.mkdir(parents=True, exist_ok=True)
    status, taken, puzzled = 0, Counter[str](), False
    for file in tqdm(files, unit="file", delay=1, leave=False, disable=len(files) == 1 or None):
        try:
            rolls = 0
            for found in read_file(file, reader):
                if Problem.TOO_MANY in found.reading.troubles:
                    raise UnreadableError(f"too many dice: the most in one roll is {MOST_DICE}")
                rolls += 1
                puzzled |= _may_bear_numerals(found.reading)
                tqdm.write((_as_json if as_json else _as_text)(file, found))
                if annotate:
                    _save_annotated(annotate, file, found, taken)
            if not rolls:
                complain(f"{file}: no roll settled in this video")
        except UnreadableError as error:
            status = 2
            if as_json:
                tqdm.write(json.dumps({"file": str(file), "error": str(error)}))
            complain(f"{click.format_filename(file)}: {error}")
    if puzzled and not (kind or as_json):
        complain("Only pips were looked for. If the dice bear numerals, add --kind any.")
    return status
