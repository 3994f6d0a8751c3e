"""Checks a table that came from outside, where no action has vouched for it."""

from collections.abc import Iterator
from dataclasses import astuple

from rules.dice import Pool, Role
from rules.refusal import require, tidy
from rules.samsara.characters import MOST_PLAYERS
from rules.samsara.table import Round, Table
from rules.samsara.trust import STRONGEST_LINK


def _leaves(record: object) -> Iterator[object]:
    if isinstance(record, tuple):
        for part in record:
            yield from _leaves(part)
    else:
        yield record


def require_sound(table: Table) -> None:
    require(table.round == Round(), "A round is in progress.")
    require(table.name, "The campaign's name is blank.")
    for leaf in _leaves(astuple(table)):
        if isinstance(leaf, str):
            require(
                tidy(leaf) == leaf, f"The text {leaf[:30]!r} has stray spacing or control codes."
            )
        elif isinstance(leaf, int | float):
            require(0 <= leaf < 1e9, f"The number {leaf} is out of range.")
    network, seats = table.network, [player.seat for player in table.players]
    require(
        seats == sorted({*seats} & {*range(1, MOST_PLAYERS + 1)}),
        "Seats run from 1 to 8, in order.",
    )
    for named in (table.players, table.places, network.contacts):
        names = [each.name for each in named]
        require(all(names) and len({*names}) == len(names), "A name is blank or used twice.")
    Pool(trouble=table.trouble)
    for player in table.players:
        karma = all(deed.role is not Role.TROUBLE for deed in player.deeds)
        require(
            karma and (not player.pool or len(player.deeds) > 1), f"{player.name} has no fit pool."
        )
    for place in table.places:
        require(place.pool.size >= 2, f"{place.name} needs at least two dice.")
    for link in network.links:
        require(link.rating <= STRONGEST_LINK, f"A link is rated 0 to {STRONGEST_LINK}.")
        require(network.contact(link.ends[0]) != network.contact(link.ends[1]), "A link loops.")
    for contact in network.contacts:
        require(
            not contact.group or network.contact(contact.group).is_group,
            f"{contact.group} is no group.",
        )
        for seat in seats:
            network.pool(seat, contact.name)
