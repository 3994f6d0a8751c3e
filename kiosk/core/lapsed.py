"""Gives up, with a word, the unchecked throws that no call is left to take."""

from collections.abc import Callable
from typing import Any

from kiosk.core.campaign import Campaign

_LAPSED = "That roll has moved on, so its unchecked throw in the tray does not count."


def drop_lapsed(campaign: Campaign[Any], may_be_answered: Callable[[Any, str], bool]) -> None:
    """The kiosk's throws whose call has gone. A phone keeps its own, on a tab."""
    for throw in campaign.uncounted.of(None):
        if not may_be_answered(campaign.table, throw.call):
            campaign.uncounted.remove([throw])
            owner = "" if throw.secret_to is None else campaign.seats[throw.secret_to]
            campaign.notices[None].show(_LAPSED, owner)
            if throw.roller is not None:
                campaign.notices[throw.roller].show(_LAPSED)
