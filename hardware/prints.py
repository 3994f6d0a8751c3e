"""Keeps the files in print/ equal to their source, and asks PrusaSlicer what each one costs.

    prints.py build    rebuilds the parts whose source has changed
    prints.py slice    slices the parts that have been rebuilt

print/parts.json records, for each file, the model that it was built from and its own checksum.
"""

import hashlib
import json
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

HARDWARE = Path(__file__).parent
SOURCES = HARDWARE / "enclosure" / "parts"
PRINTS = HARDWARE / "print"
RECORD = PRINTS / "parts.json"
NEED_A_BRIM = {"button_panel", "chute"}
SECONDS = {"d": 86400, "h": 3600, "m": 60, "s": 1}

Record = dict[str, dict[str, str | float]]


def checksum(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def openscad(source: Path, target: Path, *options: str) -> None:
    command = ["openscad", "--hardwarnings", "--quiet", *options, "-o", str(target), str(source)]
    subprocess.run(command, check=True)


def model_checksum(source: Path) -> str:
    """Of the part's shapes with every dimension worked out, which takes no slow meshing.

    So a comment changes no part, and a shared dimension changes only the parts that use it.
    """
    with TemporaryDirectory() as folder:
        shapes = Path(folder) / "part.csg"
        openscad(source, shapes)
        return checksum(shapes)


def recorded() -> Record:
    record: Record = json.loads(RECORD.read_text(encoding="utf-8"))
    return record


def is_current(source: Path) -> bool:
    entry, built = recorded().get(source.stem, {}), PRINTS / f"{source.stem}.stl"
    intact = built.exists() and entry.get("file") == checksum(built)
    return intact and entry["model"] == model_checksum(source)


def _record(name: str, entry: dict[str, str | float]) -> None:
    text = json.dumps(recorded() | {name: entry}, indent=1, sort_keys=True)
    RECORD.write_text(text + "\n", encoding="utf-8")


def build() -> None:
    for source in sorted(SOURCES.glob("*.scad")):
        if not is_current(source):
            print("Building", source.stem, flush=True)
            built = PRINTS / f"{source.stem}.stl"
            openscad(source, built, "--export-format", "binstl")
            _record(source.stem, {"model": model_checksum(source), "file": checksum(built)})


def _gcode(name: str) -> str:
    with TemporaryDirectory() as folder:
        target = Path(folder) / "part.gcode"
        settings = ["--load", str(PRINTS / "slicer.ini"), "--center", "125,110"]
        brim = ["--brim-width", "5" if name in NEED_A_BRIM else "0"]
        files = ["--output", str(target), str(PRINTS / f"{name}.stl")]
        command = ["prusa-slicer", "--export-gcode", *settings, *brim, *files]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        return target.read_text(encoding="utf-8")


def slice_new() -> None:
    for name, entry in recorded().items():
        if "hours" not in entry:
            notes = dict(re.findall(r"^; (.+?) = (.*)$", _gcode(name), re.MULTILINE))
            time = re.findall(r"(\d+)([dhms])", notes["estimated printing time (normal mode)"])
            hours = round(sum(int(count) * SECONDS[unit] for count, unit in time) / 3600, 1)
            grams = round(float(notes["total filament used [g]"]))
            print(f"{name}: {hours} hours, {grams} g", flush=True)
            _record(name, entry | {"hours": hours, "grams": grams})


if __name__ == "__main__":
    {"build": build, "slice": slice_new}[sys.argv[1]]()
