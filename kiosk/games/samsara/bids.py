"""A seat's private view of its hand: the advice, the other pairs, and what it is aiming for."""

from dataclasses import replace
from functools import partial

from kiosk.core import acts
from kiosk.games.samsara.hands import HandRoll
from kiosk.games.samsara.viewer import SamsaraViewer
from kiosk.ui.faces import faces
from kiosk.ui.view import Choice, View
from rules.campaign import DIRECTOR
from rules.chance import percent
from rules.refusal import require
from rules.samsara.actions.bidding import LockBid, ReopenBid
from rules.samsara.actions.characters import SetAim
from rules.samsara.advice.suggest import Advice, Option
from rules.samsara.bids import Bid, Kind
from rules.samsara.characters import Intent
from rules.samsara.view import Stage

# What one damage costs, where winning the round is worth 1.
_CAUTION = {0.1: "bold", 0.25: "steady", 0.5: "careful", 1.0: "very careful"}
_DIRECTOR_AIMS = {0.25: "mostly control", 0.5: "control and damage", 1.0: "mostly damage"}
_INTENTS = {Intent.ANY: "any bid", **{Intent(kind): f"a {kind} bid" for kind in Kind}}


def _lock(viewer: SamsaraViewer, seat: int, bid: Bid) -> None:
    viewer.do(LockBid(seat, bid.dice))
    if viewer.at_kiosk or viewer.memory.picked == seat:
        viewer.memory.picked = viewer.memory.second_look = None
    viewer.navigator.go_home()


def _choice(viewer: SamsaraViewer, seat: int, bid: Bid) -> Choice:
    label = f"Total {bid.total}" if seat == DIRECTOR else f"{bid.kind.title()} {bid.total}"
    forced = "Forced: you will leave the scene." * viewer.private(seat).forced
    return Choice(
        label,
        partial(_lock, viewer, seat, bid),
        faces(bid.dice),
        spare=faces(bid.spare),
        note=forced,
        verb="Lock bid",
    )


def _note(viewer: SamsaraViewer, seat: int, option: Option, advice: Advice) -> str:
    odds, mixed = option.odds, bool(option.play and option.play < 0.995)
    if option == advice.suggested:
        if advice.forced:
            return f"{advice.reason}."
        mix = f" Drawn from a mix: best played {percent(option.play or 0)} of the time." * mixed
        return f"{advice.reason}.{mix}" + " Not yet the optimum." * (not advice.solved)
    if seat == DIRECTOR:
        return f"Your best spare cannot be countered {percent(odds.block)} of the time."
    party = f" You narrate {percent(odds.narrate)}; the party wins {percent(odds.party_win)}."
    return (
        f"Blocks {percent(odds.block)}."
        + party * (odds.narrate != odds.win and not viewer.public.between_players)
        + f" In the mix: best played {percent(option.play or 0)} of the time." * mixed
    )


def _advised(viewer: SamsaraViewer, seat: int, option: Option, advice: Advice) -> Choice:
    win = option.odds.narrate if viewer.public.between_players else option.odds.win
    return replace(
        _choice(viewer, seat, option.bid),
        detail=f"wins {percent(win)}",
        note=_note(viewer, seat, option, advice),
        starred=option == advice.suggested,
    )


def _shortlist(advice: Advice) -> list[Option]:
    """The best of each kind, and whatever the equilibrium plays."""
    best = {option.bid.kind: option for option in reversed(advice.options)}
    listed = (o for o in advice.options if o in (advice.suggested, best[o.bid.kind]) or o.play)
    return sorted(listed, key=lambda option: list(Kind).index(option.bid.kind))


def every_pair(viewer: SamsaraViewer, seat: int) -> View:
    require(viewer.public.at(seat).stage is Stage.TO_BID, "There is no bid to make.")
    mine = viewer.private(seat)
    advice = viewer.counsel.on_bids(viewer.public, seat, mine)
    if advice:
        choices = [_advised(viewer, seat, option, advice) for option in advice.options]
    else:
        choices = [_choice(viewer, seat, bid) for bid in mine.bids]
    return View("pairs", "Any pair", dice=faces(mine.dice), choices=tuple(choices))


def best_bids(viewer: SamsaraViewer, seat: int) -> View:
    mine = viewer.private(seat)
    advice = viewer.counsel.on_bids(viewer.public, seat, mine)
    if advice:
        choices = [_advised(viewer, seat, option, advice) for option in _shortlist(advice)]
        if len(choices) < len(advice.options):
            choices.append(
                Choice("Another pair…", acts.opens_secretly(viewer, seat, every_pair, seat))
            )
        choices.append(Choice("My aim…", acts.opens_secretly(viewer, seat, aim, seat)))
    else:
        choices = list(every_pair(viewer, seat).choices)
    roll = HandRoll(viewer, seat)
    choices.append(Choice("Correct the dice…", partial(roll.change, "corrected")))
    if viewer.at_kiosk:
        choices.append(Choice("Look again", acts.guarded(viewer, roll.look_again)))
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
    return View(
        "locked-bid", "Your bid is locked", dice=faces(mine.dice), rows=rows, choices=(reopen,)
    )


def aim(viewer: SamsaraViewer, seat: int) -> View:
    now, intents = viewer.private(seat).aim, list(_INTENTS)
    wounds = _DIRECTOR_AIMS if seat == DIRECTOR else _CAUTION
    next_intent = intents[(intents.index(now.intent) + 1) % len(intents)]
    next_wound = next((wound for wound in wounds if wound > now.wound), min(wounds))
    intent = Choice(
        "Win with",
        partial(viewer.do, SetAim(seat, replace(now, intent=next_intent))),
        detail=_INTENTS[now.intent],
        verb="Change",
    )
    wound = Choice(
        "Play for" if seat == DIRECTOR else "Caution",
        partial(viewer.do, SetAim(seat, replace(now, wound=next_wound))),
        detail=wounds.get(now.wound, f"{now.wound:g}"),
        note=f"One damage counts as {now.wound:g} of a round won.",
        verb="Change",
    )
    choices = (*[intent] * (seat != DIRECTOR), wound, Choice("Done", viewer.navigator.close))
    return View("aim", "What should advice aim for?", choices=choices)
