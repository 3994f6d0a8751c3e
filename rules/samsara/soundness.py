"""Checks a table that came from outside, where no action has vouched for it."""

from rules.campaign import require_named, require_seated, require_tidy
from rules.dice import Pool, Role
from rules.refusal import require
from rules.samsara.characters import MOST_WOUND
from rules.samsara.table import Round, Table
from rules.samsara.trust import STRONGEST_LINK


def require_sound(table: Table) -> None:
    require(table.round == Round() and not table.karma_calls, "A round is in progress.")
    require_tidy(table)
    network, seats = table.network, [player.seat for player in table.players]
    require_seated(seats)
    for named in (table.players, table.places, network.contacts):
        require_named([each.name for each in named])
    Pool(trouble=table.trouble)
    require(table.handed_over >= 0, "A count of dice is negative.")
    for aim in (table.party_aim, table.director_aim, *(player.aim for player in table.players)):
        require(0 <= aim.wound <= MOST_WOUND, f"An aim's wound runs from 0 to {MOST_WOUND}.")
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
