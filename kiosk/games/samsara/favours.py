"""Trust rolls, and the short way to one: whom they ask, who asks, and the dice."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from kiosk.core import acts
from kiosk.core.viewer import PageOf
from kiosk.games.samsara.karma_rolls import KarmaRoll, odds_in_words
from kiosk.games.samsara.viewer import SamsaraViewer
from kiosk.rolls.wanted import ByColour
from kiosk.signals import Button
from kiosk.ui.faces import Face, faces
from kiosk.ui.view import Act, Choice, Key, View
from kiosk.ui.widgets import listing, numbered
from rules.campaign import DIRECTOR
from rules.dice import Dice, Pool, Role, highest_first
from rules.polyhedra import Source
from rules.samsara.actions.trust import RenameContact, RollForNewContact, RollTrust
from rules.samsara.place_and_trust_rolls import TRUST_RESULTS, result_of


@dataclass(frozen=True)
class _AgainstTheTally(ByColour):
    """Any Trust, and the Paranoia that is kept for the whole map."""

    tally: int

    def mismatch(self, dice: Sequence[Face]) -> str:
        seen = sum(die.sort is Role.BAD for die in dice)
        wrong = "" if seen == self.tally else f"{self.tally} Paranoia expected, {seen} seen."
        return super().mismatch(dice) or wrong


def for_director(viewer: SamsaraViewer, page: PageOf, *args: object) -> Act:
    return acts.opens_secretly(viewer, DIRECTOR, page, *args)


def trust_odds(pool: Pool) -> str:
    return odds_in_words(pool, lambda kind: TRUST_RESULTS[kind][0]) if pool.size else ""


def result(viewer: SamsaraViewer, done: Act, dice: Dice) -> View:
    headline, meaning = TRUST_RESULTS[result_of(dice)]
    shown, keys = faces(highest_first(dice)), {Button.OK: Key("Done", done)}
    return View("trust-result", "Trust roll", headline, meaning, dice=shown, keys=keys)


def roll_trust(
    viewer: SamsaraViewer, favour: tuple[int, str] | None, secret: bool, done: Act | None = None
) -> None:
    """`done` leaves the result, by default for the page that asked for the roll."""

    def action(dice: Dice, source: Source) -> RollTrust:
        return RollTrust(dice, favour, secret, source)

    pool = viewer.network.pool(*favour) if favour else None
    opens = for_director if secret else acts.opens
    shows = partial(opens, viewer, result, done or viewer.navigator.close)
    roll = KarmaRoll(viewer, "Trust roll", pool, action, shows, secret=secret)
    roll.begin(trust_odds(pool or Pool()))


def ask_a_favour(viewer: SamsaraViewer) -> View:
    known = (
        Choice(each.name, for_director(viewer, _who_asks, each.name), detail=each.group or "")
        for each in viewer.network.contacts
    )
    stranger = Choice("Someone new", for_director(viewer, _who_asks_a_stranger))
    return listing("favour", "Whom do they ask?", [stranger, *known])


def _asking(title: str, choices: list[Choice]) -> View:
    return listing("favour-asker", title, choices, "" if choices else "Nobody has joined yet.")


def _who_asks(viewer: SamsaraViewer, contact: str) -> View:
    def asker(seat: int, name: str) -> Choice:
        pool = viewer.network.pool(seat, contact)
        if not pool.size:
            return Choice(
                name, detail="no dice", note="Add Trust or Paranoia on the map.", seat=seat
            )
        roll = partial(roll_trust, viewer, (seat, contact), True, viewer.navigator.go_home)
        return Choice(name, roll, faces(pool), verb="Roll", seat=seat)

    choices = [asker(each.seat, each.name) for each in viewer.public.players]
    return _asking(f"Who asks {contact}?", choices)


def _who_asks_a_stranger(viewer: SamsaraViewer) -> View:
    choices = [
        Choice(
            each.name, partial(_roll_for_stranger, viewer, each.seat), verb="Roll", seat=each.seat
        )
        for each in viewer.public.players
    ]
    return _asking("Who asks?", choices)


def _roll_for_stranger(viewer: SamsaraViewer, seat: int) -> None:
    """The dice themselves say how much Trust and Paranoia there is, so nothing is entered."""
    network, colours = viewer.network, viewer.kiosk.colours
    name = numbered("Contact", (each.name for each in network.contacts))
    paranoia = f"the map's {network.tally} Paranoia" if network.one_tally else "Paranoia"
    action = partial(RollForNewContact, name, seat)
    shows = partial(for_director, viewer, _strangers_result, len(network.contacts))
    roll = KarmaRoll(viewer, "Trust roll", None, action, shows, secret=True)
    if network.one_tally:
        roll.wanted = _AgainstTheTally(None, (Role.GOOD, Role.BAD), colours, network.tally)
    roll.begin(
        f"Use {colours[Role.GOOD]} for Trust and {colours[Role.BAD]} for {paranoia}. "
        "The new contact keeps that many."
    )


def _strangers_result(viewer: SamsaraViewer, index: int, dice: Dice) -> View:
    choices = [Choice("Done", viewer.navigator.go_home, verb="Done")]
    for contact in viewer.network.contacts[index : index + 1]:
        rename = partial(RenameContact, contact.name)
        write = acts.writes(viewer, "Their name", contact.name, rename, offered=True, secret=True)
        choices.append(Choice("Name them", write, detail=contact.name))
    return replace(result(viewer, viewer.navigator.go_home, dice), choices=tuple(choices), keys={})
