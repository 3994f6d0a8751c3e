"""Samsara's part of a chronicle."""

from collections.abc import Iterator

from kiosk.storage.chronicle import plain
from rules.samsara.bids import BidKind
from rules.samsara.characters import Deed
from rules.samsara.table import Table


def _characters(table: Table) -> Iterator[str]:
    for player in table.players:
        yield f"\n### {plain(player.name)} ({player.pool or 'no pool yet'})\n"
        if player.concept:
            yield f"{plain(player.concept)}\n"
        for deed in player.deeds:
            if deed == Deed(deed.role):
                continue  # the pool in the heading already counts it
            text = deed.text or "not yet written"
            if explained := deed.powers + deed.traits:
                text += f" (explains {', '.join(explained)})"
            yield f"- {deed.role.title()}: {plain(text)}"


def _places(table: Table) -> Iterator[str]:
    for place in table.places:
        yield f"\n### {plain(place.name)} ({place.pool.good} good, {place.pool.bad} bad)\n"
        yield from (f"- Problem: {plain(problem)}" for problem in place.problems)
        for kind in BidKind:
            if listed := place.conditions_for(kind):
                yield f"- {kind.title()} conditions: {plain('; '.join(listed))}"


def _trust(table: Table) -> Iterator[str]:
    network = table.network
    for contact in network.contacts:
        name = contact.name
        kind = "a group" if contact.is_group else contact.group and f"of {contact.group}"
        trust = (
            f"{n} Trust in {p.name}" for p in table.players if (n := network.trust(p.seat, name))
        )
        facts = filter(None, (kind, f"{network.paranoia(name)} Paranoia", *trust))
        yield "- " + plain(f"{name}: {', '.join(facts)}")
    for link in network.links:
        yield "- " + plain(f"{link.ends[0]} and {link.ends[1]} are linked at {link.rating}")


def sections(table: Table, with_secrets: bool) -> dict[str, list[str]]:
    return {
        "Characters": list(_characters(table)),
        "Places": list(_places(table)),
        "Trust network (secret)": list(_trust(table)) if with_secrets else [],
    }
