"""Counting dice: a pile poured into the tray, or any dice counted by hand."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from kiosk.core.viewer import Session
from kiosk.rolls.corrections import ringed_photo
from kiosk.rolls.flow import read_tray
from kiosk.signals import Sighted
from kiosk.ui.view import Catch, Choice, Face, Page, View, polyhedra
from kiosk.ui.widgets import Numbers
from rules.polyhedra import SIDES, Pile, pile_of, spell_pile
from rules.refusal import require
from rules.unistat.actions.members import CountIn
from rules.unistat.table import MOST_IN_A_PILE, Table
from vision.kinds import ANY_KIND
from vision.reading import Problem

_MOST_DRAWN = 12


def drawn(pile: Pile) -> tuple[Face, ...]:
    """None, if there are too many to take in at a glance."""
    return polyhedra(pile) if len(pile) <= _MOST_DRAWN else ()


def counter(
    session: Session[Table],
    start: Pile,
    describe: Callable[[Pile], View],
    accept: Callable[[Pile], object],
    within: Pile = (),
) -> Page:
    """Asks how many there are of each kind."""
    most = Counter(within) or dict.fromkeys(SIDES, MOST_IN_A_PILE)

    def pile(counts: Mapping[int, int]) -> Pile:
        return pile_of(Counter(counts).elements())

    def view(sides: int, counts: Mapping[int, int]) -> View:
        held = f" You have {most[sides]}." * bool(within)
        return replace(describe(pile(counts)), headline=f"How many d{sides}?{held}")

    return Numbers(
        session.navigator,
        {sides: start.count(sides) for sides in most},
        lambda sides, _: range(most[sides] + 1),
        view,
        lambda counts: accept(pile(counts)),
    )


def _so_far(session: Session[Table], seat: int) -> Pile:
    who = session.table.member(seat)
    require(not who.counted, "That pile is counted.")
    return who.pile


def _add(session: Session[Table], seat: int, poured: Pile) -> None:
    session.announce(CountIn(seat, _so_far(session, seat) + poured))


def _makes(session: Session[Table], seat: int, poured: Pile) -> str:
    total, wanted = sum(_so_far(session, seat) + poured), session.table.starting_sum(seat)
    return f"Adding {spell_pile(poured)} makes {total} of {wanted}."


def _by_hand(session: Session[Table], seat: int, poured: Pile, closing: int = 0) -> None:
    def describe(dice: Pile) -> View:
        prompt = _makes(session, seat, dice)
        return View("count-dice", session.seats[seat], prompt=prompt, dice=drawn(dice))

    session.navigator.close(closing)
    session.navigator.open(counter(session, poured, describe, partial(_add, session, seat)))


def _catch(session: Session[Table], seat: int, closing: int) -> Catch | None:
    """During a conflict, a phone must not draw the tray away from it."""

    def take(seen: Sighted) -> None:
        session.notify("")
        session.navigator.close(closing)
        session.opens(_check_pour, seat, seen)()

    return None if session.table.conflict else Catch(take, kinds=ANY_KIND)


def _check_pour(session: Session[Table], seat: int, seen: Sighted) -> View:
    """Only a count can vouch for the kinds of dice, so each pour is confirmed."""
    reading = seen.sighting.reading
    poured = pile_of(die.kind.sides for die in reading.dice)
    problems = [each for each in reading.problems if each not in (Problem.COLOUR, Problem.VALUE)]

    excess = sum(_so_far(session, seat) + poured) - session.table.starting_sum(seat)
    warning = problems[0].advice if problems else ""

    def add() -> None:
        _add(session, seat, poured)
        session.navigator.close()

    return View(
        "check-pour",
        f"{session.table.member(seat).name}'s pile",
        prompt=_makes(session, seat, poured),
        warning=f"That is {excess} too many." if excess > 0 else warning,
        photo=ringed_photo(seen),
        choices=(
            *[Choice("Add these", add, verb="Confirm")] * (excess <= 0),
            Choice("Correct the count", partial(_by_hand, session, seat, poured, 1)),
            Choice("Look again", session.tray.look_again),
        ),
        catch=_catch(session, seat, 1),
    )


def pour(session: Session[Table], seat: int) -> View:
    pile, wanted = _so_far(session, seat), session.table.starting_sum(seat)
    choices = [*read_tray(session), Choice("Count by hand", partial(_by_hand, session, seat, ()))]
    prompt = f"Pour dice into the tray, until their highest faces sum to {wanted}."
    if pile:
        choices.append(Choice("Start again", session.does(CountIn(seat, ()))))
        prompt = f"So far: {spell_pile(pile)}. Empty the tray, and pour more."
    return View(
        "pour",
        f"{session.seats[seat]}'s pile",
        f"{sum(pile)} of {wanted}",
        prompt,
        session.tray.fault,
        meter=min(sum(pile) / wanted, 1),
        choices=tuple(choices),
        catch=_catch(session, seat, 0),
    )
