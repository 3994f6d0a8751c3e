"""The table view of Samsara. It is built from the public view alone."""

from dataclasses import replace

from kiosk.games.samsara import pushes, turns
from kiosk.games.samsara.reveal import narrators, the_bids
from kiosk.games.samsara.round_end import damage_of, what_changed
from kiosk.games.samsara.turn_order import round_title, whose_turn
from kiosk.games.samsara.viewer import SamsaraViewer
from kiosk.ui.faces import faces
from kiosk.ui.view import Chip, Choice, View
from rules.campaign import DIRECTOR
from rules.samsara.view import PublicView, SeatView, Stage

_STATES = {
    Stage.TO_ROLL: "to roll",
    Stage.TO_CONFIRM: "checking the dice",
    Stage.TO_BID: "choosing a bid",
    Stage.LOCKED: "bid locked",
}
_DOING = {Stage.TO_ROLL: "rolls", Stage.TO_CONFIRM: "checks the dice", Stage.TO_BID: "is bidding"}


def _seat_row(public: PublicView, who: SeatView) -> Choice:
    state = _STATES.get(who.stage, who.stage) if public.in_scene else who.concept
    return Choice(who.name, dice=faces(who.pool) if who.pool else (), detail=state, seat=who.seat)


def _spare_and_damage(public: PublicView, who: SeatView) -> Chip:
    damage = len(damage_of(public, who.seat))
    state = f"{who.spare_count} spare" + (f" · takes {damage} damage" if damage else "")
    return Chip(who.name, state, current=who.seat in public.may_counter, seat=who.seat)


def _after_the_reveal(public: PublicView) -> View:
    view = the_bids(public)
    if not narrators(public):
        return view
    if exchange := public.exchange:
        pushed = pushes.the_exchange(public, exchange)
        otherwise = f"If nobody counters, {pushes.if_unanswered(public, exchange)}."
        figures = (*pushed.figures, *view.figures)
        view = replace(pushed, prompt=f"{pushed.prompt} {otherwise}", figures=figures)
    chips = (_spare_and_damage(public, public.at(bid.seat)) for bid in public.bids)
    return replace(view, chips=tuple(chips))


def _summary(viewer: SamsaraViewer, before: PublicView) -> View:
    """It stays up until anything else happens in public."""
    view = what_changed(viewer, before)
    narrated = [bid.seat for bid in narrators(before)]
    rows = (
        replace(row, detail=f"narrated · {row.detail}", starred=True)
        if row.seat in narrated
        else row
        for row in view.rows
    )
    goes_on = set(viewer.public.conflict) - {DIRECTOR}
    then = "Everyone rolls again." if goes_on else "No player is left in the scene."
    return replace(view, prompt=f"{view.prompt} {then}", rows=tuple(rows))


def _before_the_reveal(viewer: SamsaraViewer, view: View) -> View:
    public, seat = viewer.public, whose_turn(viewer)
    if seat is None:
        return replace(view, headline=turns.last_stop(viewer, view).headline)
    awaited = {each for each in public.conflict if public.at(each).stage is not Stage.LOCKED}
    if len(awaited) > 1 and awaited <= {DIRECTOR, *viewer.kiosk.linked_seats()}:
        # With phones there are no turns, so the rows show who is awaited.
        rows = (replace(row, starred=public.begun and row.seat in awaited) for row in view.rows)
        headline = f"Waiting for {len(awaited)} bids" if public.begun else "Everyone rolls"
        return replace(view, headline=headline, rows=tuple(rows))
    who = public.at(seat)
    return replace(
        view,
        headline=f"{who.name} {_DOING.get(who.stage, 'is at the kiosk')}",
        rows=tuple(replace(row, starred=row.seat == seat) for row in view.rows),
        seat=seat,
    )


def board(viewer: SamsaraViewer) -> View:
    public, before = viewer.public, viewer.shared.just_ended
    rows = tuple(_seat_row(public, who) for who in public.seats)
    if not public.in_scene:
        return View("", "Samsara", "Between scenes", rows=rows[:-1])
    if public.bids:
        return _after_the_reveal(public)
    if before:
        return _summary(viewer, before)
    return _before_the_reveal(viewer, View("", round_title(public), rows=rows))
