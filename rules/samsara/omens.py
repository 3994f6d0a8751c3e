"""The former names of what is in `place_and_trust_rolls`."""

from rules.samsara.place_and_trust_rolls import TRUST_RESULTS
from rules.samsara.place_and_trust_rolls import result_odds as omen_odds
from rules.samsara.place_and_trust_rolls import result_of as read_omen

__all__ = ["TRUST_RESULTS", "omen_odds", "read_omen"]
