"""A campaign as a Markdown document: where things stand, and the story so far."""

import re
from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any

from kiosk.storage.journal import Entry, Journal
from kiosk.storage.story import Line, Night, nights_of


def lines_of(entry: Entry) -> list[str]:
    told = [f"(undone) {line}" if entry.undone else line for line in entry.told]
    return told + [f"Secret: {line}" for line in entry.secrets]


def plain(text: str) -> str:
    """What people wrote stays text, whatever marks it holds."""
    text = re.sub(r"[\\`*_\[\]<>&#|~!$]", r"\\\g<0>", " ".join(text.split()))
    return re.sub(r"^(\d*)([-+=]|(?<=\d)[.)])", r"\1\\\2", text)


def _item(line: Line) -> str:
    if line.secret:
        return f"- Secret: {plain(line.text)}"
    label = f"**{plain(line.label)}.** " if line.label else ""
    return f"- {label}{plain(line.text)}"


def headed(nights: Sequence[Night]) -> Iterator[tuple[str, Night]]:
    numbers = count(1)
    for night in nights:
        name = f"Night {next(numbers)}" if night.stored else "Earlier"
        yield f"{name}: {night.date_in_words}" if night.day else name, night


def _story(nights: Sequence[Night]) -> Iterator[str]:
    for heading, night in headed(nights):
        yield f"\n### {heading}\n"
        for scene in night.scenes:
            if scene.title or scene is not night.scenes[0]:
                yield f"\n#### {plain(scene.title or 'Afterwards')}\n"
            yield from map(_item, scene.lines)


def markdown(journal: Journal[Any], with_secrets: bool) -> str:
    sections = {
        **journal.game.records.chronicle(journal.state, with_secrets),
        "The story so far": list(_story(nights_of(journal.history(secrets=with_secrets)))),
    }
    lines = [f"# {plain(journal.state.name)}"]
    for heading, section in sections.items():
        lines += [f"\n## {heading}\n", *section] if section else []
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)) + "\n"
