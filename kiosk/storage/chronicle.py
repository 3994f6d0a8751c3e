"""A campaign as a Markdown document."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from kiosk.storage.journal import Entry, Journal


def lines_of(entry: Entry) -> list[str]:
    told = [f"(undone) {line}" if entry.undone else line for line in entry.told]
    return told + [f"Secret: {line}" for line in entry.secrets]


def plain(text: str) -> str:
    """What people wrote stays text, whatever marks it holds."""
    text = re.sub(r"[\\`*_\[\]<>&#|~!$]", r"\\\g<0>", text)
    return re.sub(r"^(\d*)([-+=]|(?<=\d)[.)])", r"\1\\\2", text)


def _story(history: Sequence[Entry]) -> Iterator[str]:
    for entry in history:
        for line in lines_of(entry):
            if chapter := re.fullmatch(r"([A-Z][a-z]+ \d+) begins\. (.+)", line):
                yield f"\n### {chapter[1]}\n\n- {plain(chapter[2])}"
            else:
                yield f"- {plain(line)}"


def markdown(journal: Journal[Any], with_secrets: bool) -> str:
    sections = {
        **journal.game.records.chronicle(journal.state, with_secrets),
        "The story so far": list(_story(journal.history(secrets=with_secrets))),
    }
    lines = [f"# {plain(journal.state.name)}"]
    for heading, section in sections.items():
        lines += [f"\n## {heading}\n", *section] if section else []
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)) + "\n"
