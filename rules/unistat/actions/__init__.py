"""Everything that can happen in Unistat."""

from rules import campaign
from rules.action import actions_in
from rules.unistat.actions import conflicts, members

BY_NAME = actions_in(campaign, conflicts, members)
