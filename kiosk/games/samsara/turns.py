"""The public screen until the reveal: whose turn it is, and what they should do."""

from dataclasses import replace
from functools import partial

from kiosk.core import acts
from kiosk.games.samsara import bids
from kiosk.games.samsara.characters import edit_pool
from kiosk.games.samsara.hands import HandRoll
from kiosk.games.samsara.viewer import SamsaraViewer
from kiosk.rolls.wanted import dice_of, pool_in_words
from kiosk.signals import Button, Lamp
from kiosk.ui.faces import faces
from kiosk.ui.view import Chip, Choice, Key, Page, Secret, View
from kiosk.ui.widgets import listing
from rules.campaign import DIRECTOR
from rules.dice import Pool
from rules.samsara.actions.bidding import ReopenBid, Reveal, SetSides, SitOut
from rules.samsara.actions.scenes import EndScene, VoidRound
from rules.samsara.view import PublicView, SeatView, Stage
from vision.reading import Reading

STATES = {
    Stage.OUT: "out",
    Stage.TO_ROLL: "to roll",
    Stage.TO_CONFIRM: "check",
    Stage.TO_BID: "to bid",
    Stage.LOCKED: "locked",
}
_REVEAL = -1  # the stop after the last seat


def round_title(public: PublicView) -> str:
    sides = "Between players" * public.between_players
    parts = f"Scene {public.scene}", f"Round {public.round_number}", sides, public.stakes
    return " · ".join(filter(None, parts))


def _pick(viewer: SamsaraViewer, seat: int) -> None:
    viewer.memory.picked, viewer.memory.second_look = seat, None


def sit_out(viewer: SamsaraViewer, seat: int) -> None:
    viewer.announce(SitOut(seat))
    viewer.memory.picked = None
    viewer.navigator.go_home()


def _read_tray(viewer: SamsaraViewer, seat: int) -> None:
    roll, viewer.kiosk.tray.pending = viewer.kiosk.tray.pending, None
    if roll:
        HandRoll(viewer, seat).take(roll)
    else:
        HandRoll(viewer, seat).look_again()


def options(viewer: SamsaraViewer, seat: int) -> View:
    who, duel = viewer.public.at(seat), viewer.public.between_players
    roll = HandRoll(viewer, seat)
    choices = [
        Choice("Enter by hand", partial(roll.change, "typed")),
        Choice("Read the tray now", roll.look_again),
        Choice("Sit out this round", partial(sit_out, viewer, seat)),
        Choice("Change the pool", partial(edit_pool, viewer, seat)),
        Choice(
            "Players against the Director" if duel else "Players against each other",
            acts.does(viewer, SetSides(not duel), closing=1),
        ),
    ]
    return listing("options", who.name, choices)


def _seat_turn(viewer: SamsaraViewer, who: SeatView, view: View) -> View:
    seat, tray = who.seat, viewer.kiosk.tray
    roll = HandRoll(viewer, seat)
    more = {Button.OK: Key("Options", acts.opens(viewer, options, seat))}
    pool = pool_in_words(who.pool, viewer.kiosk.colours) if who.pool else "any dice"
    view = replace(view, headline=f"{who.name}: {pool}", dice=faces(who.pool) if who.pool else ())

    def secret(page: Page) -> Secret:
        return Secret(seat, who.name, page)

    def is_their_pool(reading: Reading) -> bool:
        return viewer.memory.picked is None and Pool.of(dice_of(reading)) == who.pool

    match who.stage:
        case Stage.TO_ROLL:
            prompt = "Roll, and slide your dice under the hood." + " They set your pool." * (
                not who.pool
            )
            keys = (
                {Button.OK: Key("Read", partial(_read_tray, viewer, seat))}
                if tray.pending
                else more
            )
            catch = replace(roll.catch(), early=is_their_pool)
            return replace(
                view, name="roll", prompt=prompt, warning=tray.status, keys=keys, camera=catch
            )
        case Stage.TO_CONFIRM:
            return replace(
                view,
                name="doubt",
                warning=roll.what_is_wrong(),
                prompt="Peek to check the dice.",
                keys=more,
                camera=roll.catch(),
                secret=secret(roll.checking),
            )
        case Stage.TO_BID:
            return replace(
                view,
                name="peek",
                prompt="Your dice are read. Peek, then OK to lock a bid.",
                camera=roll.catch() if viewer.memory.second_look == seat else None,
                secret=secret(partial(bids.best_bids, viewer, seat)),
            )
        case Stage.LOCKED:
            keys = {Button.OK: Key("Reopen", partial(viewer.do, ReopenBid(seat)))}
            mine = secret(partial(bids.locked_bid, viewer, seat))
            return replace(view, name="locked", prompt="The bid is locked.", keys=keys, secret=mine)
    keys = {Button.OK: Key("Join in", partial(viewer.do, SitOut(seat, out=False)))}
    if seat == DIRECTOR and not (who.pool and who.pool.size):
        keys = {Button.OK: Key("Add dice", partial(edit_pool, viewer, seat))}
    return replace(view, name="out", prompt="Out this round.", keys=keys)


def last_stop(viewer: SamsaraViewer, view: View) -> View:
    public = viewer.public
    if set(public.conflict) - {DIRECTOR}:
        keys = {Button.OK: Key("Reveal", partial(viewer.do, Reveal()))}
        return replace(
            view,
            name="ready",
            headline="All bids are locked",
            prompt="Reveal them when everyone is watching.",
            keys=keys,
        )
    if any(each.seen for each in public.seats):
        keys = {Button.OK: Key("Void", acts.guarded(viewer, acts.does(viewer, VoidRound())))}
    else:
        keys = {Button.OK: Key("End scene", acts.does(viewer, EndScene()))}
    return replace(view, name="nobody", headline="No player is in this round", keys=keys)


def _waiting(viewer: SamsaraViewer) -> list[int]:
    """Whoever can bid on a phone makes way at the tray."""
    public, linked = viewer.public, viewer.kiosk.linked_seats()
    if not set(public.conflict) - {DIRECTOR}:
        return []

    def makes_way(seat: int) -> bool:
        bidding = public.at(seat).stage is Stage.TO_BID
        return bidding and seat in linked and seat != viewer.memory.second_look

    waiting = (seat for seat in public.conflict if public.at(seat).stage is not Stage.LOCKED)
    return sorted(waiting, key=makes_way)


def _stops(viewer: SamsaraViewer) -> list[int]:
    seats = [each.seat for each in viewer.public.seats if each.stage in STATES]
    return seats + [_REVEAL] * (not _waiting(viewer))


def whose_turn(viewer: SamsaraViewer) -> int | None:
    picked = viewer.memory.picked
    current = picked if picked in _stops(viewer) else next(iter(_waiting(viewer)), None)
    return None if current == _REVEAL else current


def turn(viewer: SamsaraViewer) -> View:
    public, stops, seat = viewer.public, _stops(viewer), whose_turn(viewer)
    seats = [each for each in public.seats if each.stage in STATES]
    current = _REVEAL if seat is None else seat
    chips = tuple(
        Chip(each.name, STATES[each.stage], each.seat == current, each.stage is Stage.LOCKED)
        for each in seats
    )
    lamps = {} if current == _REVEAL else {current: Lamp.TURN}
    view = View("", round_title(public), chips=chips, lamps=lamps)
    view = (
        last_stop(viewer, view)
        if current == _REVEAL
        else _seat_turn(viewer, public.at(current), view)
    )
    at = stops.index(current)
    keys = {
        Button.LEFT: Key("", partial(_pick, viewer, stops[at - 1])),
        Button.RIGHT: Key("Who", partial(_pick, viewer, stops[(at + 1) % len(stops)])),
    }
    return replace(view, keys={**keys, **view.keys})
