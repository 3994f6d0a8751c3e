"""Every die that the camera has read in a public roll, whichever game or campaign it was in."""

import csv
import io
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel, ValidationError

from vision.kinds import Kind


class DiceSet(NamedTuple):
    """The dice that the camera cannot tell apart."""

    kind: Kind
    colour: str


class LoggedThrow(BaseModel, frozen=True):
    """One throw. A later one with the same `picture` corrects it, and takes its place."""

    picture: str  # a digest of where the dice lay
    time: datetime | None
    game: str
    who: str
    corrected: bool
    dice: tuple[tuple[Kind, str, int], ...]  # the kind, colour and value of each


def _as_text(cell: str) -> str:
    """A spreadsheet would run "=1+1", and turn "007" into a number."""
    return cell if cell[:1].isalpha() else f"'{cell}"


class DiceLog:
    """A file with a line of JSON for each throw. It is only added to, and read when it is needed.

    No write waits for the disk, so a power cut can lose the last lines. A broken one is skipped.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self._throws: dict[str, LoggedThrow] | None = None

    def add(self, throw: LoggedThrow) -> None:
        # A full disk is reported when the campaign is saved. It must not stop play here.
        with suppress(OSError), self._path.open("ab") as file:
            file.write(b"\n" + throw.model_dump_json().encode())
        if self._throws is not None:
            self._throws[throw.picture] = throw

    @property
    def throws(self) -> Iterable[LoggedThrow]:
        if self._throws is None:
            lines = []
            with suppress(OSError):  # as when nothing has been thrown yet
                lines = self._path.read_bytes().splitlines()
            self._throws = {}
            for line in lines:
                with suppress(ValidationError):
                    throw = LoggedThrow.model_validate_json(line)
                    self._throws[throw.picture] = throw
        return self._throws.values()

    def counts(self) -> Mapping[DiceSet, list[int]]:
        """How often each face has come up, for each set, with the most thrown set first."""
        seen: defaultdict[DiceSet, Counter[int]] = defaultdict(Counter)
        dice = Counter(die for throw in self.throws for die in throw.dice)
        for (kind, colour, value), count in dice.items():
            seen[DiceSet(kind, colour)][value] = count
        by_size = sorted(seen, key=lambda each: -seen[each].total())
        return {each: [seen[each][value] for value in each.kind.values] for each in by_size}

    def as_csv(self) -> bytes:
        """A row for each die. The byte order mark tells a spreadsheet that it is UTF-8."""
        text = io.StringIO()
        writer = csv.writer(text)
        writer.writerow(["throw", "time", "game", "who", "kind", "colour", "value", "corrected"])
        for number, throw in enumerate((each for each in self.throws if each.dice), 1):
            time = throw.time.isoformat(timespec="seconds") if throw.time else ""
            start = number, time, _as_text(throw.game), _as_text(throw.who)
            corrected = "yes" if throw.corrected else "no"
            for kind, colour, value in throw.dice:
                writer.writerow([*start, kind, _as_text(colour), value, corrected])
        return text.getvalue().encode("utf-8-sig")
