"""The odds and the result of a place's roll or a trust roll."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from kiosk.core import acts
from kiosk.games.samsara.viewer import SamsaraViewer
from kiosk.signals import Button
from kiosk.ui.faces import faces
from kiosk.ui.view import Act, Choice, Key, View
from rules.chance import percent
from rules.dice import Dice, Pool, highest_first
from rules.ids import Id
from rules.samsara.actions.places import PickCondition
from rules.samsara.actions.trust import RenameContact
from rules.samsara.bids import BidKind
from rules.samsara.place_and_trust_rolls import TRUST_RESULTS, result_odds, result_of


def _odds_in_words(pool: Pool, name: Callable[[BidKind], str]) -> str:
    odds = result_odds(pool).items()
    return " · ".join(
        f"{name(kind)}: {percent(chance) if chance else 'unavailable'}" for kind, chance in odds
    )


def place_odds(pool: Pool) -> str:
    return _odds_in_words(pool, str.title)


def trust_odds(pool: Pool) -> str:
    return _odds_in_words(pool, lambda kind: TRUST_RESULTS[kind][0]) if pool.size else ""


def place_result(viewer: SamsaraViewer, which: Id | None, dice: Dice) -> View:
    kind, here = result_of(dice), viewer.table.place(which) if which else None
    title = here.name if here else "Location roll"
    view = View("place-result", title, f"A {kind} result", dice=faces(highest_first(dice)))
    if here and (listed := here.conditions_for(kind)):
        choices = (
            Choice(text, acts.does(viewer, PickCondition(Id(here.id), text), closing=1))
            for text in listed
        )
        return replace(view, prompt="Director: pick a condition.", choices=tuple(choices))
    keys = {Button.OK: Key("Done", viewer.navigator.close)}
    return replace(view, prompt=f"Director: describe a {kind} condition.", keys=keys)


def trust_result(viewer: SamsaraViewer, done: Act, dice: Dice) -> View:
    headline, meaning = TRUST_RESULTS[result_of(dice)]
    shown, keys = faces(highest_first(dice)), {Button.OK: Key("Done", done)}
    return View("trust-result", "Trust roll", headline, meaning, dice=shown, keys=keys)


def strangers_result(viewer: SamsaraViewer, which: Id, dice: Dice) -> View:
    name, done = viewer.network.contact(which).name, viewer.navigator.go_home
    rename = partial(RenameContact, which)
    write = acts.writes(viewer, "Their name", name, rename, offered=True, secret=True)
    choices = Choice("Done", done, verb="Done"), Choice("Name them", write, detail=name)
    return replace(trust_result(viewer, done, dice), choices=choices, keys={}, about=which.id)
