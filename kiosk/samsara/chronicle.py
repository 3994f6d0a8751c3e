"""A campaign as a Markdown document."""

import re
from collections.abc import Iterator, Sequence

from kiosk.storage.journal import Entry
from rules.samsara.bids import Kind
from rules.samsara.table import Table


def lines_of(entry: Entry) -> list[str]:
    told = [f"(undone) {line}" if entry.undone else line for line in entry.told]
    return told + [f"Secret: {line}" for line in entry.secrets]


def _plain(text: str) -> str:
    """What people wrote stays text, whatever marks it holds."""
    text = re.sub(r"[\\`*_\[\]<>&#|~!$]", r"\\\g<0>", text)
    return re.sub(r"^(\d*)([-+=]|(?<=\d)[.)])", r"\1\\\2", text)


def _characters(table: Table) -> Iterator[str]:
    for player in table.players:
        yield f"\n### {_plain(player.name)} ({player.pool or 'no pool yet'})\n"
        if player.concept:
            yield f"{_plain(player.concept)}\n"
        for deed in player.deeds:
            explains = f" (explains {', '.join(deed.powers + deed.traits)})" * bool(
                deed.powers + deed.traits
            )
            yield f"- {deed.role.title()}: {_plain((deed.text or 'not yet written') + explains)}"


def _places(table: Table) -> Iterator[str]:
    for place in table.places:
        yield f"\n### {_plain(place.name)} ({place.pool.good} good, {place.pool.bad} bad)\n"
        yield from (f"- Problem: {_plain(problem)}" for problem in place.problems)
        for kind in Kind:
            if listed := place.conditions_for(kind):
                yield f"- {kind.title()} conditions: {_plain('; '.join(listed))}"


def _trust(table: Table) -> Iterator[str]:
    network = table.network
    for contact in network.contacts:
        name = contact.name
        kind = "a group" if contact.is_group else contact.group and f"of {contact.group}"
        trust = (
            f"{n} Trust in {p.name}" for p in table.players if (n := network.trust(p.seat, name))
        )
        facts = filter(None, (kind, f"{network.paranoia(name)} Paranoia", *trust))
        yield "- " + _plain(f"{name}: {', '.join(facts)}")
    for link in network.links:
        yield "- " + _plain(f"{link.ends[0]} and {link.ends[1]} are linked at {link.rating}")


def _story(history: Sequence[Entry]) -> Iterator[str]:
    for entry in history:
        for line in lines_of(entry):
            if scene := re.fullmatch(r"(Scene \d+) begins\. (The Director has .*)", line):
                yield f"\n### {scene[1]}\n\n- {_plain(scene[2])}"
            else:
                yield f"- {_plain(line)}"


def markdown(table: Table, history: Sequence[Entry], with_secrets: bool) -> str:
    sections = {
        "Characters": list(_characters(table)),
        "Places": list(_places(table)),
        "Trust network (secret)": list(_trust(table)) if with_secrets else [],
        "The story so far": list(_story(history)),
    }
    lines = [f"# {_plain(table.name)}"]
    for heading, section in sections.items():
        lines += [f"\n## {heading}\n", *section] if section else []
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)) + "\n"
