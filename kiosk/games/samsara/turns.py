"""The public screen until the reveal: whose turn it is, and what they should do."""

from dataclasses import replace
from functools import partial

from kiosk.games.samsara import bids, rolls
from kiosk.games.samsara.characters import edit_pool
from kiosk.games.samsara.session import SamsaraSession
from kiosk.signals import Button, Lamp
from kiosk.ui.view import Catch, Chip, Choice, Key, Secret, View, faces
from kiosk.ui.widgets import listing
from rules.campaign import DIRECTOR
from rules.samsara.actions.bidding import ReopenBid, Reveal, SetSides, SitOut
from rules.samsara.actions.scenes import EndScene, VoidRound
from rules.samsara.view import PublicView, SeatView, Stage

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


def _pick(session: SamsaraSession, seat: int) -> None:
    session.memory.picked, session.memory.second_look = seat, None


def sit_out(session: SamsaraSession, seat: int) -> None:
    session.announce(SitOut(seat))
    session.memory.picked = None
    session.navigator.go_home()


def _read_tray(session: SamsaraSession, seat: int) -> None:
    roll, session.tray.pending = session.tray.pending, None
    if roll:
        rolls.take_roll(session, seat, roll)
    else:
        rolls.look_again(session, seat)


def options(session: SamsaraSession, seat: int) -> View:
    who, duel = session.public.at(seat), session.public.between_players
    choices = [
        Choice("Enter by hand", partial(rolls.edit_hand, session, seat, "typed")),
        Choice("Read the tray now", partial(rolls.look_again, session, seat)),
        Choice("Sit out this round", partial(sit_out, session, seat)),
        Choice("Change the pool", partial(edit_pool, session, seat)),
        Choice(
            "Players against the Director" if duel else "Players against each other",
            session.does(SetSides(not duel), closing=1),
        ),
    ]
    return listing("options", who.name, choices)


def _seat_turn(session: SamsaraSession, who: SeatView, view: View) -> View:
    seat, tray = who.seat, session.tray
    take = partial(rolls.take_roll, session, seat)
    more = {Button.OK: Key("Options", session.opens(options, seat))}
    pool = session.in_words(who.pool) if who.pool else "any dice"
    view = replace(view, headline=f"{who.name}: {pool}", dice=faces(who.pool) if who.pool else ())

    def secret(page: partial[View]) -> Secret:
        return Secret(seat, who.name, page)

    match who.stage:
        case Stage.TO_ROLL:
            prompt = "Roll, and slide your dice under the hood." + " They set your pool." * (
                not who.pool
            )
            keys = (
                {Button.OK: Key("Read", partial(_read_tray, session, seat))}
                if tray.pending
                else more
            )
            catch = Catch(take, who.pool, early=session.memory.picked is None)
            return replace(
                view, name="roll", prompt=prompt, warning=tray.status, keys=keys, catch=catch
            )
        case Stage.TO_CONFIRM:
            return replace(
                view,
                name="doubt",
                warning=rolls.what_is_wrong(session, who),
                prompt="Peek to check the dice.",
                keys=more,
                catch=Catch(take, who.pool),
                secret=secret(partial(rolls.check_roll, session, seat)),
            )
        case Stage.TO_BID:
            return replace(
                view,
                name="peek",
                prompt="Your dice are read. Peek, then OK to lock a bid.",
                catch=Catch(take, who.pool) if session.memory.second_look == seat else None,
                secret=secret(partial(bids.best_bids, session, seat)),
            )
        case Stage.LOCKED:
            keys = {Button.OK: Key("Reopen", partial(session.do, ReopenBid(seat)))}
            mine = secret(partial(bids.locked_bid, session, seat))
            return replace(view, name="locked", prompt="The bid is locked.", keys=keys, secret=mine)
    keys = {Button.OK: Key("Join in", partial(session.do, SitOut(seat, out=False)))}
    if seat == DIRECTOR and not (who.pool and who.pool.size):
        keys = {Button.OK: Key("Add dice", partial(edit_pool, session, seat))}
    return replace(view, name="out", prompt="Out this round.", keys=keys)


def last_stop(session: SamsaraSession, view: View) -> View:
    public = session.public
    if set(public.conflict) - {DIRECTOR}:
        keys = {Button.OK: Key("Reveal", partial(session.do, Reveal()))}
        return replace(
            view,
            name="ready",
            headline="All bids are locked",
            prompt="Reveal them when everyone is watching.",
            keys=keys,
        )
    if any(each.seen for each in public.seats):
        keys = {Button.OK: Key("Void", session.guarded(session.does(VoidRound())))}
    else:
        keys = {Button.OK: Key("End scene", session.does(EndScene()))}
    return replace(view, name="nobody", headline="No player is in this round", keys=keys)


def _waiting(session: SamsaraSession) -> list[int]:
    """Whoever can bid on a phone makes way at the tray."""
    public, linked = session.public, session.host.phones.linked
    if not set(public.conflict) - {DIRECTOR}:
        return []

    def makes_way(seat: int) -> bool:
        bidding = public.at(seat).stage is Stage.TO_BID
        return bidding and seat in linked and seat != session.memory.second_look

    waiting = (seat for seat in public.conflict if public.at(seat).stage is not Stage.LOCKED)
    return sorted(waiting, key=makes_way)


def _stops(session: SamsaraSession) -> list[int]:
    seats = [each.seat for each in session.public.seats if each.stage in STATES]
    return seats + [_REVEAL] * (not _waiting(session))


def whose_turn(session: SamsaraSession) -> int | None:
    picked = session.memory.picked
    current = picked if picked in _stops(session) else next(iter(_waiting(session)), None)
    return None if current == _REVEAL else current


def turn(session: SamsaraSession) -> View:
    public, stops, seat = session.public, _stops(session), whose_turn(session)
    seats = [each for each in public.seats if each.stage in STATES]
    current = _REVEAL if seat is None else seat
    chips = tuple(
        Chip(each.name, STATES[each.stage], each.seat == current, each.stage is Stage.LOCKED)
        for each in seats
    )
    lamps = {} if current == _REVEAL else {current: Lamp.TURN}
    view = View("", round_title(public), chips=chips, lamps=lamps)
    view = (
        last_stop(session, view)
        if current == _REVEAL
        else _seat_turn(session, public.at(current), view)
    )
    at = stops.index(current)
    keys = {
        Button.LEFT: Key("", partial(_pick, session, stops[at - 1])),
        Button.RIGHT: Key("Who", partial(_pick, session, stops[(at + 1) % len(stops)])),
    }
    return replace(view, keys={**keys, **view.keys})
