"""A seat's private view of its hand: the advice, and the other pairs."""

from dataclasses import astuple, replace
from functools import partial

from kiosk.core import acts
from kiosk.games.samsara import aims
from kiosk.games.samsara.hands import HandRoll
from kiosk.games.samsara.viewer import SamsaraViewer
from kiosk.ui.faces import faces
from kiosk.ui.view import Choice, Surface, View
from rules.campaign import DIRECTOR
from rules.chance import percent
from rules.refusal import require
from rules.samsara.actions.bidding import LockBid, ReopenBid
from rules.samsara.advice.suggest import Advice, Option
from rules.samsara.bids import Bid, BidKind
from rules.samsara.view import Stage

_RARE = 0.005  # a share of a mix below this is not worth a sentence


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


def _in_party(viewer: SamsaraViewer, seat: int) -> bool:
    situation = viewer.private(seat).situation
    return bool(seat != DIRECTOR and situation and situation.allies)


def _note(viewer: SamsaraViewer, seat: int, option: Option, advice: Advice) -> str:
    suggested, blocks = option == advice.suggested, percent(option.odds.block)
    if suggested and advice.forced:
        return f"{advice.reason}."
    if suggested:
        sentences = [f"{advice.reason}."]
    elif seat == DIRECTOR:
        return f"Your best spare cannot be countered {blocks} of the time."
    else:
        sentences = [f"Blocks {blocks}."]
    if not suggested and _in_party(viewer, seat):
        narrate, party_win = map(percent, astuple(option.with_party))
        sentences.append(f"You narrate {narrate}; the party wins {party_win}.")
        if option == advice.to_narrate:
            sentences.insert(0, "The best bid if you want to narrate.")
    if option.play and option.play < 1 - _RARE and (suggested or option.play >= _RARE):
        mix = "Drawn from a mix" if suggested else "In the mix"
        sentences.append(f"{mix}: best played {percent(option.play)} of the time.")
    if suggested and not advice.solved:
        sentences.append("Not yet the optimum.")
    return " ".join(sentences)


def _advised(viewer: SamsaraViewer, seat: int, option: Option, advice: Advice) -> Choice:
    win = option.odds.narrate if viewer.public.between_players else option.odds.win
    detail = f"wins {percent(win)}"
    if _in_party(viewer, seat) and not advice.forced:
        party = f"party {percent(option.with_party.party_win)}"
        detail += f" · {'to narrate' if option == advice.to_narrate else party}"
    return replace(
        _choice(viewer, seat, option.bid),
        detail=detail,
        note=_note(viewer, seat, option, advice),
        starred=option == advice.suggested,
    )


def _shortlist(advice: Advice, in_party: bool) -> list[Option]:
    """The best of each kind and whatever the strategy plays; in a party, also the best to narrate.

    That one follows the suggestion, so that both are in view.
    """
    best = {option.bid.kind: option for option in reversed(advice.options)}
    listed = [o for o in advice.options if o in (advice.suggested, best[o.bid.kind]) or o.play]
    listed.sort(key=lambda option: list(BidKind).index(option.bid.kind))
    if in_party and advice.to_narrate and advice.to_narrate != advice.suggested:
        listed = [option for option in listed if option != advice.to_narrate]
        listed.insert(listed.index(advice.suggested) + 1, advice.to_narrate)
    return listed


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
        shortlist = _shortlist(advice, _in_party(viewer, seat))
        choices = [_advised(viewer, seat, option, advice) for option in shortlist]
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
