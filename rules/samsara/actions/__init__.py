"""Everything that can happen at a Samsara table."""

from rules import campaign
from rules.action import actions_in
from rules.samsara.actions import bidding, characters, places, pushing, scenes, trust

BY_NAME = actions_in(campaign, bidding, characters, places, pushing, scenes, trust)
