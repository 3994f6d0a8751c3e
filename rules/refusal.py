"""How the rules say no, and which texts they take."""

import re
import unicodedata

MOST_CHARACTERS = 2000
# What a terminal would obey, what reverses the text after it, and halves of a character.
_CONTROL_CODES = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


class RuleError(ValueError):
    """The rules forbid something. The message is fit to show to the table."""


class GoneError(RuleError):
    """The thing that was named is no longer there."""


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise RuleError(otherwise)


def printable(text: str) -> str:
    """One line, with no control codes."""
    return " ".join(_CONTROL_CODES.sub("", re.sub(r"\s", " ", text)).split())


def tidy(text: str) -> str:
    """One line of printable text, within the limit."""
    require(len(text) <= MOST_CHARACTERS, f"A text holds at most {MOST_CHARACTERS:,} characters.")
    return printable(text)


def as_seen(text: str) -> str:
    """For notation and keywords, into which copying can bring characters that nobody sees."""
    return printable("".join(each for each in tidy(text) if unicodedata.category(each) != "Cf"))


def tidy_name(text: str) -> str:
    name = tidy(text)
    require(as_seen(name), "A name cannot be blank.")
    return name
