"""The public screen until the reveal: whose dice are wanted, and what they should do."""

from dataclasses import replace
from functools import partial

from kiosk.core import acts
from kiosk.games.samsara import bids, cup_changes, cups, favours, places, seating
from kiosk.games.samsara.characters import edit_pool
from kiosk.games.samsara.hands import HandRoll
from kiosk.games.samsara.trouble_count import trouble_count_choice
from kiosk.games.samsara.turn_order import REVEAL, STATES, pick, round_title, stops, whose_turn
from kiosk.games.samsara.viewer import SamsaraViewer
from kiosk.rolls.wanted import pool_in_words
from kiosk.signals import Button, Lamp
from kiosk.ui.faces import faces
from kiosk.ui.view import Chip, Choice, Key, Page, Secret, View
from kiosk.ui.widgets import listing
from rules.campaign import DIRECTOR
from rules.refusal import require
from rules.samsara.actions.at_the_table import RevealWithTheTable
from rules.samsara.actions.bidding import PeekAtBid, ReopenBid, Reveal, SetSides, SitOut
from rules.samsara.actions.scenes import EndScene, VoidRound
from rules.samsara.view import SeatView, Stage


def sit_out(viewer: SamsaraViewer, seat: int) -> None:
    viewer.announce(SitOut(seat))
    viewer.shared.picked = None
    viewer.navigator.go_home()


def _reveal(viewer: SamsaraViewer) -> None:
    public = viewer.public
    locked = tuple(seat for seat in public.conflict if public.at(seat).stage is Stage.LOCKED)
    viewer.do(Reveal() if locked == public.conflict else RevealWithTheTable(locked))
    viewer.shared.picked = None
    viewer.navigator.go_home()


def reveal_now(viewer: SamsaraViewer) -> None:
    """Whoever has locked no bid shows one at the table. It asks first if someone is choosing."""
    stages = Stage.TO_CONFIRM, Stage.TO_BID
    if choosing := [each.name for each in viewer.public.seats if each.stage in stages]:
        prompt = f"Still choosing: {', '.join(choosing)}. They would bid at the table."
        acts.asks(viewer, "Reveal now?", prompt, "Reveal anyway", partial(_reveal, viewer))()
    else:
        _reveal(viewer)


def reveal_choice(viewer: SamsaraViewer) -> Choice:
    reveal = partial(reveal_now, viewer)
    return Choice(
        "Reveal now", reveal, detail="the rest bid at the table", verb="Reveal", final=True
    )


def sides_choice(viewer: SamsaraViewer) -> Choice:
    duel = viewer.public.between_players
    label = "Players against the Director" if duel else "Players against each other"
    return Choice(label, acts.does(viewer, SetSides(not duel), closing=1))


def who_is_in(viewer: SamsaraViewer) -> View:
    """For the Director's phone. The kiosk has the same on each seat's screen."""
    public = viewer.public
    require(public.in_scene and not public.bids, "It is too late to sit that round out.")

    def switch(who: SeatView) -> Choice:
        if who.stage in (Stage.TO_BID, Stage.LOCKED):
            return Choice(who.name, detail="has rolled", seat=who.seat)
        is_in = who.stage is not Stage.OUT
        act = acts.does(viewer, SitOut(who.seat, out=is_in), closing=1)
        return Choice(f"{who.name} {'sits out' if is_in else 'joins in'}", act, seat=who.seat)

    choices = (switch(who) for who in public.players if who.stage in STATES)
    return listing("who-is-in", "Who is in this round", choices, "It lasts until the round ends.")


def _directors_shortcuts(viewer: SamsaraViewer) -> list[Choice | None]:
    favour = acts.guarded(viewer, acts.opens_secretly(viewer, DIRECTOR, favours.ask_a_favour))
    return [
        Choice("Ask a favour", favour, detail="a secret trust roll", peek=favour),
        trouble_count_choice(viewer),
        places.new_place_choice(viewer),
    ]


def options(viewer: SamsaraViewer, seat: int) -> View:
    who, roll = viewer.public.at(seat), HandRoll(viewer, seat)
    choices = [
        Choice("Enter by hand", partial(roll.change, "typed")),
        *(_directors_shortcuts(viewer) if seat == DIRECTOR else ()),
        Choice("Read the tray now", roll.look_again),
        Choice("Sit out this round", partial(sit_out, viewer, seat)),
        Choice("Change the pool", partial(edit_pool, viewer, seat)),
        Choice("Not my dice", acts.opens(viewer, cups.not_my_dice, seat)) if who.seen else None,
        reveal_choice(viewer),
        sides_choice(viewer),
        *seating.add_player_choices(viewer),
        None if viewer.public.begun else Choice("End the scene", acts.begins(viewer, EndScene())),
    ]
    return replace(listing("options", who.name, choices), seat=seat)


def _to_roll(viewer: SamsaraViewer, who: SeatView, view: View) -> View:
    def read() -> None:
        pick(viewer, who.seat)
        cups.take_waiting_dice(viewer)

    tray, prompt = viewer.kiosk.tray, "Roll, and slide your dice under the hood."
    if not who.pool:
        prompt += " They set your pool."
    prompt += " Or bid at the table, and hold OK to reveal."
    key = (
        Key("Read", read) if tray.pending else Key("Options", acts.opens(viewer, options, who.seat))
    )
    return replace(view, name="roll", prompt=prompt, warning=tray.status, keys={Button.OK: key})


def _changed_pool(viewer: SamsaraViewer, roll: HandRoll, view: View, question: str) -> View:
    """It can appear just as someone holds OK to reveal, so a hold means that here too."""
    seat, ring, reveal = roll.seat, stops(viewer), partial(reveal_now, viewer)
    choices = (
        *(replace(answer, final=True) for answer in roll.new_pools()),
        Choice("No: look again", roll.look_again),
        Choice("Not my dice", acts.opens(viewer, cups.not_my_dice, seat)),
        Choice("Options", acts.opens(viewer, options, seat)),
        Choice(
            "Another seat first", partial(pick, viewer, ring[(ring.index(seat) + 1) % len(ring)])
        ),
    )
    return replace(
        view,
        name="changed-pool",
        headline=question,
        prompt=roll.what_is_wrong(),
        dice=(),
        chips=(),
        choices=tuple(replace(each, held=reveal, held_note="") for each in choices),
        topic=(seat, question),
        secret=Secret(seat, viewer.seats[seat], roll.checking),
    )


def _seat_turn(viewer: SamsaraViewer, who: SeatView, view: View) -> View:
    seat, roll = who.seat, HandRoll(viewer, who.seat)
    pool = pool_in_words(who.pool, viewer.kiosk.colours) if who.pool else "any dice"
    view = replace(view, headline=f"{who.name}: {pool}", dice=faces(who.pool) if who.pool else ())

    def stage(name: str, prompt: str, key: Key, secret: Page | None = None) -> View:
        mine = Secret(seat, who.name, secret) if secret else None
        return replace(view, name=name, prompt=prompt, keys={Button.OK: key}, secret=mine)

    match who.stage:
        case Stage.TO_ROLL:
            return _to_roll(viewer, who, view)
        case Stage.TO_CONFIRM if roll.is_sure and (asked := cup_changes.question(viewer, seat)):
            return _changed_pool(viewer, roll, view, asked)
        case Stage.TO_CONFIRM:
            more = Key("Options", acts.opens(viewer, options, seat))
            doubt = stage("doubt", "Peek to check the dice.", more, roll.checking)
            return replace(doubt, warning=roll.what_is_wrong())
        case Stage.TO_BID:
            disown = Key("Not my dice", acts.opens(viewer, cups.not_my_dice, seat))
            prompt = "Your dice are read. Peek, then OK to lock a bid."
            return stage("peek", prompt, disown, partial(bids.best_bids, viewer, seat))
        case Stage.LOCKED:
            reopen = partial(viewer.do, ReopenBid(seat))
            asks = acts.asks(viewer, who.name, "The bid is locked.", "Reopen the bid", reopen)
            mine, peeked = (
                partial(bids.locked_bid, viewer, seat),
                partial(viewer.do, PeekAtBid(seat)),
            )
            prompt = "The bid is locked. History notes each peek."
            locked = stage("locked", prompt, Key("Reopen", asks))
            return replace(locked, secret=Secret(seat, who.name, mine, on_peek=peeked))
    if seat == DIRECTOR and not (who.pool and who.pool.size):
        return stage("out", "Out this round.", Key("Add dice", partial(edit_pool, viewer, seat)))
    return stage("out", "Out this round.", Key("Join in", partial(viewer.do, SitOut(seat, False))))


def last_stop(viewer: SamsaraViewer, view: View) -> View:
    public = viewer.public
    if set(public.conflict) - {DIRECTOR}:
        return replace(
            view,
            name="ready",
            headline="All bids are locked",
            prompt="Reveal them when everyone is watching.",
            keys={Button.OK: Key("Reveal", partial(_reveal, viewer), final=True)},
        )
    if public.begun:
        key = Key("Void", acts.guarded(viewer, acts.does(viewer, VoidRound())), final=True)
    else:
        key = Key("End scene", acts.does(viewer, EndScene()))
    return replace(
        view, name="nobody", headline="No player is in this round", keys={Button.OK: key}
    )


def claim(viewer: SamsaraViewer, seat: int) -> None:
    """A seat's button says whose the screen is, and whose the cup, before or after it goes in."""
    if seat in stops(viewer):
        pick(viewer, seat)
        viewer.navigator.go_home()
        if viewer.public.at(seat).stage in (Stage.TO_ROLL, Stage.TO_CONFIRM):
            holder = cups.may_be_mistaken(viewer, seat)
            cups.take_waiting_dice(viewer)
            if holder is not None and not viewer.public.at(seat).seen:
                acts.opens(viewer, cups.not_my_dice, holder)()


def turn(viewer: SamsaraViewer) -> View:
    public, seat, ring = viewer.public, whose_turn(viewer), stops(viewer)
    chips = tuple(
        Chip(who.name, STATES[who.stage], who.seat == seat, who.stage is Stage.LOCKED, who.seat)
        for who in public.seats
        if who.stage in STATES
    )
    view = View("", round_title(public), chips=chips, seat=seat, on_claim=partial(claim, viewer))
    if seat is None:
        view = last_stop(viewer, view)
    else:
        view = _seat_turn(viewer, public.at(seat), view)
        view = replace(view, lamps={seat: Lamp.TURN}, camera=cups.dice_prompt(viewer))
        if view.choices:
            return view
        ok = replace(view.keys[Button.OK], held=partial(reveal_now, viewer))
        view = replace(view, keys={Button.OK: ok})
    at = ring.index(REVEAL if seat is None else seat)
    keys = {
        Button.LEFT: Key("", partial(pick, viewer, ring[at - 1])),
        Button.RIGHT: Key("Who", partial(pick, viewer, ring[(at + 1) % len(ring)])),
    }
    return replace(view, keys={**keys, **view.keys})
