"""Everything that can happen in SAMSARA d12."""

from rules import campaign
from rules.action import actions_in
from rules.contest.actions import approaches, characters, contests, options, sides

BY_NAME = actions_in(campaign, approaches, characters, contests, options, sides)
