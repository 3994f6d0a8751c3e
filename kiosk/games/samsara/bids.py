"""A seat's private view of its hand: the advice, and the other pairs."""

from dataclasses import replace
from functools import partial

from kiosk.core import acts
from kiosk.games.samsara import aims
from kiosk.games.samsara.hands import HandRoll
from kiosk.games.samsara.viewer import SamsaraViewer
from kiosk.ui.faces import faces
from kiosk.ui.view import Choice, Layout, Surface, View
from rules.campaign import DIRECTOR
from rules.chance import percent
from rules.refusal import require
from rules.samsara.actions.bidding import LockBid, ReopenBid
from rules.samsara.advice.suggest import Advice, Option
from rules.samsara.bids import ALLOWS, Bid, BidKind
from rules.samsara.view import Stage

_ALLOWS = {
    BidKind.GOOD: "Help, and hurt nobody",
    BidKind.MIXED: "Do good by force or by deceit",
    BidKind.BAD: "Do harm, even lasting harm",
}


def _lock(viewer: SamsaraViewer, seat: int, bid: Bid) -> None:
    viewer.do(LockBid(seat, bid.dice))
    if viewer.at_kiosk or viewer.shared.picked == seat:
        viewer.shared.picked = viewer.shared.second_look = None
    viewer.navigator.go_home()


def _choice(viewer: SamsaraViewer, seat: int, bid: Bid) -> Choice:
    label = f"Total {bid.total}" if seat == DIRECTOR else f"{bid.kind.title()} {bid.total}"
    forced = "Forced: you will leave the scene." if viewer.private(seat).forced else ""
    return Choice(
        label,
        partial(_lock, viewer, seat, bid),
        faces(bid.dice),
        spare=faces(bid.spare),
        note=forced,
        verb="Lock bid",
    )


def _allows(seat: int, bid: Bid) -> str:
    return "Tell it as you like" if seat == DIRECTOR else _ALLOWS[bid.kind]


def _advised(viewer: SamsaraViewer, seat: int, option: Option, advice: Advice) -> Choice:
    is_suggested, bid = option == advice.suggested, option.bid
    note = "" if seat == DIRECTOR else f"It lets you {ALLOWS[bid.kind]}."
    return replace(
        _choice(viewer, seat, bid),
        detail=f"{percent(option.with_party.narrate)} to narrate",
        note=f"{advice.in_brief}." if is_suggested else note,
        starred=is_suggested,
    )


def _card(viewer: SamsaraViewer, seat: int, option: Option, advice: Advice) -> Choice:
    choice, chance = _advised(viewer, seat, option, advice), option.with_party.narrate
    return replace(choice, detail=_allows(seat, option.bid), chance=chance)


def _shortlist(advice: Advice, seat: int) -> list[Option]:
    """The highest bid of each kind, and the suggestion if it is another.

    The Director's bids have no kind, so theirs is the highest for each die that they could keep.
    """

    def story(option: Option) -> int:
        return option.bid.best_spare if seat == DIRECTOR else list(BidKind).index(option.bid.kind)

    best = {story(option): option for option in reversed(advice.options)}
    if best[story(advice.suggested)].bid.total == advice.suggested.bid.total:
        best[story(advice.suggested)] = advice.suggested
    listed = (each for each in advice.options if each in (advice.suggested, best[story(each)]))
    return sorted(listed, key=story)


def every_pair(viewer: SamsaraViewer, seat: int) -> View:
    require(viewer.public.at(seat).stage is Stage.TO_BID, "There is no bid to make.")
    mine = viewer.private(seat)
    advice = viewer.adviser.on_bids(viewer.public, seat, mine)
    if advice:
        choices = [_advised(viewer, seat, option, advice) for option in advice.options]
    else:
        choices = [_choice(viewer, seat, bid) for bid in mine.bids]
    return View("pairs", "Any pair", dice=faces(mine.dice), choices=tuple(choices))


def best_bids(viewer: SamsaraViewer, seat: int) -> View:
    mine = viewer.private(seat)
    advice = viewer.adviser.on_bids(viewer.public, seat, mine)
    if advice:
        choices = [_card(viewer, seat, option, advice) for option in _shortlist(advice, seat)]
        if len(choices) < len(advice.options):
            choices.append(
                Choice("Another pair…", acts.opens_secretly(viewer, seat, every_pair, seat))
            )
        choices.append(Choice("My aim…", acts.opens_secretly(viewer, seat, aims.own_aim, seat)))
    else:
        choices = list(every_pair(viewer, seat).choices)
    roll = HandRoll(viewer, seat)
    choices.append(Choice("Correct the dice…", partial(roll.change, "corrected")))
    look_again = acts.guarded(viewer, roll.look_again)
    choices.append(Choice("Look again", look_again, only_on=Surface.KIOSK))
    return View(
        "bids",
        "Your bid",
        dice=faces(mine.dice),
        choices=tuple(choices),
        layout=Layout.CARDS if advice else Layout.LIST,
        preselected=next((index for index, choice in enumerate(choices) if choice.starred), 0),
        topic=(viewer.public.round_number, mine.dice, mine.aim),
    )


def locked_bid(viewer: SamsaraViewer, seat: int) -> View:
    mine = viewer.private(seat)
    bid = next(bid for bid in mine.bids if bid.dice == mine.locked)
    reopen = Choice("Reopen the bid", partial(viewer.do, ReopenBid(seat)), verb="Reopen")
    rows = (replace(_choice(viewer, seat, bid), act=None),)
    # It comes first, so that one stray OK reopens nothing.
    keep = Choice("Keep it locked", viewer.navigator.go_home, verb="Keep", only_on=Surface.KIOSK)
    return View(
        "locked-bid", "Your bid is locked", dice=faces(mine.dice), rows=rows, choices=(keep, reopen)
    )
