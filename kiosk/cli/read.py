"""`dicecup read`."""

import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import click
from tqdm import tqdm

from dicecup import Die, InputError, Reader, Reading
from dicecup.reader import KINDS, expected
from kiosk.cli.shared import FILE, FOLDER, complain, data_option, data_path
from vision.kinds import Kind
from vision.lessons import Lesson
from vision.reading import Problem


def _in_words(die: Die) -> str:
    kind = "" if die.kind == Kind.PIPS else f"{die.kind}: "
    mark = "" if die.sure else "?"
    return f"{die.colour} {kind}{die.value}{mark}"


def _as_text(file: Path, reading: Reading) -> str:
    dice = ", ".join(map(_in_words, reading.dice)) or "no dice"
    frame = "" if reading.frame is None else f", frame {reading.frame}"
    doubts = "" if reading.sure else f" (Not sure. {reading.advice})"
    total = "" if reading.total is None else f"; {reading.roll} = {reading.total}"
    return f"{click.format_filename(file)}{frame}: {dice}{total}{doubts}"


def _as_json(file: Path, reading: Reading) -> str:
    return json.dumps({"file": str(file), **reading.to_dict()})


def _annotating(
    rolls: Iterator[tuple[Reading, bytes]], folder: Path, file: Path, taken: Counter[str]
) -> Iterator[Reading]:
    for reading, png in rolls:
        stem = f"{file.stem}-read" + ("" if reading.frame is None else f"-frame-{reading.frame}")
        taken[stem] += 1  # two folders may each hold a file of this name
        name = stem if taken[stem] == 1 else f"{stem}-{taken[stem]}"
        (folder / f"{name}.png").write_bytes(png)
        yield reading


def _lessons(data: Path | None) -> tuple[Lesson, ...]:
    from kiosk.storage.lessons import Lessons

    if not (lessons := Lessons(data_path(data) / "lessons").load()):
        complain(f"Nothing has been taught in {data_path(data)}")
    return lessons


@click.command()
@click.argument("files", nargs=-1, required=True, type=FILE, metavar="FILE...")
@click.option("--json", "as_json", is_flag=True, help="One line of JSON for each photo or roll.")
@click.option(
    "--kind",
    type=click.Choice(list(KINDS), case_sensitive=False),
    help="What to expect: pips, unless told. The rest bear numerals.",
)
@click.option("--roll", metavar="EXPR", help="Expect a roll such as 2d20kh1+5, and add its total.")
@click.option("--annotate", type=FOLDER, metavar="DIR", help="Draw what was seen, there.")
@click.option("--taught", is_flag=True, help="Use the faces that were taught. --data implies it.")
@data_option
def read(
    files: tuple[Path, ...],
    as_json: bool,
    kind: str | None,
    roll: str | None,
    annotate: Path | None,
    taught: bool,
    data: Path | None,
) -> int:
    """Reads photos, or each settled roll of a video."""
    expected(kind, roll)  # an impossible roll is refused before any file is read
    reader = Reader(lessons=_lessons(data) if taught or data else ())
    if annotate:
        annotate.mkdir(parents=True, exist_ok=True)
    status, taken, puzzled = 0, Counter[str](), False
    for file in tqdm(files, unit="file", delay=1, leave=False, disable=len(files) == 1 or None):
        if annotate:
            readings = _annotating(
                reader.annotated_rolls(file, kind, roll=roll), annotate, file, taken
            )
        else:
            readings = reader.rolls(file, kind, roll=roll)
        try:
            rolls = 0
            for reading in readings:
                rolls += 1
                puzzled |= Problem.WRONG_KIND in reading.problems
                tqdm.write((_as_json if as_json else _as_text)(file, reading))
            if not rolls:
                complain(f"{file}: no roll settled in this video")
        except InputError as error:
            status = 2
            if as_json:
                tqdm.write(json.dumps({"file": str(file), "error": str(error)}))
            complain(f"{click.format_filename(file)}: {error}")
    if puzzled and not (kind or roll or as_json):
        complain("Only pips were expected. For other dice, add --kind any.")
    return status
