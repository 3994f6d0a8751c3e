"""The reveal: the bids turn over, and the narrator is named."""

from dataclasses import replace
from functools import partial

from kiosk.core import acts
from kiosk.games.samsara.round_end import end_round
from kiosk.games.samsara.turn_order import round_title
from kiosk.games.samsara.viewer import SamsaraViewer
from kiosk.signals import Lamp
from kiosk.ui.faces import faces
from kiosk.ui.figures import Card, Showdown
from kiosk.ui.view import Choice, View
from rules.campaign import DIRECTOR
from rules.refusal import require
from rules.samsara.actions.at_the_table import NameNarrators
from rules.samsara.bids import ALLOWS, BidKind
from rules.samsara.reveal import ShownBid, narration
from rules.samsara.table import Mark
from rules.samsara.view import PublicView

_ANY_KIND = "Their two dice say how: good helps, mixed may use force, and bad does harm."


def narrators(public: PublicView) -> list[ShownBid]:
    return [bid for bid in public.bids if bid.narrates]


def narrators_lamps(public: PublicView) -> dict[int, Lamp]:
    return {bid.seat: Lamp.NARRATES for bid in narrators(public)}


def _card(bid: ShownBid) -> Card:
    remarks = ["2nd look" if mark is Mark.SECOND_LOOK else str(mark) for mark in bid.marks]
    if bid.forced:
        remarks.append("forced")
    total, kind = ("", "at the table") if bid.at_table else (str(bid.total), bid.kind or "")
    return Card(bid.seat, bid.name, faces(bid.dice), total, kind, tuple(remarks), bid.narrates)


def _what_is_allowed(winners: list[ShownBid]) -> str:
    if winners[0].seat == DIRECTOR:
        return "No kind limits the Director."
    if any(bid.at_table for bid in winners):
        return _ANY_KIND
    kinds = (kind for kind in BidKind if any(bid.kind is kind for bid in winners))
    return " ".join(f"{kind.title()}: {ALLOWS[kind]}." for kind in kinds)


def _who_succumbs(public: PublicView) -> str:
    names = [bid.name for bid in public.bids if bid.forced]
    if len(names) > 1:
        return f"Forced: {' and '.join(names)} succumb as this round ends."
    return f"Forced: {names[0]} succumbs as this round ends." if names else ""


def the_bids(public: PublicView) -> View:
    """The facts, without any choice."""
    winners = narrators(public)
    view = View("reveal", round_title(public), warning=_who_succumbs(public))
    if not winners:
        known = tuple(_card(bid) for bid in public.bids if not bid.at_table)
        names = [public.at(seat).name for seat in public.at_table]
        showing = f"{' and '.join(names)}: show a bid" if len(names) < 3 else "Show your bids"
        return replace(
            view,
            name="who-narrates",
            headline="Who narrates?",
            prompt=f"{showing}.",
            figures=(Showdown(known),) if known else (),
            lamps=dict.fromkeys(public.may_narrate, Lamp.TURN),
        )
    return replace(
        view,
        headline=narration(public.bids),
        prompt=_what_is_allowed(winners),
        figures=(Showdown(tuple(map(_card, public.bids))),),
        seat=winners[0].seat if len(winners) == 1 else None,
        lamps=narrators_lamps(public),
    )


def _name(viewer: SamsaraViewer, *seats: int) -> None:
    viewer.do(NameNarrators(seats))
    viewer.navigator.go_home()


def who_narrates(viewer: SamsaraViewer) -> View:
    """Players whose known bids lead together are one choice, since they would share."""
    public = viewer.public
    leading = tuple(seat for seat in public.may_narrate if seat not in public.at_table)
    groups = [*filter(None, [leading]), *((seat,) for seat in public.at_table)]

    def claim(seat: int) -> None:
        _name(viewer, *(leading if seat in leading else (seat,)))

    def name_and_end(*seats: int) -> None:
        _name(viewer, *seats)
        end_round(viewer, with_summary=False)

    choices = (
        Choice(
            " and ".join(viewer.seats[seat] for seat in group),
            partial(_name, viewer, *group),
            detail="the best bid shown" if group is leading else "at the table",
            verb="Narrates",
            seat=group[0],
            held=partial(name_and_end, *group),
            held_note="Hold OK if nobody pushes, to go on to the next round.",
        )
        for group in groups
    )
    view = the_bids(public)
    how = f"Then {'choose' if viewer.at_kiosk else 'tap'} whose is highest."
    if viewer.has_seat_buttons:
        how = "The highest presses their button."
    return replace(view, prompt=f"{view.prompt} {how}", choices=tuple(choices), on_claim=claim)


def other_narrators(viewer: SamsaraViewer) -> View:
    """For a slip, or for players whose totals are equal."""
    public = viewer.public
    require(public.may_narrate, "The round is over.")
    now = [bid.seat for bid in narrators(public)]
    others = [seat for seat in public.may_narrate if seat not in now]
    choices = [
        Choice(f"{viewer.seats[seat]} narrates", partial(_name, viewer, seat), seat=seat)
        for seat in others
    ]
    choices += [
        Choice(f"{viewer.seats[seat]} shares it", partial(_name, viewer, *now, seat), seat=seat)
        for seat in others
        if DIRECTOR not in (seat, *now)
    ]
    return View("narrators", round_title(public), narration(public.bids), choices=tuple(choices))


def other_narrators_choices(viewer: SamsaraViewer) -> list[Choice]:
    if len(viewer.public.may_narrate) < 2:
        return []
    return [Choice("Another narrator…", acts.opens(viewer, other_narrators))]
