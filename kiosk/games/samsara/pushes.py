"""From the reveal to the end of the round."""

from dataclasses import replace
from functools import partial

from kiosk.games.samsara.session import SamsaraSession
from kiosk.games.samsara.turns import round_title
from kiosk.signals import Button, Lamp
from kiosk.ui.view import Act, Choice, Face, Key, Layout, View, faces
from kiosk.ui.widgets import listing
from rules.action import Action
from rules.campaign import DIRECTOR
from rules.chance import percent
from rules.dice import MOST_DICE, Pool, Role, count_dice
from rules.refusal import require
from rules.samsara.actions.pushing import Counter, LetStand, Push, TakeDamage
from rules.samsara.actions.scenes import EndRound
from rules.samsara.advice.odds import succumbs
from rules.samsara.bids import ALLOWS, Kind
from rules.samsara.reveal import ShownBid, narration
from rules.samsara.table import Exchange, Mark, Table, Wound


def bid_row(bid: ShownBid) -> Choice:
    marks = ["2nd look" if mark is Mark.SECOND_LOOK else mark for mark in bid.marks]
    detail = " · ".join([*marks, *["forced"] * bid.forced, f"{bid.kind or ''} {bid.total}".strip()])
    return Choice(bid.name, dice=faces(bid.dice), detail=detail, starred=bid.narrates)


def _narrators(session: SamsaraSession) -> dict[int, Lamp]:
    return {bid.seat: Lamp.NARRATES for bid in session.public.bids if bid.narrates}


def _claim(session: SamsaraSession, seat: int) -> None:
    """A seat's button takes the next push or counter, as choosing it on the screen does."""
    public = session.public
    if seat not in public.conflict:
        return
    move = "counter" if public.exchange else "push"
    require(seat in public.may_push, f"{public.at(seat).name} cannot {move} now.")
    session.notify("")
    session.navigator.go_home()
    session.opens(pushes)()
    _moves(session, seat)()


def reveal(session: SamsaraSession) -> View:
    public = session.public
    kinds = [kind for kind in Kind if any(bid.narrates and bid.kind is kind for bid in public.bids)]
    return View(
        "reveal",
        round_title(public),
        narration(public.bids),
        " ".join(f"{kind.title()}: {ALLOWS[kind]}." for kind in kinds)
        or "No kind limits the Director.",
        rows=tuple(map(bid_row, public.bids)),
        keys={Button.OK: Key("Pushes", session.opens(pushes))},
        on_claim=partial(_claim, session),
        lamps=_narrators(session),
    )


def _hand_over(session: SamsaraSession, wound: Wound) -> str:
    colour = session.colours[Role.TROUBLE]
    die = f"the {colour} {wound.value}" if wound.value else f"the pushed {colour} die"
    return f"Director: hand {die} to {session.public.at(wound.seat).name}."


def make_move(session: SamsaraSession, action: Action[Table]) -> None:
    wounds = len(session.public.wounds)
    told = session.do(action).told
    session.navigator.go_home()
    kiosk = session.host.session
    if kiosk.navigator.public_view().name == "reveal":
        kiosk.opens(pushes)()
    for each in (session, kiosk):
        if len(session.public.wounds) > wounds:
            each.notify(_hand_over(session, session.public.wounds[-1]))
        elif isinstance(action, LetStand):
            each.notify(told[0])


def _require_open_floor(session: SamsaraSession) -> None:
    """A phone may have pushed, or ended the round, since the page was opened."""
    require(session.public.bids and not session.public.exchange, "It is too late to push.")


def _players_in(session: SamsaraSession) -> list[int]:
    return [seat for seat in session.public.conflict if seat != DIRECTOR]


def _moves(session: SamsaraSession, seat: int) -> Act:
    if exchange := session.public.exchange:
        return session.opens_secretly(seat, counter, seat, exchange)
    if seat == DIRECTOR:
        return session.opens(targets)
    return session.opens_secretly(seat, push, seat, None)


def _mover(session: SamsaraSession, seat: int, verb: str) -> Choice:
    who = session.public.at(seat)
    return Choice(f"{who.name} {verb}", _moves(session, seat), detail=f"{who.spare_count} spare")


def pushes(session: SamsaraSession) -> View:
    public = session.public
    require(public.bids, "The round is over.")
    if public.exchange:
        return answers(session, public.exchange)
    choices = [Choice("End the round", partial(end_round, session), verb="End")]
    if DIRECTOR in public.may_push:
        choices.append(Choice("Pushed on the table: who took damage?", session.opens(table_damage)))
    choices += [_mover(session, seat, "pushes") for seat in sorted(public.may_push)]
    # The ending is not preselected, so that one OK too many never skips the pushes.
    return View(
        "pushes",
        round_title(public),
        "Any pushes?",
        choices=tuple(choices),
        preselected=min(len(choices) - 1, 1),
        on_claim=partial(_claim, session),
    )


def table_damage(session: SamsaraSession) -> View:
    _require_open_floor(session)
    choices = (
        Choice(
            f"{session.public.at(seat).name} took one",
            partial(make_move, session, TakeDamage(seat)),
        )
        for seat in _players_in(session)
    )
    return listing("table-damage", "Who took damage?", choices)


def targets(session: SamsaraSession) -> View:
    _require_open_floor(session)
    choices = (
        Choice(
            "At nobody: a detail" if seat is None else f"At {session.public.at(seat).name}",
            session.opens_secretly(DIRECTOR, push, DIRECTOR, seat),
        )
        for seat in (*_players_in(session), None)
    )
    view = listing("targets", "The Director pushes", choices)
    return replace(view, lamps={DIRECTOR: Lamp.TURN})


def push(session: SamsaraSession, seat: int, target: int | None) -> View:
    _require_open_floor(session)
    choices = tuple(
        Choice("", partial(make_move, session, Push(seat, die, target)), faces((die,)), verb="Push")
        for die in session.private(seat).spare
    )
    aimed = "" if target is None else f" at {session.public.at(target).name}"
    return View(
        "push", "Your spare dice", f"Push which die{aimed}?", choices=choices, layout=Layout.TILES
    )


def answers(session: SamsaraSession, exchange: Exchange) -> View:
    public = session.public
    outcome = "it is cancelled" if exchange.answers % 2 else "it stands"
    if exchange.seat == DIRECTOR and exchange.target is not None:
        outcome = f"{public.at(exchange.target).name} takes it"
    choices = [Choice(f"No answer: {outcome}", partial(make_move, session, LetStand()))] + [
        _mover(session, seat, "counters")
        for seat in sorted(public.may_push, key=lambda seat: seat != exchange.target)
    ]
    verb = "counters with" if exchange.answers else "pushes"
    return View(
        "answers",
        round_title(public),
        f"{public.at(exchange.seat).name} {verb} {exchange.die.value}",
        dice=faces((exchange.die,)),
        choices=tuple(choices),
        topic=exchange,
        on_claim=partial(_claim, session),
        lamps=_narrators(session) | dict.fromkeys(public.may_push, Lamp.TURN),
    )


def _cost_of_taking(session: SamsaraSession, target: int) -> str:
    public = session.public
    who = public.at(target)
    pool, taken = who.pool or Pool(), sum(wound.seat == target for wound in public.wounds)
    if pool.size + taken >= MOST_DICE:
        return ""
    before, after = (
        percent(succumbs(replace(pool, trouble=pool.trouble + taken + more), public.house))
        for more in (0, 1)
    )
    if pool.trouble + taken == 0:
        return f" One trouble die cannot make {who.name} succumb."
    return (
        f" If {who.name} takes it, the chance to succumb next round goes from {before} to {after}."
    )


def counter(session: SamsaraSession, seat: int, exchange: Exchange) -> View:
    require(session.public.exchange == exchange, "That push has been answered.")
    spare, pushed = session.private(seat).spare, exchange.die.value
    able = [die for die in reversed(spare) if die.value > pushed]
    choices = [
        Choice("", partial(make_move, session, Counter(seat, die)), faces((die,)), verb="Counter")
        for die in dict.fromkeys(able)
    ]
    prompt = "" if able else f"None of your spare dice beats {pushed}."
    if session.public.advice:
        prompt = prompt or f"Your cheapest counter is the {able[0].value}."
        if exchange.seat == DIRECTOR and exchange.target is not None:
            prompt += _cost_of_taking(session, exchange.target)
    choices += [Choice("Pass", session.navigator.close, verb="Pass")] * session.at_kiosk
    return View(
        "counter",
        f"Counter the {pushed}?",
        prompt=prompt,
        dice=faces(spare),
        choices=tuple(choices),
        layout=Layout.TILES,
    )


def end_round(session: SamsaraSession) -> None:
    before = session.public
    session.do(EndRound())
    session.memory.picked = None
    rows = []
    for who in session.public.seats:
        taken = [Face(Role.TROUBLE, w.value or 0) for w in before.wounds if w.seat == who.seat]
        leaves = any(bid.forced for bid in before.bids if bid.seat == who.seat)
        pool = who.pool or Pool()
        held = count_dice(pool.size) if who.seat == DIRECTOR else str(pool)
        if who.seat == DIRECTOR or who.seat in before.conflict:
            rows.append(
                Choice(
                    who.name + " takes" * bool(taken),
                    dice=tuple(taken),
                    detail="leaves the scene · " * leaves + held,
                )
            )
    prompt = "The Director hands over the dice shown." if before.wounds else "All dice go back."
    keys = {Button.OK: Key("Next round", session.navigator.close)}
    summary = View(
        "round-over",
        round_title(before),
        f"Round {before.round_number} is over",
        prompt,
        rows=tuple(rows),
        keys=keys,
    )

    def until_the_next_roll() -> View:
        require(not any(each.seen for each in session.public.seats), "A new round has begun.")
        return summary

    session.navigator.go_home()
    session.navigator.open(until_the_next_roll)
