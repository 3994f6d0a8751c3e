"""Taking a seat's roll, from the camera or by hand, and checking a doubtful one."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from kiosk.core.tray import dice_of
from kiosk.games.samsara.session import SamsaraSession
from kiosk.rolls.corrections import doubtful_values, learn_from_correction, ringed_photo
from kiosk.rolls.hand_editor import HandEditor
from kiosk.signals import Sighted
from kiosk.ui.view import Choice, Face, View, faces
from rules.campaign import DIRECTOR
from rules.dice import Dice, Die, Pool, Role, count_dice, highest_first
from rules.polyhedra import Source
from rules.refusal import require
from rules.samsara.actions.bidding import Confirm, Roll
from rules.samsara.view import SeatView, Stage
from vision.reading import Reading, SeenDie, remains_of


def require_unclaimed(session: SamsaraSession, reading: Reading, seat: int | None = None) -> None:
    """Reading someone else's secret dice would give them away."""
    for other in session.public.seats:
        counted = session.memory.seen.get(other.seat)
        if counted and other.seat != seat and other.stage in (Stage.TO_BID, Stage.LOCKED):
            theirs = remains_of(counted.sighting.reading, reading)
            require(not theirs, f"These dice were already read for {other.name}.")
    require(not remains_of(session.memory.secret_omen, reading), "Take the last dice out first.")


def take_roll(session: SamsaraSession, seat: int, roll: Sighted) -> None:
    reading = roll.sighting.reading
    require_unclaimed(session, reading, seat)
    session.do(
        Roll(seat, dice_of(reading), "camera", reading.sure, session.devices.chance.random())
    )
    session.memory.seen[seat], session.memory.second_look = roll, None
    if seat in session.host.phones.linked and session.public.at(seat).stage is Stage.TO_BID:
        session.memory.picked = None


def look_again(session: SamsaraSession, seat: int) -> None:
    session.memory.second_look = seat
    session.tray.look_again()
    session.navigator.go_home()
    session.notify(session.tray.fault or ("" if session.tray.occupied else "Put the dice back in."))


def _keep_correction(session: SamsaraSession, seat: int, dice: Dice) -> None:
    roll = session.memory.seen.get(seat)
    if (
        not roll
        or not roll.jpeg
        or highest_first(dice_of(roll.sighting.reading)) == highest_first(dice)
    ):
        return
    colours = session.colours
    read = [
        {
            "value": die.value,
            "colour": colours[Role(die.colour)],
            "x": round(die.x),
            "y": round(die.y),
        }
        for die in roll.sighting.reading.dice
    ]
    truth = [{"sides": 6, "value": die.value, "colour": colours[die.role]} for die in dice]
    session.folder.save_correction(roll.jpeg, {"dice": truth, "read": read})


def hand_editor(
    title: str,
    dice: Dice,
    pool: Pool | None,
    roles: Sequence[Role],
    accept: Callable[[Dice], object],
    roll: Sighted | None = None,
) -> HandEditor:
    def dice_from(shown: Sequence[Face]) -> Dice:
        return tuple(Die(Role(face.sort), face.value) for face in shown)

    def differs(shown: Sequence[Face]) -> str:
        held = Pool.of(dice_from(shown))
        return "" if pool in (None, held) else f"The pool is {pool}; these are {held}."

    return HandEditor(
        title,
        list(faces(dice)),
        pool.roles if pool else [],
        roles,
        lambda shown: accept(dice_from(shown)),
        differs,
        doubtful_values(roll, _face_of) if dice else {},
    )


def _face_of(die: SeenDie) -> Face:
    return Face(Role(die.colour), die.value)


def edit_hand(session: SamsaraSession, seat: int, source: Source) -> None:
    def accept(dice: Dice) -> None:
        session.do(Roll(seat, dice, source, draw=session.devices.chance.random()))
        session.navigator.go_home()
        _keep_correction(session, seat, dice)
        if source == "corrected":
            learn_from_correction(session, roll, _face_of, faces(dice))

    def page() -> View:
        require(session.private(seat).dice == held and not session.public.bids, "It is too late.")
        return editor()

    held, roll = session.private(seat).dice, session.memory.seen.get(seat)
    dice = held if source == "corrected" else ()
    title = "Correct the dice" if source == "corrected" else "Enter by hand"
    roles = [Role.TROUBLE] if seat == DIRECTOR else list(Role)
    editor = hand_editor(title, dice, session.public.at(seat).pool, roles, accept, roll)
    session.open_secretly(seat, page)


def mismatch(session: SamsaraSession, expected: Pool | None, seen: Pool) -> str:
    if expected is None or expected == seen:
        return ""
    if expected.size != seen.size:
        return f"{expected.size} expected, {seen.size} seen."
    return f"{session.in_words(expected)} expected; {session.in_words(seen)} seen."


def what_is_wrong(session: SamsaraSession, who: SeatView) -> str:
    """Fit for the public screen: it names no value."""
    roll = session.memory.seen.get(who.seat)
    problems = roll.sighting.reading.problems[:1] if roll else []
    found = [mismatch(session, who.pool, who.seen or Pool()), *(each.advice for each in problems)]
    return " ".join(filter(None, found))


def checking(view: View, roll: Sighted | None, dice: Dice, choices: Sequence[Choice]) -> View:
    """Marks the doubtful dice, in the row and on the picture, while they are still as read."""
    view = replace(view, dice=faces(dice), choices=tuple(choices), topic=dice)
    if not roll or not roll.picture:
        return view
    reading = roll.sighting.reading
    if highest_first(dice_of(reading)) == highest_first(dice):
        view = replace(
            view, dice=tuple(Face(Role(d.colour), d.value, not d.sure) for d in reading.dice)
        )
    return replace(view, photo=ringed_photo(roll))


def check_roll(session: SamsaraSession, seat: int) -> View:
    who, dice = session.public.at(seat), session.private(seat).dice
    seen, confirm = Pool.of(dice), partial(session.do, Confirm(seat))
    choices = [
        Choice("Look again", partial(look_again, session, seat)),
        Choice("Correct it", partial(edit_hand, session, seat, "corrected")),
        Choice("Enter by hand", partial(edit_hand, session, seat, "typed")),
    ]
    if who.pool == seen:
        choices.insert(0, Choice("These are right", confirm, verb="Confirm"))
    elif who.pool is None:
        choices.insert(0, Choice(f"My pool is {seen}", confirm, verb="Confirm"))
    elif seat == DIRECTOR and seen.size == seen.trouble:
        choices.insert(1, Choice(f"Accept {count_dice(seen.size)}", confirm, verb="Confirm"))
    if not session.at_kiosk:  # from afar, it could read whatever dice are in the tray by now
        choices = [each for each in choices if each.label != "Look again"]
    view = View("check", "Check the dice", warning=mismatch(session, who.pool, seen))
    return checking(view, session.memory.seen.get(seat), dice, choices)
