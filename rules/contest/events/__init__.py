"""Everything that the actions of SAMSARA d12 report."""

from rules import campaign_events
from rules.contest.events import characters, contests, options
from rules.events import events_in

BY_NAME = events_in(campaign_events, characters, contests, options)
