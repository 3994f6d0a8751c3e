"""Everything that Samsara's actions report."""

from rules import campaign_events
from rules.events import events_in
from rules.samsara.events import characters, places, rounds, scenes, trust

BY_NAME = events_in(campaign_events, characters, places, rounds, scenes, trust)
