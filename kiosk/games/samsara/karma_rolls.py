"""Taking a place's roll or a trust roll, which is nobody's hand."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from kiosk.core import acts
from kiosk.games.samsara import cups, karma_results
from kiosk.games.samsara.hands import require_unclaimed
from kiosk.games.samsara.viewer import SamsaraViewer
from kiosk.rolls.calls import Call, call_id
from kiosk.rolls.flow import Rolled, RollFlow
from kiosk.rolls.wanted import ByColour, as_dice, pool_in_words
from kiosk.signals import Button, Sighted
from kiosk.ui.faces import Face, faces
from kiosk.ui.view import Choice, Key, Surface, View
from kiosk.ui.widgets import numbered, secretly
from rules.action import Action
from rules.campaign import DIRECTOR
from rules.dice import Pool, Role
from rules.ids import Id
from rules.refusal import require
from rules.samsara.actions.calling import CallForKarma, CallOffKarma
from rules.samsara.actions.places import RollNewPlace, RollPlace
from rules.samsara.actions.trust import RollForNewContact, RollTrust
from rules.samsara.karma_calls import KarmaCall, Purpose
from rules.samsara.places import Place
from rules.samsara.table import Table
from vision.reading import remains_of

_KARMA = Role.GOOD, Role.BAD


@dataclass(frozen=True)
class _AgainstTheTally(ByColour):
    """Any Trust, and the Paranoia that is kept for the whole map."""

    tally: int

    def mismatch(self, dice: Sequence[Face]) -> str:
        seen = sum(die.sort is Role.BAD for die in dice)
        wrong = "" if seen == self.tally else f"{self.tally} Paranoia expected, {seen} seen."
        return super().mismatch(dice) or wrong


def _new_place(viewer: SamsaraViewer) -> Place:
    return Place(numbered("Place", (each.name for each in viewer.public.places)))


def _terms(viewer: SamsaraViewer, call: KarmaCall) -> tuple[str, ByColour, str]:
    """Its title, its dice, and a line about them."""
    colours = viewer.kiosk.colours
    any_dice = ByColour(None, _KARMA, colours)
    if call.place or call.purpose is Purpose.NEW_PLACE:
        here = viewer.table.place(call.place) if call.place else _new_place(viewer)
        return here.name, replace(any_dice, pool=here.pool), karma_results.place_odds(here.pool)
    if call.purpose is Purpose.PLACE:
        return "Location roll", any_dice, ""
    network, title = viewer.network, "Secret trust roll" if call.secret else "Trust roll"
    if call.contact and call.seat:
        pool = network.pool(call.seat, network.contact(call.contact).name)
        return title, replace(any_dice, pool=pool), karma_results.trust_odds(pool)
    if call.purpose is Purpose.TRUST:
        return title, any_dice, ""
    # The dice themselves say how much Trust and Paranoia a stranger has, so nothing is entered.
    paranoia = f"the map's {network.tally} Paranoia" if network.one_tally else "Paranoia"
    wanted = _AgainstTheTally(None, _KARMA, colours, network.tally)
    uses = f"Use {colours[Role.GOOD]} for Trust and {colours[Role.BAD]} for {paranoia}."
    return (
        title,
        wanted if network.one_tally else any_dice,
        f"{uses} The new contact keeps that many.",
    )


def _action(viewer: SamsaraViewer, call: KarmaCall, rolled: Rolled) -> Action[Table]:
    dice, source = as_dice(rolled.dice), rolled.source
    if call.purpose is Purpose.PLACE:
        return RollPlace(call.place, dice, source=source, call=call.id)
    if call.purpose is Purpose.NEW_PLACE:
        return RollNewPlace(_new_place(viewer).name, dice, source, call.id)
    if call.purpose is Purpose.STRANGER and call.seat:
        name = numbered("Contact", (each.name for each in viewer.network.contacts))
        return RollForNewContact(name, call.seat, dice, source, call.id)
    favour = (call.seat, call.contact) if call.seat and call.contact else None
    return RollTrust(dice, favour, call.secret, source, call.id)


class _KarmaRoll(RollFlow):
    viewer: SamsaraViewer

    def take(self, seen: Sighted) -> None:
        viewer, reading = self.viewer, seen.sighting.reading
        earlier = viewer.shared.karma_throws.get(self.call.id)
        if not (earlier and remains_of(earlier, reading)):
            require_unclaimed(viewer, reading)
        super().take(seen)

    def read(self, seen: Sighted) -> None:
        shared = self.viewer.shared
        shared.karma_throws = {self.call.id: seen.sighting.reading}
        if self.call.secret_to is not None:
            shared.secret_roll = seen.sighting.reading
        super().read(seen)

    def keeping_secret(self, seen: Sighted) -> list[Choice]:
        return cups.as_a_hand(self.viewer, seen) if self.viewer.at_kiosk else []


def _read_tray(viewer: SamsaraViewer) -> None:
    tray = viewer.kiosk.tray
    # Dice that are there but not waiting were read before, and may be someone's hand.
    require(tray.pending or not tray.occupied, "Take the last dice out first.")
    tray.look_again()


def _show_result(viewer: SamsaraViewer, call: KarmaCall, rolled: Rolled) -> None:
    navigator, dice = viewer.navigator, as_dice(rolled.dice)
    if call.purpose is Purpose.PLACE:
        page = partial(karma_results.place_result, viewer, call.place, dice)
    elif call.purpose is Purpose.NEW_PLACE:
        navigator.go_home()
        page = partial(karma_results.place_result, viewer, Id(viewer.public.places[-1].id), dice)
    elif call.purpose is Purpose.STRANGER:
        newest = Id(viewer.network.contacts[-1].id)
        page = partial(karma_results.strangers_result, viewer, newest, dice)
    else:
        done = navigator.go_home if call.purpose is Purpose.FAVOUR else navigator.close
        page = partial(karma_results.trust_result, viewer, done, dice)
    navigator.close_what_has_gone()
    if call.secret:
        acts.open_secretly(viewer, DIRECTOR, page)
    else:
        navigator.open(page)


def _asking(viewer: SamsaraViewer, call: KarmaCall) -> View:
    tray, colours = viewer.kiosk.tray, viewer.kiosk.colours
    title, wanted, odds = _terms(viewer, call)
    secret_to = DIRECTOR if call.secret else None
    roll = _KarmaRoll(
        viewer,
        Call(id=call_id("karma", call.id), who=title, wanted=wanted, secret_to=secret_to),
        lambda rolled: viewer.do(_action(viewer, call, rolled)),
        subject=lambda: viewer.karma_call,
        then=partial(_show_result, viewer, call),
    )
    read_tray = Choice("Read the tray now", partial(_read_tray, viewer), only_on=Surface.KIOSK)
    any_dice = f"{colours[Role.GOOD]} and {colours[Role.BAD]} dice"
    return View(
        "karma-roll",
        title,
        f"Roll {pool_in_words(wanted.pool, colours) if wanted.pool else any_dice}",
        odds,
        tray.fault or ("Take the last dice out first." if tray.occupied else ""),
        dice=faces(wanted.pool or Pool()),
        choices=(*roll.unchecked(), roll.by_hand(), read_tray),
        camera=roll.dice_prompt(),
    )


def asking(viewer: SamsaraViewer, call: KarmaCall) -> View:
    """The page of an open call. Only Back calls it off: after a menu or a restart it returns."""
    require(viewer.karma_call == call, "That roll is no longer wanted.")
    call_off = Key("Call off", partial(viewer.do, CallOffKarma(call.id)))
    view = replace(_asking(viewer, call), keys={Button.BACK: call_off})
    if not call.secret:
        return view
    # Its cover looks like that of any other secret page.
    cover = secretly(DIRECTOR, viewer.seats[DIRECTOR], lambda: view)()
    return replace(cover, keys={Button.BACK: replace(call_off, label="Return")})


def call_for(
    viewer: SamsaraViewer,
    purpose: Purpose,
    *,
    secret: bool,
    place: Id | None = None,
    seat: int | None = None,
    contact: Id | None = None,
) -> None:
    number, by_phone = viewer.campaign.journal.next_seq, not viewer.at_kiosk
    call = KarmaCall(number, by_phone, purpose, secret, place, seat, contact)
    viewer.do(CallForKarma(call))
    acts.opens(viewer, asking, call)()
