"""What one seat's phone shows now: the kiosk's own pages, with that seat's moves alone."""

from dataclasses import replace
from functools import partial

from kiosk.games.samsara import bids, pushes, rolls, scenes, turns
from kiosk.games.samsara.session import SamsaraSession
from kiosk.ui.view import Choice, View, faces
from rules.campaign import DIRECTOR
from rules.samsara.actions.bidding import SitOut
from rules.samsara.actions.pushing import LetStand
from rules.samsara.table import Exchange
from rules.samsara.view import SeatView, Stage


def _unrolled(session: SamsaraSession, who: SeatView) -> View:
    public, seat = session.public, who.seat
    view = View("phone-wait", turns.round_title(public), dice=faces(who.pool) if who.pool else ())
    if who.stage is Stage.OUT:
        join = Choice("Join in", partial(session.do, SitOut(seat, out=False)))
        may_join = not public.bids and (seat != DIRECTOR or bool(view.dice))
        return replace(view, headline="You are out this round", choices=(join,) * may_join)
    if who.stage is not Stage.TO_ROLL:
        return replace(view, headline="You are out of this scene")
    mine = turns.whose_turn(session) == seat
    return replace(
        view,
        headline="Your turn at the tray" if mine else "Shake, and wait your turn",
        prompt="Roll, and slide your dice under the hood." * mine,
        choices=(Choice("Sit out this round", partial(turns.sit_out, session, seat)),),
    )


def _bidding(session: SamsaraSession, who: SeatView) -> View:
    if who.stage is Stage.TO_CONFIRM:
        view = rolls.check_roll(session, who.seat)
        return replace(view, warning=rolls.what_is_wrong(session, who))
    if who.stage is Stage.TO_BID:
        return replace(bids.best_bids(session, who.seat), prompt="Tap a bid to lock it.")
    return bids.locked_bid(session, who.seat)


def _answering(session: SamsaraSession, seat: int, exchange: Exchange) -> View:
    shown, stands = (
        pushes.answers(session, exchange),
        partial(pushes.make_move, session, LetStand()),
    )
    if seat in session.public.may_push:
        view = replace(pushes.counter(session, seat, exchange), headline="")
    else:
        view = _spare(session, seat)
    if exchange.target == seat and exchange.seat == DIRECTOR:
        return replace(view, choices=(*view.choices, Choice("Take the die", stands)))
    if seat == DIRECTOR:
        return replace(view, choices=(*view.choices, shown.choices[0]))
    return view


def _spare(session: SamsaraSession, seat: int) -> View:
    spare = session.private(seat).spare
    return View("phone-wait", "Your spare dice" if spare else "No spare dice", dice=faces(spare))


def _pushing(session: SamsaraSession, seat: int) -> View:
    public = session.public
    if public.exchange:
        return _answering(session, seat, public.exchange)
    if seat != DIRECTOR:
        return (
            pushes.push(session, seat, None) if seat in public.may_push else _spare(session, seat)
        )
    moves = (
        Choice("Push a die", session.opens(pushes.targets)),
        Choice("Pushed on the table: who took damage?", session.opens(pushes.table_damage)),
    )
    end = Choice("End the round", partial(pushes.end_round, session))
    return replace(_spare(session, seat), choices=(*moves * (seat in public.may_push), end))


def phone(session: SamsaraSession, seat: int) -> View:
    public, who = session.public, session.public.at(seat)
    if not public.in_scene:
        if seat == DIRECTOR:
            return scenes.between_scenes(session)
        pool = faces(who.pool) if who.pool else ()
        return View("phone-wait", public.name, "Between scenes", dice=pool)
    if public.bids and (seat in public.conflict or seat == DIRECTOR):
        return _pushing(session, seat)
    view = (
        _bidding(session, who) if who.seen and seat in public.conflict else _unrolled(session, who)
    )
    if seat == DIRECTOR and turns.whose_turn(session) is None:
        return replace(view, keys=turns.last_stop(session, view).keys)
    return view
