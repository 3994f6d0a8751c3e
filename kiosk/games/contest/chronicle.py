"""SAMSARA d12's part of a chronicle."""

from collections.abc import Iterator

from kiosk.games.contest.characters import score_lines, severe_in_words, summary
from kiosk.storage.chronicle import plain
from rules.campaign import signed
from rules.contest.characters import Character
from rules.contest.table import Table


def _sheet(who: Character) -> Iterator[str]:
    facts = [summary(who)] if who.squad else list(score_lines(who).values())
    facts += [f"{each.name} {signed(each.value)}" for each in who.bonuses]
    facts += [f"{each.text} ({each.attribute})" for each in who.descriptors]
    if any(who.severe):
        facts.append(f"Severe checks: {severe_in_words(who)}")
    yield f"\n### {plain(who.name)}\n"
    yield from (f"- {plain(fact)}" for fact in facts)


def sections(table: Table, with_secrets: bool) -> dict[str, list[str]]:
    return {
        heading: [
            line for who in table.characters if who.is_player == players for line in _sheet(who)
        ]
        for heading, players in (("Characters", True), ("Opponents and obstacles", False))
    }
