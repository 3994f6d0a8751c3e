"""The latest roll on the screen: its odds while it waits for dice, and then its total."""

from dataclasses import replace
from functools import partial

from kiosk.core import acts
from kiosk.core.viewer import Viewer
from kiosk.games.dice import choosing, odds
from kiosk.games.dice.wanted import ByKind, as_faces, as_throw
from kiosk.rolls.flow import Rolled, RollFlow
from kiosk.signals import Lamp
from kiosk.ui.faces import Face
from kiosk.ui.roll_figures import Total, shown_faces
from kiosk.ui.view import Choice, View
from kiosk.ui.widgets import secretly
from rules.action import Action
from rules.anydice import rolling
from rules.anydice.events import titled
from rules.anydice.table import Roll, Table
from rules.campaign import DIRECTOR
from rules.notation.expression import parse
from rules.notation.throws import spell_kinds
from rules.polyhedra import marked
from rules.refusal import require
from vision.kinds import Kind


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


def _flow(
    viewer: Viewer[Table], seat: int | None, secret: bool, kinds: tuple[str, ...], step: str
) -> RollFlow:
    def accept(rolled: Rolled) -> None:
        dice, source = as_throw(rolled.dice), rolled.source
        actions: dict[str, Action[Table]] = {
            "any": rolling.ThrowAny(seat, dice, source, secret=secret),
            "called": rolling.ThrowCalled(dice, source, secret=secret),
            "correction": rolling.CorrectThrow(dice, secret=secret),
        }
        viewer.do(actions[step])

    def subject() -> object:
        """A throw of any dice outlasts other people's rolls, unless one is called for."""
        return viewer.table.waiting(secret) if step == "any" else viewer.table.latest(secret)

    return RollFlow(
        viewer,
        "A secret roll" if secret else viewer.table.name_of(seat),
        ByKind(names=kinds),
        accept,
        secret_to=DIRECTOR if secret else None,
        subject=subject,
        roller=seat,
    )


def _correcting(viewer: Viewer[Table], roll: Roll, secret: bool) -> RollFlow:
    kinds = tuple(die.kind for die in roll.throws[-1]) if roll.notation else ()
    return _flow(viewer, roll.seat, secret, kinds, "correction")


def _correction(viewer: Viewer[Table], roll: Roll | None, secret: bool) -> list[Choice]:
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
    if viewer.is_players_phone and viewer.phone != roll.seat:
        return replace(view, headline=f"{viewer.table.name_of(roll.seat)} is rolling")
    odds_page = partial(odds.odds_list, parse(roll.notation))
    choices = (
        Choice("The odds of each total", choosing.opening(viewer, odds_page, secret)),
        *_correction(viewer, roll, secret),
        *_saving(viewer, roll, secret),
        Choice("Call it off", partial(viewer.do, rolling.CallOff(secret=secret))),
    )
    flow = _flow(viewer, roll.seat, secret, roll.tally.wanted, "called")
    return flow.ask(replace(view, choices=choices, topic=roll))


def nothing_thrown(title: str) -> View:
    dice = tuple(Face(kind) for kind in Kind if kind not in (Kind.PIPS, Kind.TENS))
    return View("dice-ready", title, "Throw any dice", dice=dice)


def ready_page(
    viewer: Viewer[Table], seat: int | None, choices: list[Choice], secret: bool = False
) -> View:
    """Shows the last total, and takes whatever `seat` throws next."""
    table, roll = viewer.table, viewer.table.latest(secret)
    view = as_it_stands(table, roll) if roll else nothing_thrown(table.name)
    if roll and roll.notation and (not viewer.is_players_phone or viewer.phone == roll.seat):
        again = rolling.CallFor(roll.seat, roll.notation, roll.label, secret=secret)
        repeat = Choice("The same again", partial(viewer.do, again), detail=roll.notation)
        choices = [repeat, *choices]
    if roll and roll.throws:
        view = _with_dice_to_tap(viewer, roll, secret, view)
    place = 2 if viewer.at_kiosk else len(choices)  # a phone's saved rolls stay together
    choices = [*choices[:place], *_correction(viewer, roll, secret), *choices[place:]]
    view = _flow(viewer, seat, secret, (), "any").ask(replace(view, choices=tuple(choices)))
    # The dice that lie in the tray are the ones on the screen, so they need no warning.
    warning = "" if roll and viewer.kiosk.tray.occupied else view.warning
    return replace(view, warning=warning, topic=(view.topic, roll))


def secret_rolls(viewer: Viewer[Table]) -> Choice:
    """For as long as its page is open, every throw is the game master's alone."""

    def page(depth: int) -> View:
        if roll := viewer.table.waiting(secret=True):
            return waiting_page(viewer, roll, secret=True)
        which = acts.opens_secretly(viewer, DIRECTOR, choosing.which_roll, DIRECTOR, True, depth)
        return ready_page(viewer, DIRECTOR, [Choice("Choose a roll", which)], secret=True)

    def begin() -> None:
        may_roll = viewer.at_kiosk or viewer.kiosk.phones_may_roll
        require(may_roll, "Phones may not roll here, so make secret rolls on the kiosk.")
        navigator = viewer.navigator
        covered = secretly(DIRECTOR, viewer.seats[DIRECTOR], partial(page, navigator.depth + 1))
        # If a phone let go of the tray, the kiosk would read a throw there for everyone.
        navigator.open(covered, keeps_tray=True)

    return Choice("Secret rolls", acts.guarded(viewer, begin))
