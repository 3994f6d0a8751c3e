"""A seat's private view of its hand: the advice, the other pairs, and what it is aiming for."""

from dataclasses import replace
from functools import partial

from kiosk.games.samsara.rolls import edit_hand, look_again
from kiosk.games.samsara.session import SamsaraSession
from kiosk.ui.view import Choice, View, faces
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


def _lock(session: SamsaraSession, seat: int, bid: Bid) -> None:
    session.do(LockBid(seat, bid.dice))
    if session.at_kiosk or session.memory.picked == seat:
        session.memory.picked = session.memory.second_look = None
    session.navigator.go_home()


def _choice(session: SamsaraSession, seat: int, bid: Bid) -> Choice:
    label = f"Total {bid.total}" if seat == DIRECTOR else f"{bid.kind.title()} {bid.total}"
    forced = "Forced: you will leave the scene." * session.private(seat).forced
    return Choice(
        label,
        partial(_lock, session, seat, bid),
        faces(bid.dice),
        spare=faces(bid.spare),
        note=forced,
        verb="Lock bid",
    )


def _note(session: SamsaraSession, seat: int, option: Option, advice: Advice) -> str:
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
        + party * (odds.narrate != odds.win and not session.public.between_players)
        + f" In the mix: best played {percent(option.play or 0)} of the time." * mixed
    )


def _advised(session: SamsaraSession, seat: int, option: Option, advice: Advice) -> Choice:
    win = option.odds.narrate if session.public.between_players else option.odds.win
    return replace(
        _choice(session, seat, option.bid),
        detail=f"wins {percent(win)}",
        note=_note(session, seat, option, advice),
        starred=option == advice.suggested,
    )


def _shortlist(advice: Advice) -> list[Option]:
    """The best of each kind, and whatever the equilibrium plays."""
    best = {option.bid.kind: option for option in reversed(advice.options)}
    listed = (o for o in advice.options if o in (advice.suggested, best[o.bid.kind]) or o.play)
    return sorted(listed, key=lambda option: list(Kind).index(option.bid.kind))


def every_pair(session: SamsaraSession, seat: int) -> View:
    require(session.public.at(seat).stage is Stage.TO_BID, "There is no bid to make.")
    mine, advice = session.private(seat), session.advice(seat)
    if advice:
        choices = [_advised(session, seat, option, advice) for option in advice.options]
    else:
        choices = [_choice(session, seat, bid) for bid in mine.bids]
    return View("pairs", "Any pair", dice=faces(mine.dice), choices=tuple(choices))


def best_bids(session: SamsaraSession, seat: int) -> View:
    mine, advice = session.private(seat), session.advice(seat)
    if advice:
        choices = [_advised(session, seat, option, advice) for option in _shortlist(advice)]
        if len(choices) < len(advice.options):
            choices.append(Choice("Another pair…", session.opens_secretly(seat, every_pair, seat)))
        choices.append(Choice("My aim…", session.opens_secretly(seat, aim, seat)))
    else:
        choices = list(every_pair(session, seat).choices)
    choices.append(Choice("Correct the dice…", partial(edit_hand, session, seat, "corrected")))
    if session.at_kiosk:
        choices.append(Choice("Look again", session.guarded(partial(look_again, session, seat))))
    return View(
        "bids",
        "Your bid",
        dice=faces(mine.dice),
        choices=tuple(choices),
        preselected=next((index for index, choice in enumerate(choices) if choice.starred), 0),
        topic=(session.public.round_number, mine.dice, mine.aim),
    )


def locked_bid(session: SamsaraSession, seat: int) -> View:
    mine = session.private(seat)
    bid = next(bid for bid in mine.bids if bid.dice == mine.locked)
    reopen = Choice("Reopen the bid", partial(session.do, ReopenBid(seat)), verb="Reopen")
    rows = (replace(_choice(session, seat, bid), act=None),)
    return View(
        "locked-bid", "Your bid is locked", dice=faces(mine.dice), rows=rows, choices=(reopen,)
    )


def aim(session: SamsaraSession, seat: int) -> View:
    now, intents = session.private(seat).aim, list(_INTENTS)
    wounds = _DIRECTOR_AIMS if seat == DIRECTOR else _CAUTION
    next_intent = intents[(intents.index(now.intent) + 1) % len(intents)]
    next_wound = next((wound for wound in wounds if wound > now.wound), min(wounds))
    intent = Choice(
        "Win with",
        partial(session.do, SetAim(seat, replace(now, intent=next_intent))),
        detail=_INTENTS[now.intent],
        verb="Change",
    )
    wound = Choice(
        "Play for" if seat == DIRECTOR else "Caution",
        partial(session.do, SetAim(seat, replace(now, wound=next_wound))),
        detail=wounds.get(now.wound, f"{now.wound:g}"),
        note=f"One damage counts as {now.wound:g} of a round won.",
        verb="Change",
    )
    choices = (*[intent] * (seat != DIRECTOR), wound, Choice("Done", session.navigator.close))
    return View("aim", "What should advice aim for?", choices=choices)
