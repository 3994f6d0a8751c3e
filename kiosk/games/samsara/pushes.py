"""Pushes, counters and damage, at the kiosk or told from the table."""

from dataclasses import replace
from functools import partial

from kiosk.core import acts
from kiosk.games.samsara.reveal import (
    narrators,
    narrators_lamps,
    other_narrators_choices,
    the_bids,
    who_narrates,
)
from kiosk.games.samsara.round_end import damage_of, end_round
from kiosk.games.samsara.turn_order import round_title
from kiosk.games.samsara.viewer import SamsaraViewer
from kiosk.signals import Button, Lamp
from kiosk.ui.faces import faces
from kiosk.ui.figures import Passing, Person
from kiosk.ui.view import Act, Choice, Key, Layout, View
from kiosk.ui.widgets import listing
from rules.action import Action
from rules.campaign import DIRECTOR
from rules.dice import Role
from rules.refusal import require
from rules.samsara.actions.at_the_table import AnswerAtTheTable, Succumb, may_be_forced
from rules.samsara.actions.pushing import Counter, LetStand, Pass, Push, TakeDamage
from rules.samsara.table import Exchange, Table, Wound
from rules.samsara.view import PublicView


def _claim(viewer: SamsaraViewer, seat: int) -> None:
    """A seat's button takes the next push or counter, as choosing it on the screen does."""
    public = viewer.public
    if seat not in public.conflict:
        return
    if seat in public.at_table:
        viewer.navigator.go_home()
        acts.opens(viewer, at_the_table, seat)()
        return
    move = "counter" if public.exchange else "push"
    require(seat in public.may_push, f"{public.at(seat).name} cannot {move} now.")
    viewer.navigator.go_home()
    acts.opens(viewer, pushes)()
    _moves(viewer, seat)()


def reveal(viewer: SamsaraViewer) -> View:
    if not narrators(viewer.public):
        return who_narrates(viewer)
    keys = {Button.OK: Key("Pushes", acts.opens(viewer, pushes))}
    view = replace(the_bids(viewer.public), keys=keys, on_claim=partial(_claim, viewer))
    if viewer.public.exchange:
        return replace(view, warning="A push is waiting for its answer: OK shows it.")
    end = Key("Next round", partial(end_round, viewer, False), final=True)
    if viewer.public.at_table and table_damage_choices(viewer):
        keys[Button.OK] = replace(keys[Button.OK], held=acts.opens(viewer, table_damage))
        view = replace(view, prompt=f"{view.prompt} Hold OK to note damage.")
    return replace(view, keys={**keys, Button.RIGHT: end})


def _hand_over(viewer: SamsaraViewer, wound: Wound) -> str:
    colour = viewer.kiosk.colours[Role.TROUBLE]
    die = f"the {colour} {wound.value}" if wound.value else f"the pushed {colour} die"
    return f"Director: hand {die} to {viewer.public.at(wound.seat).name}."


def make_move(viewer: SamsaraViewer, action: Action[Table]) -> None:
    wounds = len(viewer.public.wounds)
    told = viewer.do(action).told
    if (exchange := viewer.public.exchange) and not viewer.public.may_counter:
        outcome = if_unanswered(viewer.public, exchange)
        told = viewer.do(action := LetStand()).told
        viewer.shared.unanswered = f"No answer to the {exchange.die.value}: {outcome}"
    viewer.navigator.go_home()
    kiosk = viewer.shared.kiosk_viewer
    # With no spare dice at the kiosk there is no list to come back to.
    public = viewer.public
    if kiosk.navigator.at_home and (public.exchange or public.may_push or not public.at_table):
        acts.opens(kiosk, pushes)()
    if len(public.wounds) > wounds:  # it is the Director who must act, whoever made the move
        for screen in (None, DIRECTOR):
            viewer.campaign.notices[screen].show(_hand_over(viewer, public.wounds[-1]))
        if viewer.is_players_phone:
            viewer.notify(f"{told[0]} The Director has been told.")
    elif isinstance(action, LetStand):
        for each in (viewer, kiosk):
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
    act = _moves(viewer, seat)
    choice = Choice(f"{who.name} {verb}", act, detail=f"{who.spare_count} spare", seat=seat)
    if viewer.public.exchange or seat != DIRECTOR:
        return replace(choice, peek=act)
    target = next(iter(viewer.adviser.on_targets(viewer.public).starred), None)
    if target is None:
        return choice
    note = f"Peek to push at {viewer.seats[target]}, or OK to choose."
    return replace(choice, peek=_aiming(viewer, target), note=note)


def _aiming(viewer: SamsaraViewer, target: int | None) -> Act:
    return acts.opens_secretly(viewer, DIRECTOR, push, DIRECTOR, target)


def pushes(viewer: SamsaraViewer) -> View:
    public = viewer.public
    require(public.bids, "The round is over.")
    if public.exchange:
        return answers(viewer, public.exchange)
    at_once = partial(end_round, viewer, with_summary=False)
    choices = [Choice(viewer.shared.unanswered)] if viewer.shared.unanswered else []
    choices.append(Choice("End the round", partial(end_round, viewer), verb="End", held=at_once))
    # The ending is not preselected, so that one OK too many never skips the pushes.
    first = len(choices)
    choices += table_damage_choices(viewer)
    first = len(choices) if DIRECTOR in public.may_push else first
    choices += [_mover(viewer, seat, "pushes") for seat in sorted(public.may_push)]
    choices += other_narrators_choices(viewer)
    return View(
        "pushes",
        round_title(public),
        "Any pushes?",
        "Anyone with a spare die may push"
        + (": press your button." if viewer.has_seat_buttons else "."),
        choices=tuple(choices),
        preselected=min(len(choices) - 1, first),
        on_claim=partial(_claim, viewer),
    )


def table_damage_choices(viewer: SamsaraViewer) -> list[Choice]:
    if not viewer.public.at(DIRECTOR).spare_count:
        return []
    return [Choice("Pushed on the table: who took damage?", acts.opens(viewer, table_damage))]


def _took_one(viewer: SamsaraViewer, seat: int) -> Choice:
    act: Act = partial(make_move, viewer, TakeDamage(seat))
    name, taken = viewer.seats[seat], len(damage_of(viewer.public, seat))
    if taken and viewer.is_players_phone:  # a second tap may be meant as the first
        prompt = f"The Director knows of {taken} damage already."
        act = acts.asks(viewer, "Another one?", prompt, "Yes, one more", act)
        return Choice("I took another…", act, seat=seat)
    return Choice(
        f"{name} took one",
        act,
        detail=f"{taken} so far" if taken else "damage",
        seat=seat,
        held=partial(viewer.do, TakeDamage(seat)),
        held_note="Hold OK if more damage follows.",
    )


def damage_so_far(public: PublicView) -> str:
    taken = ((who.name, len(damage_of(public, who.seat))) for who in public.players)
    told = ", ".join(f"{name} {count}" for name, count in taken if count)
    return told and f"Damage this round: {told}."


def passing(viewer: SamsaraViewer, seat: int) -> Choice:
    return Choice("Pass", partial(make_move, viewer, Pass(seat)), verb="Pass")


def table_damage(viewer: SamsaraViewer) -> View:
    _require_open_floor(viewer)

    def claim(seat: int) -> None:
        if seat != DIRECTOR:
            make_move(viewer, TakeDamage(seat))

    choices = (_took_one(viewer, seat) for seat in _players_in(viewer))
    return replace(listing("table-damage", "Who took damage?", choices), on_claim=claim)


def at_the_table(viewer: SamsaraViewer, seat: int) -> View:
    """What a seat that kept its dice to itself may have to tell the kiosk."""
    public = viewer.public
    require(seat in public.at_table, "The round is over.")
    if seat == DIRECTOR and not public.exchange:
        return table_damage(viewer)
    choices = []
    if seat in public.may_counter:
        choices += [_answered_at_the_table(viewer), passing(viewer, seat)]
    elif not public.exchange and public.at(DIRECTOR).spare_count:
        choices.append(_took_one(viewer, seat))
    if may_be_forced(public.at(seat).pool) and seat != DIRECTOR:
        forced = any(bid.forced for bid in public.bids if bid.seat == seat)
        label = "The bid was not forced" if forced else "Succumbs: the bid was forced"
        choices.append(Choice(label, acts.does(viewer, Succumb(seat, not forced))))
    prompt = "Push with your own dice. The kiosk needs to hear only of damage and succumbing."
    if not (choices or public.exchange):
        prompt = "Push with your own dice. The Director has no spare die to wound you with."
    view = listing("at-the-table", viewer.seats[seat], choices, prompt)
    return replace(view, headline="You bid at the table", warning=damage_so_far(public), seat=seat)


def _answered_at_the_table(viewer: SamsaraViewer) -> Choice:
    return Choice("Countered at the table", partial(make_move, viewer, AnswerAtTheTable()))


def targets(viewer: SamsaraViewer) -> View:
    _require_open_floor(viewer)

    def claim(seat: int) -> None:
        if seat in _players_in(viewer):
            _aiming(viewer, seat)()

    notes, choices = viewer.adviser.on_targets(viewer.public), []
    for seat in (*_players_in(viewer), None):
        label = "At nobody: a detail" if seat is None else f"At {viewer.public.at(seat).name}"
        aim = _aiming(viewer, seat)
        choice = Choice(label, aim, seat=seat, peek=aim)
        choices.append(notes.on(choice, seat))
    view = listing("targets", "The Director pushes", choices)
    advised = next((index for index, choice in enumerate(choices) if choice.starred), 0)
    return replace(
        view, preselected=advised, seat=DIRECTOR, lamps={DIRECTOR: Lamp.TURN}, on_claim=claim
    )


def push(viewer: SamsaraViewer, seat: int, target: int | None) -> View:
    _require_open_floor(viewer)
    mine, choices = viewer.private(seat), []
    notes = viewer.adviser.on_spares(viewer.public, seat, mine, target)
    for die in mine.spare:
        act = partial(make_move, viewer, Push(seat, die, target))
        choice = Choice("", act, faces((die,)), verb="Push", final=True)
        choices.append(notes.on(choice, die.value))
    aimed = "" if target is None else f" at {viewer.public.at(target).name}"
    return View(
        "push",
        "Your spare dice",
        f"Push which die{aimed}?",
        notes.prompt,
        choices=tuple(choices),
        layout=Layout.TILES,
    )


def _passing(public: PublicView, exchange: Exchange) -> Passing:
    """A die goes towards whoever it would hurt, or else towards the other side."""
    taker = Person(None, "The others" if public.between_players else "The players")
    if exchange.seat == DIRECTOR and exchange.target is not None:
        taker = Person(exchange.target, public.at(exchange.target).name)
    elif exchange.seat != DIRECTOR and not public.between_players:
        taker = Person(DIRECTOR, public.at(DIRECTOR).name)
    giver = Person(exchange.seat, public.at(exchange.seat).name)
    return Passing(giver, taker, faces((exchange.die,)))


def if_unanswered(public: PublicView, exchange: Exchange) -> str:
    if exchange.seat == DIRECTOR and exchange.target is not None:
        return f"{public.at(exchange.target).name} takes it"
    return "it is cancelled" if exchange.answers % 2 else "it stands"


def the_exchange(public: PublicView, exchange: Exchange) -> View:
    """The facts, without any choice."""
    able = [public.at(seat).name for seat in public.may_counter]
    who = "Any player" if len(able) > 2 else " or ".join(able) or "Nobody"
    verb = "counters with" if exchange.answers else "pushes"
    return View(
        "answers",
        round_title(public),
        f"{public.at(exchange.seat).name} {verb} {exchange.die.value}",
        f"{who} may counter, with a higher die." if able else "Nobody can counter it.",
        figures=(_passing(public, exchange),),
        seat=exchange.seat,
        lamps=narrators_lamps(public) | dict.fromkeys(public.may_counter, Lamp.TURN),
    )


def answers(viewer: SamsaraViewer, exchange: Exchange) -> View:
    public, stands = viewer.public, partial(make_move, viewer, LetStand())
    choices = [Choice(f"No answer: {if_unanswered(public, exchange)}", stands)]
    if len(public.may_push) == 1:  # so that the one who could counter need only peek
        choices[0] = replace(choices[0], peek=_moves(viewer, public.may_push[0]))
    choices += [
        _mover(viewer, seat, "counters")
        for seat in sorted(public.may_push, key=lambda seat: seat != exchange.target)
    ]
    if set(public.may_counter) & set(public.at_table):
        choices.append(_answered_at_the_table(viewer))
    view, claim = the_exchange(public, exchange), partial(_claim, viewer)
    return replace(view, choices=tuple(choices), topic=exchange, on_claim=claim)


def counter(viewer: SamsaraViewer, seat: int, exchange: Exchange) -> View:
    is_open = viewer.public.exchange == exchange and seat in viewer.public.may_counter
    require(is_open, "That push has been answered.")
    spare, pushed = viewer.private(seat).spare, exchange.die.value
    able = [die for die in reversed(spare) if die.value > pushed]
    notes, choices = viewer.adviser.on_spares(viewer.public, seat, viewer.private(seat)), []
    for die in dict.fromkeys(able):
        act = partial(make_move, viewer, Counter(seat, die))
        choice = Choice("", act, faces((die,)), verb="Counter", final=True)
        choices.append(notes.on(choice, die.value))
    prompt = (
        notes.prompt if able else f"None of your spare dice beats {pushed}. {notes.prompt}".strip()
    )
    choices.append(notes.on(passing(viewer, seat), None))
    return View(
        "counter",
        f"Counter the {pushed}?",
        prompt=prompt,
        dice=faces(spare),
        choices=tuple(choices),
        layout=Layout.TILES,
    )
