"""Reads a TOML file that a person wrote, and refuses it by line and cause."""

import difflib
import re
import tomllib
from collections import Counter
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError, model_validator
from pydantic_core import PydanticCustomError

from kiosk.faults import FaultError

Where = tuple[str | int, ...]  # keys and list positions, from the top of the file
_MOST_BYTES = 2_000_000
T = TypeVar("T")
AnyCase = Annotated[T, BeforeValidator(lambda v: v.strip().lower() if isinstance(v, str) else v)]


def _plain(key: str) -> str:
    return re.sub(r"[ -]+", "_", key.strip("\"' \t").lower())


class Section(BaseModel):
    """Keys may be in any letter case. An unknown one is refused, with the nearest known."""

    model_config = ConfigDict(frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        keys = Counter(map(_plain, given))
        for key, count in keys.items():
            if key not in cls.model_fields:
                known = difflib.get_close_matches(key, cls.model_fields, 1)
                hint = (
                    f"did you mean {known[0]}?" if known else f"use {', '.join(cls.model_fields)}"
                )
                raise PydanticCustomError("key", "is unknown: {hint}", {"key": key, "hint": hint})
            if count > 1:
                raise PydanticCustomError("key", "is given twice", {"key": key})
        return {_plain(key): value for key, value in given.items()}


S = TypeVar("S", bound=Section)


def read_text(path: Path, most_bytes: int = _MOST_BYTES) -> str:
    try:
        if path.stat().st_size > most_bytes:
            raise FaultError(f"{path}: too large: the most is {most_bytes // 10**6} MB")
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise FaultError(f"{path}: {str(error.strerror).lower()}") from None
    except UnicodeDecodeError:
        raise FaultError(f"{path}: not UTF-8 text: save it as UTF-8") from None


class TomlFile:
    """A file's text, kept so that a refusal can name the line at fault."""

    def __init__(self, path: Path) -> None:
        self._path, self._text = path, read_text(path)

    def parse(self, shape: type[S]) -> S:
        try:
            return shape.model_validate(tomllib.loads(self._text))
        except tomllib.TOMLDecodeError as error:
            raise FaultError(f"{self._path}: {error}") from None
        except ValidationError as errors:
            first = errors.errors()[0]
            where = (*first["loc"], *filter(None, [first.get("ctx", {}).get("key")]))
            key = next((part for part in reversed(where) if isinstance(part, str)), "the file")
            cause = re.sub("^(Input|Value error,) ", "", first["msg"])
            cause = "is missing" if first["type"] == "missing" else cause
            cause = "should be a [section]" if first["type"] == "model_type" else cause
            raise self.refusal(where, f"{key} {cause}") from None

    def refusal(self, where: Where, cause: str) -> FaultError:
        return FaultError(f"{self._path}, line {self._line_of(where)}: {cause}")

    def _line_of(self, where: Where) -> int:
        """The line of the deepest header or key on the way there: tomllib keeps no positions."""
        best, depth = 1, 0
        section: Where = ()
        counts: Counter[Where] = Counter()
        for number, line in enumerate(self._text.split("\n"), 1):
            if header := re.fullmatch(r"\s*(\[\[?)([\w .-]+)\]\]?\s*(#.*)?", line):
                section = ()
                for remaining, key in zip(
                    range(header[2].count("."), -1, -1), header[2].split("."), strict=True
                ):
                    section += (_plain(key),)
                    counts[section] += header[1] == "[[" and not remaining
                    section += (counts[section] - 1,) * bool(counts[section])
                here = section
            elif pair := re.match(r"([^=#]+)=", line):
                here = (*section, *map(_plain, pair[1].split(".")))
            else:
                continue
            shared = min(len(here), len(where))
            if shared > depth and here[:shared] == where[:shared]:
                best, depth = number, shared
        return best
