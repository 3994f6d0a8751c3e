"""Whose cup is under the hood: by its mark, a seat's button, its pool, and last by the turn."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from kiosk.core import acts
from kiosk.games.samsara.hands import HandRoll
from kiosk.games.samsara.turn_order import pick, round_title, whose_turn
from kiosk.games.samsara.viewer import SamsaraViewer
from kiosk.rolls.wanted import dice_of, pool_in_words
from kiosk.signals import Sighted
from kiosk.ui.faces import faces
from kiosk.ui.view import Choice, DicePrompt, View
from rules.campaign import DIRECTOR
from rules.dice import Pool, highest_first
from rules.refusal import require
from rules.samsara.actions.bidding import PassRoll
from rules.samsara.pool_changes import change_between
from rules.samsara.view import Stage
from vision.reading import Reading, remains_of

_ANY_HAND = "hand"  # the tray serves every seat's call at once


class Owners(NamedTuple):
    """Whose a cup may be, likeliest first. Unless it is certain, the table is asked."""

    seats: Sequence[int]
    certain: bool


def _pool(seen: Sighted) -> Pool:
    return Pool.of(dice_of(seen.sighting.reading))


def _waiting(viewer: SamsaraViewer) -> list[int]:
    """The seats for which dice may still be read."""
    public, stages = viewer.public, (Stage.TO_ROLL, Stage.TO_CONFIRM)
    return [
        seat
        for seat in public.conflict
        if public.at(seat).stage in stages or seat == viewer.shared.second_look
    ]


def _fits(viewer: SamsaraViewer, seat: int, pool: Pool) -> bool:
    """Only the Director rolls nothing but trouble, whatever the count."""
    return pool.size == pool.trouble if seat == DIRECTOR else pool == viewer.public.at(seat).pool


def _likeliest_changed(viewer: SamsaraViewer, pool: Pool) -> list[int]:
    """The waiting seats whose pools are the likeliest to have become this one."""
    held = {seat: own for seat in _waiting(viewer) if (own := viewer.public.at(seat).pool)}
    changes = {seat: change_between(own, pool) for seat, own in held.items() if seat != DIRECTOR}
    rarities = {seat: change.rarity for seat, change in changes.items() if change}
    return [seat for seat, rarity in rarities.items() if rarity == min(rarities.values())]


def _first_read_for(viewer: SamsaraViewer, reading: Reading) -> int | None:
    """It is the same cup if its dice lie as before. Failing that, their values may tell."""
    seen_for, dice = viewer.shared.seen, highest_first(dice_of(reading))
    for seat, seen in seen_for.items():
        if viewer.table.hand_of(seat) and remains_of(seen.sighting.reading, reading):
            return seat
    fits_another = any(_fits(viewer, seat, Pool.of(dice)) for seat in _waiting(viewer))
    for seat in viewer.seats_holding(dice):
        # Equal pools can roll alike, but a restart forgets how a hand's dice lay.
        if not (fits_another and seat in seen_for):
            return seat
    return None


def _lies_as_last_round(viewer: SamsaraViewer, reading: Reading) -> bool:
    earlier = viewer.shared.seen_before.values()
    return any(remains_of(each.sighting.reading, reading) for each in earlier)


def owners(viewer: SamsaraViewer, seen: Sighted) -> Owners:
    """With no seats, the dice wait in the tray until it is someone's turn."""
    public, shared, waiting, pool = viewer.public, viewer.shared, _waiting(viewer), _pool(seen)
    fitting = [seat for seat in waiting if _fits(viewer, seat, pool)]

    def may_own(seat: int) -> bool:
        return seat in fitting or not fitting or public.at(seat).pool is None

    if seen.cup in public.conflict and seen.cup not in waiting:
        return Owners(fitting or waiting, certain=False)
    chosen = shared.picked if shared.second_look is None else shared.second_look
    turn, is_named = whose_turn(viewer), seen.cup in waiting or chosen not in (None, DIRECTOR)
    if not (fitting or is_named) and seen.sighting.reading.sure:
        fitting = _likeliest_changed(viewer, pool)
    if chosen == DIRECTOR and not may_own(DIRECTOR):
        chosen = None  # they had the screen for their options, since these cannot be their dice
    if named := [seat for seat in waiting if seat in (seen.cup, chosen)]:
        seats = named if any(map(may_own, named)) else [*fitting, *named]
        seats.sort(key=lambda seat: (not may_own(seat), seat != seen.cup))
        return Owners(seats, certain=len(seats) == 1)
    if turn is not None and turn in waiting and may_own(turn):
        return Owners([turn], certain=True)
    if turn is not None and public.at(turn).stage is Stage.TO_BID and _fits(viewer, turn, pool):
        is_on_a_phone = turn in viewer.kiosk.linked_seats()
        if not is_on_a_phone:  # they may only have shaken their own cup again
            return Owners([], certain=False)
    return Owners(fitting, certain=len(fitting) == 1 and seen.sighting.reading.sure)


def _read_for(viewer: SamsaraViewer, seat: int, seen: Sighted) -> None:
    HandRoll(viewer, seat).take(seen)
    viewer.navigator.go_home()
    if _lies_as_last_round(viewer, seen.sighting.reading):
        viewer.notify(f"{viewer.seats[seat]}'s dice lie as they did last round.")
    is_on_a_phone = seat in viewer.kiosk.linked_seats()
    if not (is_on_a_phone and viewer.public.at(seat).stage is Stage.TO_BID):
        pick(viewer, seat)


def _read_out_of_turn(viewer: SamsaraViewer, seat: int, turn: int, seen: Sighted) -> None:
    """Says so, since its colours alone have told whose cup it is."""
    other, told = viewer.public.at(turn), f"These are {viewer.seats[seat]}'s dice."
    mismatch = HandRoll(viewer, turn).wanted.mismatch(faces(_pool(seen)))
    _read_for(viewer, seat, seen)
    if other.stage is Stage.TO_BID and turn not in viewer.kiosk.linked_seats():
        pick(viewer, turn)
        viewer.notify(f"{told} {other.name} is still bidding.")
    elif other.pool and other.pool.size == _pool(seen).size and seat != DIRECTOR:
        viewer.notify(f"{told} For {other.name}: {mismatch}")


def take(viewer: SamsaraViewer, seen: Sighted) -> None:
    first = _first_read_for(viewer, seen.sighting.reading)
    if first is not None and first not in _waiting(viewer):
        if viewer.public.at(first).stage is Stage.TO_BID:
            pick(viewer, first)
        viewer.notify(f"These dice were already read for {viewer.seats[first]}.")
        return
    seats, certain = owners(viewer, seen) if first is None else Owners([first], certain=True)
    turn = whose_turn(viewer)
    if not seats:
        viewer.kiosk.tray.pending = seen
    elif not certain:
        viewer.navigator.go_home()
        acts.opens(viewer, _whose_dice, seen, seats)()
    elif turn is None or seats[0] in (turn, seen.cup, first):
        _read_for(viewer, seats[0], seen)
    else:
        _read_out_of_turn(viewer, seats[0], turn, seen)


def dice_prompt(viewer: SamsaraViewer) -> DicePrompt:
    """Dice that were in the tray already count only if nothing about them is in doubt."""

    def early(reading: Reading) -> bool:
        seen, shared = viewer.kiosk.tray.pending, viewer.shared
        if not seen or seen is shared.held_back or shared.picked is not None:
            return False
        if _first_read_for(viewer, reading) is not None or _lies_as_last_round(viewer, reading):
            return False
        seats, certain = owners(viewer, seen)
        return certain and viewer.public.at(seats[0]).pool == _pool(seen)

    turn = whose_turn(viewer)
    pool = None if turn is None else viewer.public.at(turn).pool
    return DicePrompt(
        partial(take, viewer), _ANY_HAND, tuple(pool.roles) if pool else (), early=early
    )


def take_waiting_dice(viewer: SamsaraViewer) -> None:
    seen, viewer.kiosk.tray.pending = viewer.kiosk.tray.pending, None
    if seen:
        take(viewer, seen)


def _seat_choice(viewer: SamsaraViewer, seat: int, act: partial[None]) -> Choice:
    who = viewer.public.at(seat)
    return Choice(who.name, act, faces(who.pool or Pool()), seat=seat, verb="Theirs")


def as_a_hand(viewer: SamsaraViewer, seen: Sighted) -> list[Choice]:
    """For a cup that came while another roll was asked for: the seats whose hand it may be."""
    seats = [s for s in _waiting(viewer) if s == seen.cup or _fits(viewer, s, _pool(seen))]

    def read(seat: int) -> None:
        _read_for(viewer, seat, seen)
        viewer.notify(f"They are read for {viewer.seats[seat]}, in secret. Take them out.")

    return [
        Choice(f"{viewer.seats[seat]}'s hand", partial(read, seat), verb="Theirs", seat=seat)
        for seat in sorted(seats, key=lambda seat: seat != seen.cup)
    ]


def _whose_dice(viewer: SamsaraViewer, seen: Sighted, likeliest: Sequence[int]) -> View:
    """It shows how many dice there are of each colour, and no value."""
    waiting = _waiting(viewer)
    seats = [seat for seat in dict.fromkeys((*likeliest, *waiting)) if seat in waiting]
    require(seats and not viewer.public.bids, "Nobody is waiting to roll.")

    def claim(seat: int) -> None:
        require(seat in seats, "That seat is not waiting to roll.")
        _read_for(viewer, seat, seen)

    prompt = f"The cup holds {pool_in_words(_pool(seen), viewer.kiosk.colours)}"
    if seen.cup is not None and seen.cup in viewer.seats:
        prompt += f", and bears {viewer.seats[seen.cup]}'s mark"
    choices = [_seat_choice(viewer, seat, partial(claim, seat)) for seat in seats]
    nobodys = Choice("Nobody's: take them out", viewer.navigator.close)
    is_rolled_again = seen.cup in viewer.public.conflict and seen.cup not in waiting
    return View(
        "whose-dice",
        round_title(viewer.public),
        "Whose dice are these?",
        f"{prompt}.",
        choices=(nobodys, *choices) if is_rolled_again else (*choices, nobodys),
        camera=DicePrompt(partial(take, viewer), _ANY_HAND),
        on_claim=claim,
    )


def _may_be_given(viewer: SamsaraViewer, seat: int) -> list[int]:
    """Dice that are someone's pool go only to another seat with that pool, or with none yet."""
    public, pool = viewer.public, viewer.public.at(seat).seen or Pool()
    others = [s for s in public.conflict if s != seat and public.at(s).stage is not Stage.LOCKED]
    if not any(_fits(viewer, each, pool) for each in (seat, *others)):
        return others
    return [each for each in others if _fits(viewer, each, pool) or not public.at(each).pool]


def may_be_mistaken(viewer: SamsaraViewer, claimant: int) -> int | None:
    """The seat for which the cup under the hood was read, if it could be this one's instead."""
    if not viewer.kiosk.tray.occupied or viewer.kiosk.tray.pending or not viewer.shared.seen:
        return None
    holder, seen = list(viewer.shared.seen.items())[-1]
    is_open = viewer.public.at(holder).stage in (Stage.TO_CONFIRM, Stage.TO_BID)
    is_marked = seen.cup == holder or seen.source == "photo"
    return (
        holder if is_open and not is_marked and claimant in _may_be_given(viewer, holder) else None
    )


def not_my_dice(viewer: SamsaraViewer, seat: int) -> View:
    public, shared = viewer.public, viewer.shared
    require(public.at(seat).stage in (Stage.TO_CONFIRM, Stage.TO_BID), "Those dice are settled.")
    others = _may_be_given(viewer, seat)

    def give(owner: int) -> None:
        viewer.announce(PassRoll(seat, owner))
        swapped = {seat: owner, owner: seat}
        shared.seen = {swapped.get(each, each): seen for each, seen in shared.seen.items()}
        pick(viewer, owner)
        viewer.navigator.go_home()

    def keep() -> None:
        pick(viewer, seat)
        viewer.navigator.go_home()

    def offer(owner: int) -> Choice:
        detail = "swap hands" if public.at(owner).seen else ""
        return replace(_seat_choice(viewer, owner, partial(give, owner)), detail=detail, final=True)

    def claim(claimant: int) -> None:
        """Whoever already has a hand is only asking for the screen."""
        if claimant in others and not public.at(claimant).seen:
            give(claimant)
        elif claimant in public.conflict:
            pick(viewer, claimant)
            viewer.navigator.go_home()

    return View(
        "not-my-dice",
        round_title(public),
        "Whose dice are they?",
        "They go to their owner unseen." if others else "No other waiting seat has this pool.",
        choices=(Choice(f"They are {viewer.seats[seat]}'s after all", keep), *map(offer, others)),
        camera=replace(dice_prompt(viewer), early=None),
        on_claim=claim,
    )
