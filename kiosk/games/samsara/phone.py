"""What one seat's phone shows now: the kiosk's own pages, with that seat's moves alone."""

from dataclasses import replace
from functools import partial

from kiosk.core import acts
from kiosk.games.samsara import aims, bids, cup_changes, karma_rolls, pushes, scenes, turns
from kiosk.games.samsara.hands import HandRoll
from kiosk.games.samsara.reveal import narrators, other_narrators_choices, who_narrates
from kiosk.games.samsara.round_end import end_round
from kiosk.games.samsara.turn_order import round_title, whose_turn
from kiosk.games.samsara.viewer import SamsaraViewer
from kiosk.rolls.wanted import pool_in_words
from kiosk.ui.faces import faces
from kiosk.ui.view import Choice, Pick, View
from rules.campaign import DIRECTOR
from rules.samsara.actions.bidding import SitOut
from rules.samsara.actions.pushing import LetStand
from rules.samsara.table import Exchange
from rules.samsara.view import PublicView, SeatView, Stage


def _unrolled(viewer: SamsaraViewer, who: SeatView) -> View:
    public, seat = viewer.public, who.seat
    view = View("phone-wait", round_title(public), dice=faces(who.pool) if who.pool else ())
    if who.stage is Stage.OUT:
        join = Choice("Join in", partial(viewer.do, SitOut(seat, out=False)))
        may_join = not public.bids and (seat != DIRECTOR or bool(view.dice))
        return replace(view, headline="You are out this round", choices=(join,) if may_join else ())
    if who.stage is not Stage.TO_ROLL:
        return replace(view, headline="You are out of this scene")
    roll = HandRoll(viewer, seat)
    pool = pool_in_words(who.pool, viewer.kiosk.colours) if who.pool else "your dice"
    prompt = (
        ""
        if roll.may_give
        else "Slide your cup under the hood when it is free, or bid at the table."
    )
    view = roll.ask(replace(view, headline=f"Roll {pool}", prompt=prompt))
    sit_out = Choice("Sit out this round", partial(turns.sit_out, viewer, seat))
    aim = Choice(
        "My aim…", acts.opens(viewer, aims.own_aim, seat), detail=viewer.private(seat).aim.wanted
    )
    has_aim = public.advice and seat != DIRECTOR
    return replace(view, choices=(*view.choices, sit_out, *([aim] if has_aim else [])))


def _checking(viewer: SamsaraViewer, roll: HandRoll) -> View:
    view = roll.checking()
    if roll.is_sure and (asked := cup_changes.question(viewer, roll.seat)):
        view = replace(view, headline=asked)
    return replace(
        view,
        title=round_title(viewer.public),
        warning=roll.what_is_wrong(),
        camera=roll.ask(view).camera,
    )


def _bidding(viewer: SamsaraViewer, who: SeatView) -> View:
    seat, roll = who.seat, HandRoll(viewer, who.seat)
    if who.stage is Stage.TO_CONFIRM:
        return _checking(viewer, roll)
    if who.stage is not Stage.TO_BID:
        return bids.locked_bid(viewer, seat)
    view = bids.best_bids(viewer, seat)
    pairs = (Pick(choice.dice, choice) for choice in bids.every_pair(viewer, seat).choices)
    return replace(
        view,
        prompt="Tap a bid to lock it, or tap any two dice.",
        picks=tuple(pairs),
    )


def _spare(viewer: SamsaraViewer, seat: int, headline: str) -> View:
    if seat in viewer.public.at_table:
        return View("phone-wait", "You bid at the table", headline)
    spare = viewer.private(seat).spare
    title = "Your spare dice" if spare else "You have no spare dice"
    return View("phone-wait", title, headline, dice=faces(spare))


def _is_target(exchange: Exchange, seat: int) -> bool:
    return exchange.seat == DIRECTOR and exchange.target == seat


def _must_answer(public: PublicView, exchange: Exchange) -> list[int]:
    """The one at whom the die is aimed, or else anyone who can counter it."""
    aimed = [seat for seat in public.may_counter if _is_target(exchange, seat)]
    return aimed or list(public.may_counter) or [DIRECTOR]


def awaits(viewer: SamsaraViewer, seat: int) -> bool:
    public = viewer.public
    if public.exchange:
        return seat in _must_answer(public, public.exchange)
    if public.bids:
        return seat == DIRECTOR
    if not public.in_scene:
        return False
    if seat == DIRECTOR and whose_turn(viewer) is None:
        return True
    return seat in public.conflict and public.at(seat).stage is not Stage.LOCKED


def _answering(viewer: SamsaraViewer, seat: int, exchange: Exchange) -> View:
    public, awaited = viewer.public, _must_answer(viewer.public, exchange)
    names = [public.at(each).name for each in awaited]
    waiting = f"Waiting for {' or '.join(names) if len(names) < 3 else 'a counter'}"
    view, must = _spare(viewer, seat, waiting), seat in awaited
    if seat in public.may_push:
        view = pushes.counter(viewer, seat, exchange)
        can_counter = len(view.choices) > 1
        headline = view.title if can_counter else f"You cannot beat the {exchange.die.value}"
        view = replace(view, title="You may step in" if can_counter else waiting, headline=headline)
    if must:
        view = replace(view, title="Your move", seat=seat)
    if _is_target(exchange, seat):
        notes = viewer.adviser.on_spares(public, seat, viewer.private(seat))
        take = Choice("Take the die", partial(pushes.make_move, viewer, LetStand()), final=True)
        counters, passes = view.choices[:-1], view.choices[-1:]
        to_allies = [
            replace(each, label="Pass to an ally", note="", starred=False) for each in passes
        ]
        choices = (*counters, notes.on(take, None), *(to_allies if public.may_counter[1:] else ()))
        return replace(view, choices=choices)
    if seat == DIRECTOR:
        told = (each for each in pushes.answers(viewer, exchange).choices if each.seat is None)
        if must and seat not in public.may_push:
            view = replace(view, headline=f"The {exchange.die.value} waits for an answer")
        return replace(view, choices=(*view.choices[:-1], *told))  # no answer is their pass
    return view


def _pushing(viewer: SamsaraViewer, seat: int) -> View:
    public = viewer.public
    if not narrators(public) and seat in (DIRECTOR, *public.may_narrate):
        return replace(who_narrates(viewer), figures=())  # the bids are just below
    if seat in public.at_table and seat != DIRECTOR:
        return pushes.at_the_table(viewer, seat)
    if public.exchange:
        return _answering(viewer, seat, public.exchange)
    if seat != DIRECTOR and seat in public.may_push:
        return replace(pushes.push(viewer, seat, None), title="You may push a spare die")
    if seat != DIRECTOR:
        return _spare(viewer, seat, "Waiting for the Director")
    push = Choice("Push a die", acts.opens(viewer, pushes.targets))
    moves = [push] if seat in public.may_push else []
    end = Choice("End the round", partial(end_round, viewer), final=True)
    view = _spare(viewer, seat, "Push, or end the round" if moves else "End the round when ready")
    choices = (*moves, *pushes.table_damage_choices(viewer), *other_narrators_choices(viewer), end)
    return replace(view, warning=pushes.damage_so_far(public), choices=choices, seat=seat)


def phone(viewer: SamsaraViewer, seat: int) -> View:
    if call := viewer.karma_call:
        return karma_rolls.asking(viewer, call)
    public, who = viewer.public, viewer.public.at(seat)
    if not public.in_scene:
        if seat == DIRECTOR:
            return replace(scenes.between_scenes(viewer), chips=())
        pool, prompt = faces(who.pool) if who.pool else (), "The Director begins the next one."
        view = View("phone-wait", public.name, "Between scenes", prompt, dice=pool)
        if not public.advice:
            return view
        prompt = f"{prompt} {aims.WHICH_STORY}"
        return replace(view, prompt=prompt, choices=aims.story_choices(viewer, seat))
    if public.bids and (seat in public.conflict or seat == DIRECTOR):
        return _pushing(viewer, seat)
    view = _bidding(viewer, who) if who.seen and seat in public.conflict else _unrolled(viewer, who)
    if seat == DIRECTOR and whose_turn(viewer) is None:
        return replace(view, keys=turns.last_stop(viewer, view).keys)
    if seat == DIRECTOR:
        return replace(view, choices=(*view.choices, turns.reveal_choice(viewer)))
    return view
