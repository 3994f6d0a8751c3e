"""Cleans every text in a stored record, however deep it lies."""

from collections.abc import Callable
from typing import Any

_JOINERS = "\u200c\u200d"


def with_texts(record: Any, clean: Callable[[str], str]) -> Any:
    """The record is as `json.loads` gives it."""
    match record:
        case str():
            return clean(record)
        case list():
            return [with_texts(each, clean) for each in record]
        case dict():
            return {clean(key): with_texts(each, clean) for key, each in record.items()}
    return record


def as_before_format_3(text: str) -> str:
    """Older rules dropped what Python could not print, and later actions name what was left."""
    return "".join(c for c in text if c.isprintable() or c.isspace() or c in _JOINERS)
