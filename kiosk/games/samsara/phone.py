"""What one seat's phone shows now: the kiosk's own pages, with that seat's moves alone."""

from dataclasses import replace
from functools import partial

from kiosk.core import acts
from kiosk.games.samsara import bids, pushes, scenes, turns
from kiosk.games.samsara.hands import HandRoll
from kiosk.games.samsara.reveal import narrators, who_narrates
from kiosk.games.samsara.round_end import end_round
from kiosk.games.samsara.turn_order import round_title, whose_turn
from kiosk.games.samsara.viewer import SamsaraViewer
from kiosk.ui.faces import faces
from kiosk.ui.view import Choice, View
from rules.campaign import DIRECTOR
from rules.samsara.actions.bidding import SitOut
from rules.samsara.actions.pushing import LetStand
from rules.samsara.table import Exchange
from rules.samsara.view import SeatView, Stage


def _unrolled(viewer: SamsaraViewer, who: SeatView) -> View:
    public, seat = viewer.public, who.seat
    view = View("phone-wait", round_title(public), dice=faces(who.pool) if who.pool else ())
    if who.stage is Stage.OUT:
        join = Choice("Join in", partial(viewer.do, SitOut(seat, out=False)))
        may_join = not public.bids and (seat != DIRECTOR or bool(view.dice))
        return replace(view, headline="You are out this round", choices=(join,) if may_join else ())
    if who.stage is not Stage.TO_ROLL:
        return replace(view, headline="You are out of this scene")
    mine = whose_turn(viewer) == seat
    return replace(
        view,
        headline="Your turn at the tray" if mine else "Shake, and wait your turn",
        prompt="Roll, and slide your dice under the hood." if mine else "",
        choices=(Choice("Sit out this round", partial(turns.sit_out, viewer, seat)),),
    )


def _bidding(viewer: SamsaraViewer, who: SeatView) -> View:
    if who.stage is Stage.TO_CONFIRM:
        roll = HandRoll(viewer, who.seat)
        return replace(roll.checking(), warning=roll.what_is_wrong())
    if who.stage is Stage.TO_BID:
        return replace(bids.best_bids(viewer, who.seat), prompt="Tap a bid to lock it.")
    return bids.locked_bid(viewer, who.seat)


def _answering(viewer: SamsaraViewer, seat: int, exchange: Exchange) -> View:
    shown, stands = (
        pushes.answers(viewer, exchange),
        partial(pushes.make_move, viewer, LetStand()),
    )
    if seat in viewer.public.may_push:
        view = replace(pushes.counter(viewer, seat, exchange), headline="")
    else:
        view = _spare(viewer, seat)
    if exchange.target == seat and exchange.seat == DIRECTOR:
        tips = viewer.counsel.on_spares(viewer.public, seat, viewer.private(seat))
        return replace(view, choices=(*view.choices, tips.on(Choice("Take the die", stands), None)))
    if seat == DIRECTOR:
        told = (each for each in shown.choices if each.seat is None)
        return replace(view, choices=(*view.choices, *told))
    return view


def _spare(viewer: SamsaraViewer, seat: int) -> View:
    if seat in viewer.public.at_table:
        return View("phone-wait", "You bid at the table")
    spare = viewer.private(seat).spare
    return View("phone-wait", "Your spare dice" if spare else "No spare dice", dice=faces(spare))


def _pushing(viewer: SamsaraViewer, seat: int) -> View:
    public = viewer.public
    if not narrators(public) and seat in (DIRECTOR, *public.may_narrate):
        return who_narrates(viewer)
    if seat in public.at_table and seat != DIRECTOR:
        return pushes.at_the_table(viewer, seat)
    if public.exchange:
        return _answering(viewer, seat, public.exchange)
    if seat != DIRECTOR:
        return pushes.push(viewer, seat, None) if seat in public.may_push else _spare(viewer, seat)
    moves = (
        [Choice("Push a die", acts.opens(viewer, pushes.targets))]
        if seat in public.may_push
        else []
    )
    end = Choice("End the round", partial(end_round, viewer))
    return replace(
        _spare(viewer, seat), choices=(*moves, *pushes.table_damage_choices(viewer), end)
    )


def phone(viewer: SamsaraViewer, seat: int) -> View:
    public, who = viewer.public, viewer.public.at(seat)
    if not public.in_scene:
        if seat == DIRECTOR:
            return scenes.between_scenes(viewer)
        pool = faces(who.pool) if who.pool else ()
        return View("phone-wait", public.name, "Between scenes", dice=pool)
    if public.bids and (seat in public.conflict or seat == DIRECTOR):
        return _pushing(viewer, seat)
    view = _bidding(viewer, who) if who.seen and seat in public.conflict else _unrolled(viewer, who)
    if seat == DIRECTOR and whose_turn(viewer) is None:
        return replace(view, keys=turns.last_stop(viewer, view).keys)
    if seat == DIRECTOR:
        return replace(view, choices=(*view.choices, turns.reveal_choice(viewer)))
    return view
