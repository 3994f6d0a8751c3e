"""The pages on which a roll takes its dice, and is then corrected, thrown again or repeated."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from kiosk.core.viewer import Viewer
from kiosk.games.dice import choosing, odds
from kiosk.games.dice.facts import as_it_stands, nothing_thrown, total_of
from kiosk.games.dice.moved_dice import TrayFlow
from kiosk.games.dice.opening import opening
from kiosk.games.dice.picking import Picking
from kiosk.games.dice.wanted import ByKind, as_faces, as_throw
from kiosk.rolls.calls import Call, call_id
from kiosk.rolls.flow import Rolled, RollFlow
from kiosk.ui.view import Choice, View
from kiosk.ui.widgets import listing
from rules.action import Action
from rules.anydice import rolling
from rules.anydice.table import Roll, Table
from rules.campaign import DIRECTOR
from rules.notation.parsing import stored
from rules.notation.real_dice import Throw, WantedDie, mismatch
from rules.polyhedra import Source
from rules.refusal import require

_PUBLIC, _SECRET = "roll", "secret"  # how the id of a call for a chosen roll begins


def _next_call(roll: Roll, secret: bool) -> str:
    return call_id(_SECRET if secret else _PUBLIC, roll.id, len(roll.throws))


def may_be_answered(table: Table, call: str) -> bool:
    """Only a chosen roll's calls close, and not those for any dice or for a test of fairness."""
    waiting = (
        _next_call(each, is_secret)
        for is_secret in (False, True)
        for each in table.waiting(is_secret)
    )
    return call in waiting or not call.startswith((_PUBLIC, _SECRET))


def table_for(viewer: Viewer[Table], secret: bool) -> Table:
    return viewer.seen_by(DIRECTOR) if secret else viewer.table


def _who(table: Table, seat: int | None, secret: bool) -> str:
    return "A secret roll" if secret else table.name_of(seat)


def _the_same_again(roll: Roll, secret: bool) -> rolling.CallFor:
    return rolling.CallFor(roll.seat, roll.notation, roll.label, roll.outcomes, secret=secret)


def any_throw(
    viewer: Viewer[Table], seat: int | None, secret: bool, repeating: Roll | None = None
) -> RollFlow:
    """Each seat may throw any dice at any time, whatever the others are rolling.

    The dice of a roll that it is `repeating` make that roll again.
    """

    def accept(rolled: Rolled) -> None:
        dice = as_throw(rolled.dice)
        if repeating and not mismatch(repeating.before(0).tally.wanted, dice):
            viewer.do(_the_same_again(repeating, secret))
            called = table_for(viewer, secret).rolls(secret)[-1]
            viewer.do(rolling.ThrowCalled(dice, rolled.source, called.id, secret=secret))
        else:
            viewer.do(rolling.ThrowAny(seat, dice, rolled.source, secret=secret))

    call = Call(
        id=call_id("any", "secret" if secret else seat),
        who=_who(viewer.table, seat, secret),
        wanted=ByKind(),
        secret_to=DIRECTOR if secret else None,
        roller=seat,
        standing=True,
    )
    return TrayFlow(
        viewer,
        call,
        accept,
        subject=lambda: seat in (None, *viewer.seats),
        next_throw=partial(next_throw, viewer, secret=secret),
    )


def _for_roll(
    viewer: Viewer[Table],
    roll: Roll,
    secret: bool,
    asked: tuple[WantedDie, ...],
    action: Callable[[Throw, Source], Action[Table]],
) -> RollFlow:
    def subject() -> object:
        rolls = table_for(viewer, secret).rolls(secret)
        return next(((each.throws, each.picks) for each in rolls if each.id == roll.id), None)

    call = Call(
        id=_next_call(roll, secret),
        who=_who(viewer.table, roll.seat, secret),
        wanted=ByKind(asked=asked),
        secret_to=DIRECTOR if secret else None,
        roller=roll.seat,
    )
    return TrayFlow(
        viewer,
        call,
        lambda rolled: viewer.do(action(as_throw(rolled.dice), rolled.source)),
        subject,
        roll=roll.id,
    )


def next_throw(viewer: Viewer[Table], roll: Roll, secret: bool) -> RollFlow:
    throws = partial(rolling.ThrowCalled, roll=roll.id, secret=secret)
    return _for_roll(viewer, roll, secret, roll.tally.wanted, throws)


def _correcting(viewer: Viewer[Table], roll: Roll, secret: bool, throw: int) -> RollFlow:
    def corrects(dice: Throw, _: Source) -> Action[Table]:
        return rolling.CorrectThrow(dice, roll.id, throw, secret=secret)

    asked = roll.before(throw).tally.wanted if roll.notation or throw else ()
    return _for_roll(viewer, roll, secret, asked, corrects)


def correction(viewer: Viewer[Table], roll: Roll | None, secret: bool) -> list[Choice]:
    """For the roll's last throw."""
    if not (roll and roll.throws):
        return []
    flow = _correcting(viewer, roll, secret, len(roll.throws) - 1)
    return [flow.correction(as_faces(roll.throws[-1]))] if flow.may_give else []


def _earlier_throws(viewer: Viewer[Table], roll: Roll, secret: bool) -> list[Choice]:
    def page() -> View:
        require(roll in table_for(viewer, secret).rolls(secret), "That roll has changed.")
        choices = (
            replace(flows[at].correction(dice, f"Throw {at + 1}"), dice=dice)
            for at, dice in enumerate(map(as_faces, roll.throws[:-1]))
        )
        return listing("dice-throws", "Which throw was misread?", choices)

    flows = [_correcting(viewer, roll, secret, at) for at in range(len(roll.throws) - 1)]
    if not (flows and flows[0].may_give):
        return []
    return [Choice("Correct an earlier throw…", opening(viewer, page, secret))]


def _throwing_again(viewer: Viewer[Table], roll: Roll, secret: bool) -> list[Choice]:
    def pick() -> None:
        opening(viewer, Picking(viewer, roll, secret), secret)()

    may_pick = viewer.at_kiosk or viewer.phone in (roll.seat, DIRECTOR)
    return [Choice("Throw some again…", pick)] if may_pick else []


def _with_dice_to_tap(viewer: Viewer[Table], roll: Roll, secret: bool, view: View) -> View:
    """On the roller's phone, a tap puts a die of the last throw right."""
    flow = _correcting(viewer, roll, secret, len(roll.throws) - 1)
    if viewer.at_kiosk or not flow.may_give:
        return view
    total, dice = total_of(roll), as_faces(roll.throws[-1])
    says_more = total.left_out or len(roll.throws) > 1 or any(d.subtracted for d in total.dice)
    result = f"Total {total.total} {total.caption}".strip()
    again = f"The next photo rolls {roll.notation} again." if roll.notation else ""
    prompts = view.prompt and f"{view.prompt}.", "Tap a die if it was misread.", again
    return replace(
        view,
        headline=f"{result}: {roll.outcome}" if roll.outcome else result,
        prompt=" ".join(filter(None, prompts)),
        dice=dice,
        picks=flow.fixes(dice),
        figures=view.figures if says_more else (),
    )


def _saving(viewer: Viewer[Table], roll: Roll, secret: bool) -> list[Choice]:
    """Saved rolls are public, so a secret one is not offered."""
    seat = DIRECTOR if roll.seat is None else roll.seat
    is_saved = any(each.notation == roll.notation for each in viewer.table.saved_by(seat))
    if secret or is_saved or (viewer.is_players_phone and viewer.phone != seat):
        return []
    return [Choice("Save this roll", choosing.saving(viewer, seat, roll.notation, roll.outcomes))]


def _asking(flow: RollFlow, view: View, shows_dice: bool) -> View:
    """If the dice that lie in the tray are the ones on the screen, they need no warning."""
    view, is_occupied = flow.ask(view), flow.viewer.kiosk.tray.occupied
    return (
        replace(view, warning="") if shows_dice and is_occupied and not flow.unchecked() else view
    )


def waiting_page(viewer: Viewer[Table], roll: Roll, secret: bool = False) -> View:
    view, choices = as_it_stands(viewer.table, roll), correction(viewer, roll, secret)
    if roll.notation and not roll.picks:
        odds_page = opening(viewer, partial(odds.odds_list, stored(roll.notation)), secret)
        choices = [Choice("The odds of each total", odds_page), *choices]
        choices += _saving(viewer, roll, secret)
    give_up = "Let the roll stand" if roll.is_being_pushed else "Call it off"
    choices.append(Choice(give_up, partial(viewer.do, rolling.CallOff(roll.id, secret=secret))))
    flow = next_throw(viewer, roll, secret)
    return _asking(flow, replace(view, choices=tuple(choices), topic=roll), bool(roll.throws))


def ready_page(
    viewer: Viewer[Table],
    seat: int | None,
    roll: Roll | None,
    choices: list[Choice],
    secret: bool = False,
) -> View:
    """Shows a settled roll's total, and takes whatever `seat` throws next."""
    table = viewer.table
    view = as_it_stands(table, roll) if roll else nothing_thrown(table.name)
    if roll and roll.notation:
        repeat = partial(viewer.do, _the_same_again(roll, secret))
        choices = [Choice("The same again", repeat, detail=roll.notation), *choices]
    if roll and roll.throws:
        view = _with_dice_to_tap(viewer, roll, secret, view)
    if roll:
        again = _throwing_again(viewer, roll, secret)
        fixes = *correction(viewer, roll, secret), *_earlier_throws(viewer, roll, secret)
        if viewer.at_kiosk:
            place = 2 + bool(roll.notation)  # after the ways to make a new roll
            choices = [*choices[:place], *again, *fixes, *choices[place:]]
        else:  # its saved rolls stay together
            choices = [*again, *choices, *fixes]
    repeating = roll if roll and roll.notation and not viewer.at_kiosk else None
    flow = any_throw(viewer, seat, secret, repeating)
    view = _asking(flow, replace(view, choices=tuple(choices)), roll is not None)
    return replace(view, topic=(view.topic, roll))
