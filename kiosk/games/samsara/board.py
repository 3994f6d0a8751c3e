"""The table view of Samsara. It is built from the public view alone."""

from dataclasses import replace

from kiosk.games.samsara import pushes, turns
from kiosk.games.samsara.viewer import SamsaraViewer
from kiosk.ui.faces import Face, faces
from kiosk.ui.view import Choice, View
from rules.dice import Role
from rules.samsara.view import PublicView, SeatView, Stage

_DOING = {Stage.TO_ROLL: "rolls", Stage.TO_CONFIRM: "checks the dice", Stage.TO_BID: "is bidding"}


def _seat_row(public: PublicView, who: SeatView) -> Choice:
    state = turns.STATES.get(who.stage, who.stage) if public.in_scene else who.concept
    return Choice(who.name, dice=faces(who.pool) if who.pool else (), detail=state)


def _after_the_reveal(viewer: SamsaraViewer) -> View:
    public, view = viewer.public, pushes.reveal(viewer)
    rows = [
        replace(row, detail=f"{row.detail} · {public.at(bid.seat).spare_count} spare")
        for row, bid in zip(view.rows, public.bids, strict=True)
    ]
    for who in public.players:
        if taken := [Face(Role.TROUBLE, w.value or 0) for w in public.wounds if w.seat == who.seat]:
            rows.append(Choice(f"{who.name} takes", dice=tuple(taken), detail="damage"))
    if exchange := public.exchange:
        view = pushes.answers(viewer, exchange)
        view = replace(
            view, prompt=view.choices[0].label.replace("No answer:", "If nobody counters,") + "."
        )
    return View("", view.title, view.headline, view.prompt, dice=view.dice, rows=tuple(rows))


def board(viewer: SamsaraViewer) -> View:
    public = viewer.public
    rows = tuple(_seat_row(public, who) for who in public.seats)
    if not public.in_scene:
        return View("", "Samsara", "Between scenes", rows=rows[:-1])
    if public.bids:
        return _after_the_reveal(viewer)
    view, seat = View("", turns.round_title(public), rows=rows), turns.whose_turn(viewer)
    if seat is None:
        return replace(view, headline=turns.last_stop(viewer, view).headline)
    who = public.at(seat)
    rows = tuple(replace(row, starred=row.label == who.name) for row in rows)
    return replace(
        view, headline=f"{who.name} {_DOING.get(who.stage, 'is at the kiosk')}", rows=rows
    )
