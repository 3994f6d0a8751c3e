"""Karmaic Influences' part of a chronicle."""

from collections.abc import Iterator

from kiosk.games.karmaic.characters import total_effects
from kiosk.storage.chronicle import plain
from rules.campaign import signed
from rules.karmaic.gods import God, title_at
from rules.karmaic.table import Table


def _characters(table: Table) -> Iterator[str]:
    for who in table.characters:
        yield f"\n### {plain(who.name)} (KSV {signed(table.ksv(who.seat))})\n"
        yield f"{total_effects(table, who.seat)}.\n"
        for god, devotion in zip(God, who.devotions, strict=True):
            note = f". {plain(devotion.note)}" if devotion.note else ""
            yield f"- {god.title()} {devotion.level}, {title_at(devotion.level).name}{note}"


def sections(table: Table, with_secrets: bool) -> dict[str, list[str]]:
    return {
        "Characters": list(_characters(table)),
        "Karmaic events": [f"- {each.reach.title()}: {plain(each.text)}" for each in table.events],
    }
