"""A roll on the screen: its odds while it waits for dice, and then its total."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from kiosk.core.viewer import Viewer
from kiosk.games.dice import choosing, odds
from kiosk.games.dice.wanted import ByKind, as_faces, as_throw
from kiosk.rolls.calls import Call, call_id
from kiosk.rolls.flow import Rolled, RollFlow
from kiosk.signals import Lamp, Sighted
from kiosk.ui.faces import Face
from kiosk.ui.roll_figures import Total, shown_faces
from kiosk.ui.view import Choice, View
from rules.action import Action
from rules.anydice import rolling
from rules.anydice.events import titled
from rules.anydice.seating import TakeDice
from rules.anydice.table import Roll, Table
from rules.campaign import DIRECTOR
from rules.notation.expression import parse
from rules.notation.throws import Throw, spell_kinds
from rules.polyhedra import Source, marked
from vision.kinds import Kind


class _Flow(RollFlow):
    """Another seat may take the dice while a throw is being checked, which then waits."""

    def check(self, dice: Sequence[Face], seen: Sighted | None) -> View:
        def claim(seat: int) -> None:
            if seat != self.call.roller and self.call.secret_to is None:
                self.viewer.announce(TakeDice(seat))
                self.viewer.navigator.go_home()

        return replace(super().check(dice, seen), on_claim=claim)


def table_for(viewer: Viewer[Table], secret: bool) -> Table:
    return viewer.seen_by(DIRECTOR) if secret else viewer.table


def _total(roll: Roll) -> Total:
    tally, caption = roll.tally, ""
    if roll.notation:
        expression = parse(roll.notation)
        caption = f"with {expression.modifier:+}" if expression.modifier else ""
        if expression.counts_successes:
            caption = "success" if tally.total == 1 else "successes"
    return Total(
        shown_faces(die for die in tally.dice if die.counts),
        shown_faces(die for die in tally.dice if not die.counts),
        tally.total,
        "so far" if tally.wanted else caption,
    )


def as_it_stands(table: Table, roll: Roll) -> View:
    """The facts, without any choice."""
    name, what = table.name_of(roll.seat), titled(roll.label, roll.notation)
    title, wanted = f"{name}: {what}" if what else name, roll.tally.wanted
    if not wanted:
        title += marked(roll.source)
        return View("dice-total", title, figures=(_total(roll),), seat=roll.seat)
    lamps = {} if roll.seat is None else {roll.seat: Lamp.TURN}
    view = View("dice-called", title, f"Throw {spell_kinds(wanted)}", seat=roll.seat, lamps=lamps)
    if roll.throws:
        headline = f"Now throw {spell_kinds(wanted)}"
        return replace(view, name="dice-more", headline=headline, figures=(_total(roll),))
    expression = parse(roll.notation)
    return replace(view, prompt=odds.in_words(expression), figures=(odds.chart(expression),))


def _who(table: Table, seat: int | None, secret: bool) -> str:
    return "A secret roll" if secret else table.name_of(seat)


def any_throw(viewer: Viewer[Table], seat: int | None, secret: bool) -> RollFlow:
    """Each seat may throw any dice at any time, whatever the others are rolling."""

    def accept(rolled: Rolled) -> None:
        viewer.do(rolling.ThrowAny(seat, as_throw(rolled.dice), rolled.source, secret=secret))

    call = Call(
        id=call_id("any", "secret" if secret else seat),
        who=_who(viewer.table, seat, secret),
        wanted=ByKind(),
        secret_to=DIRECTOR if secret else None,
        roller=seat,
        standing=True,
    )
    return _Flow(viewer, call, accept, subject=lambda: seat in (None, *viewer.seats))


def _for_roll(
    viewer: Viewer[Table],
    roll: Roll,
    secret: bool,
    kinds: tuple[str, ...],
    action: Callable[[Throw, Source], Action[Table]],
) -> RollFlow:
    def subject() -> object:
        rolls = table_for(viewer, secret).rolls(secret)
        return next((each.throws for each in rolls if each.id == roll.id), None)

    call = Call(
        id=call_id("secret" if secret else "roll", roll.id, len(roll.throws)),
        who=_who(viewer.table, roll.seat, secret),
        wanted=ByKind(names=kinds),
        secret_to=DIRECTOR if secret else None,
        roller=roll.seat,
    )
    return _Flow(
        viewer,
        call,
        lambda rolled: viewer.do(action(as_throw(rolled.dice), rolled.source)),
        subject,
    )


def next_throw(viewer: Viewer[Table], roll: Roll, secret: bool) -> RollFlow:
    throws = partial(rolling.ThrowCalled, roll=roll.id, secret=secret)
    return _for_roll(viewer, roll, secret, roll.tally.wanted, throws)


def _correcting(viewer: Viewer[Table], roll: Roll, secret: bool) -> RollFlow:
    def corrects(dice: Throw, _: Source) -> Action[Table]:
        return rolling.CorrectThrow(dice, roll.id, secret=secret)

    kinds = tuple(die.kind for die in roll.throws[-1]) if roll.notation else ()
    return _for_roll(viewer, roll, secret, kinds, corrects)


def correction(viewer: Viewer[Table], roll: Roll | None, secret: bool) -> list[Choice]:
    if not (roll and roll.throws):
        return []
    flow = _correcting(viewer, roll, secret)
    return [flow.correction(as_faces(roll.throws[-1]))] if flow.may_give else []


def _with_dice_to_tap(viewer: Viewer[Table], roll: Roll, secret: bool, view: View) -> View:
    """On the roller's phone, a tap puts a die of the last throw right."""
    flow, dice = _correcting(viewer, roll, secret), as_faces(roll.throws[-1])
    if viewer.at_kiosk or not flow.may_give:
        return view
    total = _total(roll)
    says_more = total.left_out or len(roll.throws) > 1
    return replace(
        view,
        headline=f"Total {total.total} {total.caption}".strip(),
        prompt="Tap a die if it was misread.",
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
    return [Choice("Save this roll", choosing.saving(viewer, seat, roll.notation))]


def waiting_page(viewer: Viewer[Table], roll: Roll, secret: bool = False) -> View:
    view = as_it_stands(viewer.table, roll)
    odds_page = partial(odds.odds_list, parse(roll.notation))
    choices = (
        Choice("The odds of each total", choosing.opening(viewer, odds_page, secret)),
        *correction(viewer, roll, secret),
        *_saving(viewer, roll, secret),
        Choice("Call it off", partial(viewer.do, rolling.CallOff(roll.id, secret=secret))),
    )
    return next_throw(viewer, roll, secret).ask(replace(view, choices=choices, topic=roll))


def nothing_thrown(title: str) -> View:
    dice = tuple(Face(kind) for kind in Kind if kind not in (Kind.PIPS, Kind.TENS))
    return View("dice-ready", title, "Throw any dice", dice=dice)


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
        again = rolling.CallFor(roll.seat, roll.notation, roll.label, secret=secret)
        repeat = Choice("The same again", partial(viewer.do, again), detail=roll.notation)
        choices = [repeat, *choices]
    if roll and roll.throws:
        view = _with_dice_to_tap(viewer, roll, secret, view)
    place = 2 if viewer.at_kiosk else len(choices)  # a phone's saved rolls stay together
    choices = [*choices[:place], *correction(viewer, roll, secret), *choices[place:]]
    flow = any_throw(viewer, seat, secret)
    view = flow.ask(replace(view, choices=tuple(choices)))
    # The dice that lie in the tray are the ones on the screen, so they need no warning.
    is_shown = roll and viewer.kiosk.tray.occupied and not flow.unchecked()
    return replace(view, warning="" if is_shown else view.warning, topic=(view.topic, roll))
