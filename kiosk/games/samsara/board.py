"""The table view of Samsara. It is built from the public view alone."""

from dataclasses import replace

from kiosk.games.samsara import pushes, turns
from kiosk.games.samsara.reveal import the_bids
from kiosk.games.samsara.round_end import damage_of
from kiosk.games.samsara.turn_order import STATES, round_title, whose_turn
from kiosk.games.samsara.viewer import SamsaraViewer
from kiosk.ui.faces import faces
from kiosk.ui.view import Choice, View
from rules.samsara.view import PublicView, SeatView, Stage

_DOING = {Stage.TO_ROLL: "rolls", Stage.TO_CONFIRM: "checks the dice", Stage.TO_BID: "is bidding"}


def _seat_row(public: PublicView, who: SeatView) -> Choice:
    state = STATES.get(who.stage, who.stage) if public.in_scene else who.concept
    return Choice(who.name, dice=faces(who.pool) if who.pool else (), detail=state, seat=who.seat)


def _after_the_reveal(public: PublicView) -> View:
    rows = [
        Choice(f"{who.name} takes", dice=taken, detail="damage", seat=who.seat)
        for who in public.players
        if (taken := damage_of(public, who.seat))
    ]
    view = the_bids(public)
    if exchange := public.exchange:
        pushed = pushes.the_exchange(public, exchange)
        otherwise = f"If nobody counters, {pushes.if_unanswered(public, exchange)}."
        figures = (*pushed.figures, *view.figures)
        view = replace(pushed, prompt=f"{pushed.prompt} {otherwise}", figures=figures)
    spare = (f"{public.at(bid.seat).name} {public.at(bid.seat).spare_count}" for bid in public.bids)
    return replace(view, rows=(*rows, Choice("Spare dice", detail=" · ".join(spare))))


def board(viewer: SamsaraViewer) -> View:
    public = viewer.public
    rows = tuple(_seat_row(public, who) for who in public.seats)
    if not public.in_scene:
        return View("", "Samsara", "Between scenes", rows=rows[:-1])
    if public.bids:
        return _after_the_reveal(public)
    view, seat = View("", round_title(public), rows=rows), whose_turn(viewer)
    if seat is None:
        return replace(view, headline=turns.last_stop(viewer, view).headline)
    who = public.at(seat)
    rows = tuple(replace(row, starred=row.seat == seat) for row in rows)
    return replace(
        view,
        headline=f"{who.name} {_DOING.get(who.stage, 'is at the kiosk')}",
        rows=rows,
        seat=seat,
    )
