"""Ending a round: who succumbs at the table, and which dice change hands."""

from dataclasses import replace
from functools import partial

from kiosk.core import acts
from kiosk.games.samsara import cups, turns
from kiosk.games.samsara.turn_order import round_title
from kiosk.games.samsara.viewer import SamsaraViewer, has_just_ended
from kiosk.signals import Button
from kiosk.ui.faces import Face
from kiosk.ui.view import Act, Choice, Key, View
from rules.campaign import DIRECTOR
from rules.dice import Pool, Role, count_dice
from rules.refusal import require
from rules.samsara.actions.at_the_table import Succumb, may_be_forced
from rules.samsara.actions.scenes import EndRound
from rules.samsara.view import PublicView


def damage_of(public: PublicView, seat: int) -> tuple[Face, ...]:
    return tuple(Face(Role.TROUBLE, w.value or 0) for w in public.wounds if w.seat == seat)


def _may_succumb(public: PublicView) -> list[int]:
    players = (seat for seat in public.at_table if seat != DIRECTOR)
    return [seat for seat in players if may_be_forced(public.at(seat).pool)]


def _who_succumbs(viewer: SamsaraViewer, finish: Act) -> View:
    public = viewer.public
    require(public.bids, "The round is over.")
    forced = {bid.seat: bid.forced for bid in public.bids if bid.seat in _may_succumb(public)}

    def switch(seat: int) -> None:
        viewer.do(Succumb(seat, not forced.get(seat)))

    seats = (
        Choice(
            viewer.seats[seat],
            partial(switch, seat),
            detail="succumbs" if is_forced else "stays",
            verb="Switch",
            seat=seat,
        )
        for seat, is_forced in forced.items()
    )
    done = Choice("That is all" if any(forced.values()) else "Nobody", finish, final=True)
    return View(
        "who-succumbs",
        round_title(public),
        "Does anyone succumb?",
        "A player succumbs if their two highest dice were trouble.",
        choices=(done, *seats),
        on_claim=switch,
    )


def what_changed(viewer: SamsaraViewer, before: PublicView) -> View:
    """The facts of the round that has just ended, without any choice."""
    rows = []
    for who in viewer.public.seats:
        if who.seat == DIRECTOR or who.seat in before.conflict:
            taken, pool = damage_of(before, who.seat), who.pool or Pool()
            detail = count_dice(pool.size) if who.seat == DIRECTOR else str(pool)
            if any(bid.forced for bid in before.bids if bid.seat == who.seat):
                detail = f"leaves the scene · {detail}"
            label = f"{who.name} takes" if taken else who.name
            rows.append(Choice(label, dice=taken, detail=detail, seat=who.seat))
    return View(
        "round-over",
        round_title(before),
        f"Round {before.round_number} is over",
        "The Director hands over the dice shown." if before.wounds else "All dice go back.",
        rows=tuple(rows),
    )


def _summary(viewer: SamsaraViewer, before: PublicView) -> View:
    """It is in nobody's way: a cup or a seat's button begins the next round."""
    require(has_just_ended(viewer.public, before), "That round is not the last.")
    keys = {Button.OK: Key("Next round", viewer.navigator.close)}
    view = replace(what_changed(viewer, before), keys=keys)
    if not viewer.at_kiosk:
        return view
    dice_prompt = replace(cups.dice_prompt(viewer), early=None)
    return replace(view, camera=dice_prompt, on_claim=partial(turns.claim, viewer))


def _finish(viewer: SamsaraViewer, with_summary: bool) -> None:
    before = viewer.public
    told = viewer.do(EndRound()).told
    viewer.shared.picked = None
    viewer.navigator.go_home()
    if with_summary:
        acts.opens(viewer, _summary, before)()
        return
    # Reading a cup that came early would put the ending, one press, beyond undo.
    viewer.shared.held_back = viewer.kiosk.tray.pending
    if before.wounds or any(bid.forced for bid in before.bids):
        viewer.notify(" ".join(told))


def end_round(viewer: SamsaraViewer, with_summary: bool = True) -> None:
    finish = partial(_finish, viewer, with_summary)
    if _may_succumb(viewer.public):
        acts.opens(viewer, _who_succumbs, finish)()
    else:
        finish()
