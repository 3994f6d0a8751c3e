"""What everyone sees of a conflict: the piles, the picks, the rolls and the swap."""

from dataclasses import replace

from kiosk.games.unistat.piles import MOST_DRAWN
from kiosk.signals import Lamp
from kiosk.ui.faces import polyhedra
from kiosk.ui.figures import Card, Passing, Person, Showdown
from kiosk.ui.view import Choice, View
from rules.dice import count_dice
from rules.polyhedra import spell_pile
from rules.unistat.actions.conflicts import verdicts
from rules.unistat.results import Handover, handovers, ranked, story_winner
from rules.unistat.table import Side, Table


def next_side(table: Table) -> Side | None:
    """The first that has still to pick or, after the reveal, to roll."""
    conflict = table.current()
    waiting = (s for s in conflict.sides if s.pick is None or (conflict.revealed and not s.roll))
    return next(waiting, None)


def _keeping(side: Side) -> tuple[str, ...]:
    return ("keeps 1s",) if side.for_about else ()


def _pile_card(table: Table, side: Side) -> Card:
    """The pile is public, unlike which of its dice are picked, or how many."""
    who = table.member(side.seat)
    hidden = len(who.pile) - MOST_DRAWN
    state = "picking" if side.pick is None else "has picked"
    pile = str(sum(who.pile)) + (f", {hidden} not shown" if hidden > 0 else "")
    remarks = (state, *_keeping(side), pile)
    return Card(side.seat, who.name, polyhedra(who.pile[:MOST_DRAWN]), remarks=remarks)


def _pick_card(table: Table, side: Side) -> Card:
    """Both picks turn over at the reveal, and then each roll as it is made."""
    name, pick = table.seats[side.seat], side.pick or ()
    remarks = (count_dice(len(pick)), *_keeping(side))
    if side.roll:
        return Card(side.seat, name, polyhedra(side.roll), str(ranked(side)[0]), remarks=remarks)
    just_revealed = not any(each.roll for each in table.current().sides)
    return Card(side.seat, name, polyhedra(pick), "?" if just_revealed else "", remarks=remarks)


def _handover_row(table: Table, handover: Handover) -> Choice:
    return Choice(
        f"{table.seats[handover.giver]} {'gives' if handover.given else 'gives none'}",
        dice=polyhedra(handover.given),
        detail=f"keeps {spell_pile(handover.kept)}" if handover.kept else "",
    )


def passing(table: Table, handover: Handover) -> Passing:
    giver, taker = (Person(seat, table.seats[seat]) for seat in (handover.giver, handover.taker))
    return Passing(giver, taker, polyhedra(handover.given))


def _result(table: Table, view: View) -> View:
    conflict = table.current()
    (story, side_stake), winner = verdicts(table), story_winner(conflict.sides)
    cards = tuple(
        replace(_pick_card(table, side), wins=side.seat == winner) for side in conflict.sides
    )
    view = replace(view, headline=story, figures=(Showdown(cards),), seat=winner)
    if winner is None:
        return replace(view, prompt="Both roll the same dice again.")
    return replace(
        view,
        prompt=f"{side_stake}: {conflict.side_stake}" if conflict.side_stake else f"{side_stake}.",
        rows=tuple(_handover_row(table, each) for each in handovers(table)),
    )


def as_it_stands(table: Table) -> View:
    """The public facts, without any choice."""
    conflict, side = table.current(), next_side(table)
    card = _pick_card if conflict.revealed else _pile_card
    cards = Showdown(tuple(card(table, each) for each in conflict.sides))
    title = ": ".join(filter(None, (f"Conflict {table.conflicts}", conflict.story)))
    view = View("", title, "Both have picked", figures=(cards,), topic=side and side.seat)
    if side is None:
        return _result(table, view) if conflict.revealed else view
    doing = f"rolls {spell_pile(side.pick or ())}" if conflict.revealed else "picks in secret"
    headline = f"{table.seats[side.seat]} {doing}"
    return replace(view, headline=headline, seat=side.seat, lamps={side.seat: Lamp.TURN})
