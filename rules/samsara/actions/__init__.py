"""Everything that can happen at a Samsara table."""

from rules import campaign
from rules.action import actions_in
from rules.samsara.actions import (
    at_the_table,
    bidding,
    calling,
    characters,
    from_the_cup,
    places,
    pushing,
    scenes,
    trust,
)

BY_NAME = actions_in(
    campaign,
    at_the_table,
    bidding,
    calling,
    characters,
    from_the_cup,
    places,
    pushing,
    scenes,
    trust,
)
