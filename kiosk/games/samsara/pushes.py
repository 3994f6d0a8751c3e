"""From the reveal to the end of the round."""

from dataclasses import replace
from functools import partial

from kiosk.core import acts
from kiosk.games.samsara.turns import round_title
from kiosk.games.samsara.viewer import SamsaraViewer
from kiosk.signals import Button, Lamp
from kiosk.ui.faces import Face, faces
from kiosk.ui.view import Act, Choice, Key, Layout, View
from kiosk.ui.widgets import listing
from rules.action import Action
from rules.campaign import DIRECTOR
from rules.dice import Pool, Role, count_dice
from rules.refusal import require
from rules.samsara.actions.pushing import Counter, LetStand, Push, TakeDamage
from rules.samsara.actions.scenes import EndRound
from rules.samsara.bids import ALLOWS, Kind
from rules.samsara.reveal import ShownBid, narration
from rules.samsara.table import Exchange, Mark, Table, Wound


def bid_row(bid: ShownBid) -> Choice:
    marks = ["2nd look" if mark is Mark.SECOND_LOOK else mark for mark in bid.marks]
    detail = " · ".join([*marks, *["forced"] * bid.forced, f"{bid.kind or ''} {bid.total}".strip()])
    return Choice(bid.name, dice=faces(bid.dice), detail=detail, starred=bid.narrates)


def _narrators(viewer: SamsaraViewer) -> dict[int, Lamp]:
    return {bid.seat: Lamp.NARRATES for bid in viewer.public.bids if bid.narrates}


def _claim(viewer: SamsaraViewer, seat: int) -> None:
    """A seat's button takes the next push or counter, as choosing it on the screen does."""
    public = viewer.public
    if seat not in public.conflict:
        return
    move = "counter" if public.exchange else "push"
    require(seat in public.may_push, f"{public.at(seat).name} cannot {move} now.")
    viewer.notify("")
    viewer.navigator.go_home()
    acts.opens(viewer, pushes)()
    _moves(viewer, seat)()


def reveal(viewer: SamsaraViewer) -> View:
    public = viewer.public
    kinds = [kind for kind in Kind if any(bid.narrates and bid.kind is kind for bid in public.bids)]
    return View(
        "reveal",
        round_title(public),
        narration(public.bids),
        " ".join(f"{kind.title()}: {ALLOWS[kind]}." for kind in kinds)
        or "No kind limits the Director.",
        rows=tuple(map(bid_row, public.bids)),
        keys={Button.OK: Key("Pushes", acts.opens(viewer, pushes))},
        on_claim=partial(_claim, viewer),
        lamps=_narrators(viewer),
    )


def _hand_over(viewer: SamsaraViewer, wound: Wound) -> str:
    colour = viewer.kiosk.colours[Role.TROUBLE]
    die = f"the {colour} {wound.value}" if wound.value else f"the pushed {colour} die"
    return f"Director: hand {die} to {viewer.public.at(wound.seat).name}."


def make_move(viewer: SamsaraViewer, action: Action[Table]) -> None:
    wounds = len(viewer.public.wounds)
    told = viewer.do(action).told
    viewer.navigator.go_home()
    kiosk = viewer.memory.kiosk_viewer
    if kiosk.navigator.public_view().name == "reveal":
        acts.opens(kiosk, pushes)()
    for each in (viewer, kiosk):
        if len(viewer.public.wounds) > wounds:
            each.notify(_hand_over(viewer, viewer.public.wounds[-1]))
        elif isinstance(action, LetStand):
            each.notify(told[0])


def _require_open_floor(viewer: SamsaraViewer) -> None:
    """A phone may have pushed, or ended the round, since the page was opened."""
    require(viewer.public.bids and not viewer.public.exchange, "It is too late to push.")


def _players_in(viewer: SamsaraViewer) -> list[int]:
    return [seat for seat in viewer.public.conflict if seat != DIRECTOR]


def _moves(viewer: SamsaraViewer, seat: int) -> Act:
    if exchange := viewer.public.exchange:
        return acts.opens_secretly(viewer, seat, counter, seat, exchange)
    if seat == DIRECTOR:
        return acts.opens(viewer, targets)
    return acts.opens_secretly(viewer, seat, push, seat, None)


def _mover(viewer: SamsaraViewer, seat: int, verb: str) -> Choice:
    who = viewer.public.at(seat)
    return Choice(f"{who.name} {verb}", _moves(viewer, seat), detail=f"{who.spare_count} spare")


def pushes(viewer: SamsaraViewer) -> View:
    public = viewer.public
    require(public.bids, "The round is over.")
    if public.exchange:
        return answers(viewer, public.exchange)
    choices = [Choice("End the round", partial(end_round, viewer), verb="End")]
    if DIRECTOR in public.may_push:
        choices.append(
            Choice("Pushed on the table: who took damage?", acts.opens(viewer, table_damage))
        )
    choices += [_mover(viewer, seat, "pushes") for seat in sorted(public.may_push)]
    # The ending is not preselected, so that one OK too many never skips the pushes.
    return View(
        "pushes",
        round_title(public),
        "Any pushes?",
        choices=tuple(choices),
        preselected=min(len(choices) - 1, 1),
        on_claim=partial(_claim, viewer),
    )


def table_damage(viewer: SamsaraViewer) -> View:
    _require_open_floor(viewer)
    choices = (
        Choice(
            f"{viewer.public.at(seat).name} took one",
            partial(make_move, viewer, TakeDamage(seat)),
        )
        for seat in _players_in(viewer)
    )
    return listing("table-damage", "Who took damage?", choices)


def targets(viewer: SamsaraViewer) -> View:
    _require_open_floor(viewer)
    tips, choices = viewer.counsel.on_targets(viewer.public), []
    for seat in (*_players_in(viewer), None):
        label = "At nobody: a detail" if seat is None else f"At {viewer.public.at(seat).name}"
        choice = Choice(label, acts.opens_secretly(viewer, DIRECTOR, push, DIRECTOR, seat))
        choices.append(tips.on(choice, seat))
    view = listing("targets", "The Director pushes", choices)
    return replace(view, lamps={DIRECTOR: Lamp.TURN})


def push(viewer: SamsaraViewer, seat: int, target: int | None) -> View:
    _require_open_floor(viewer)
    mine, choices = viewer.private(seat), []
    tips = viewer.counsel.on_spares(viewer.public, seat, mine, target)
    for die in mine.spare:
        act = partial(make_move, viewer, Push(seat, die, target))
        choices.append(tips.on(Choice("", act, faces((die,)), verb="Push"), die.value))
    aimed = "" if target is None else f" at {viewer.public.at(target).name}"
    return View(
        "push",
        "Your spare dice",
        f"Push which die{aimed}?",
        tips.prompt,
        choices=tuple(choices),
        layout=Layout.TILES,
    )


def answers(viewer: SamsaraViewer, exchange: Exchange) -> View:
    public = viewer.public
    outcome = "it is cancelled" if exchange.answers % 2 else "it stands"
    if exchange.seat == DIRECTOR and exchange.target is not None:
        outcome = f"{public.at(exchange.target).name} takes it"
    choices = [Choice(f"No answer: {outcome}", partial(make_move, viewer, LetStand()))] + [
        _mover(viewer, seat, "counters")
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
        on_claim=partial(_claim, viewer),
        lamps=_narrators(viewer) | dict.fromkeys(public.may_push, Lamp.TURN),
    )


def counter(viewer: SamsaraViewer, seat: int, exchange: Exchange) -> View:
    require(viewer.public.exchange == exchange, "That push has been answered.")
    spare, pushed = viewer.private(seat).spare, exchange.die.value
    able = [die for die in reversed(spare) if die.value > pushed]
    tips, choices = viewer.counsel.on_spares(viewer.public, seat, viewer.private(seat)), []
    for die in dict.fromkeys(able):
        act = partial(make_move, viewer, Counter(seat, die))
        choices.append(tips.on(Choice("", act, faces((die,)), verb="Counter"), die.value))
    prompt = (
        tips.prompt if able else f"None of your spare dice beats {pushed}. {tips.prompt}".strip()
    )
    if viewer.at_kiosk:
        choices.append(tips.on(Choice("Pass", viewer.navigator.close, verb="Pass"), None))
    return View(
        "counter",
        f"Counter the {pushed}?",
        prompt=prompt,
        dice=faces(spare),
        choices=tuple(choices),
        layout=Layout.TILES,
    )


def end_round(viewer: SamsaraViewer) -> None:
    before = viewer.public
    viewer.do(EndRound())
    viewer.memory.picked = None
    rows = []
    for who in viewer.public.seats:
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
    keys = {Button.OK: Key("Next round", viewer.navigator.close)}
    summary = View(
        "round-over",
        round_title(before),
        f"Round {before.round_number} is over",
        prompt,
        rows=tuple(rows),
        keys=keys,
    )

    def until_the_next_roll() -> View:
        require(not any(each.seen for each in viewer.public.seats), "A new round has begun.")
        return summary

    viewer.navigator.go_home()
    viewer.navigator.open(until_the_next_roll)
