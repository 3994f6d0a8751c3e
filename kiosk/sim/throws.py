"""Which dice the simulator throws."""

import math
from random import Random
from typing import Any

from kiosk.core.viewer import Session
from kiosk.signals import Button, Tap, Throw, Typed
from rules.dice import Pool, Role
from vision.kinds import PIPS_ONLY, Kind

_POUR = (12, 10, 8, 6, 6, 4)  # for a page that takes any dice
_PAUSE_SECONDS, _READING_SECONDS = 1.5, 8.0  # the longer, where there are odds to weigh


def simulated_throw(session: Session[Any], key: str, chance: Random) -> Throw | None:
    view, catch, key = session.screen().view, session.navigator.public_view().catch, key.lower()
    if key == "r" and (kinds := view.surveys - PIPS_ONLY):
        return Throw(tuple((kind, chance.randint(1, kind.sides)) for kind in kinds))
    pool = (catch and catch.pool) or (Pool(1, 1, 1) if view.surveys else Pool(3, 2))
    asked = [(session.colours[role], 6) for role in pool.roles]
    if catch and catch.kinds != PIPS_ONLY:
        asked = [(Kind(f"d{sides}"), sides) for sides in catch.pile or _POUR]
    by_key = {"r": asked, "m": asked[:-1], "c": []} | {
        role[0]: [(session.colours[role], 6)] * 3 for role in Role
    }
    if view.entry is not None or key not in by_key:
        return None
    return Throw(tuple((name, chance.randint(1, sides)) for name, sides in by_key[key]))


class SelfRoller:
    """For a demo with nobody at the kiosk: it throws whatever is asked for, and vouches for it."""

    def __init__(self) -> None:
        self._asked: object = None
        self._due = math.inf

    def events(self, session: Session[Any], now: float) -> list[Typed | Tap]:
        view = session.navigator.public_view()
        asked = view.name, view.headline, session.table
        if asked != self._asked or (view.odds and session.host.phones.choosing):
            self._asked = asked
            self._due = now + (_READING_SECONDS if view.odds else _PAUSE_SECONDS)
        if now < self._due or not view.catch or view.secret:
            return []
        self._due = now + 4 * _PAUSE_SECONDS
        return [Tap(Button.OK) if view.name == "check-roll" else Typed("r")]
