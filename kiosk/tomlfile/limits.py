"""What a TOML file may hold. Past these limits tomllib crashes, or takes minutes and gigabytes."""

import re
from typing import NamedTuple

MOST_DEPTH = 10
MOST_KEY_PARTS = 10
MOST_WORD_LENGTH = 100
MOST_ITEMS = 50_000
MOST_LINES = 100_000

# A closing quote is optional, so that a text without one is still passed over only once.
_TEXT_OR_COMMENT = re.compile(
    r'"""[^"\\]*(?:(?:\\[\s\S]|"(?!""))[^"\\]*)*"{0,5}'
    r"|'''[^']*(?:'(?!'')[^']*)*'{0,5}"
    r'|"[^"\\\n]*(?:\\.[^"\\\n]*)*"?'
    r"|'[^'\n]*'?"
    r"|#.*"
)
_LONG_WORD = re.compile(rf"(?<![\w-])[\w-]{{{MOST_WORD_LENGTH + 1}}}")
_LONG_KEY = re.compile(rf"(?:\.[ \t]*[\w-]+[ \t]*){{{MOST_KEY_PARTS}}}")
_ITEM = re.compile(r"[=.,\[\]{}]")


class Excess(NamedTuple):
    """Where a file passes a limit, and which."""

    line: int
    cause: str


def skeleton(toml: str) -> str:
    """The same lines, less their comments, with each quoted text as one letter."""

    def stand_in(found: re.Match[str]) -> str:
        return "" if found[0].startswith("#") else "t" + "\n" * found[0].count("\n")

    return _TEXT_OR_COMMENT.sub(stand_in, toml)


def excess(toml: str) -> Excess | None:
    if toml.count("\n") > MOST_LINES:
        return Excess(MOST_LINES + 1, f"there are too many lines: the most is {MOST_LINES:,}")
    bare = skeleton(toml)

    def at(found: re.Match[str], cause: str) -> Excess:
        return Excess(bare.count("\n", 0, found.start()) + 1, cause)

    if word := _LONG_WORD.search(bare):
        return at(word, f"a number or key is too long: the most is {MOST_WORD_LENGTH} characters")
    if key := _LONG_KEY.search(bare):
        return at(key, f"a key has too many dotted parts: the most is {MOST_KEY_PARTS}")
    depth = items = 0
    for mark in _ITEM.finditer(bare):
        if mark[0] in "]}":
            depth -= 1
            if depth < 0:
                break  # tomllib stops here too, and says why
            continue
        items += 1
        if mark[0] in "[{":
            depth += 1
        if depth > MOST_DEPTH:
            return at(mark, f"brackets are nested too deeply: the most is {MOST_DEPTH}")
        if items > MOST_ITEMS:
            return at(mark, f"there are too many keys and values: the most is {MOST_ITEMS:,}")
    return None
