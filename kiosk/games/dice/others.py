"""Other people's rolls, for the kiosk and the game master: answering or correcting any of them."""

from dataclasses import replace
from functools import partial

from kiosk.core import acts
from kiosk.core.viewer import Viewer
from kiosk.games.dice import rolls
from kiosk.rolls.flow import NOT_COUNTED
from kiosk.ui.view import Choice, View
from kiosk.ui.widgets import listing
from rules.anydice.events import titled
from rules.anydice.seating import TakeDice
from rules.anydice.table import Roll, Table
from rules.refusal import require


def _waiting_roll(viewer: Viewer[Table], which: int) -> View:
    waiting = [each for each in viewer.table.waiting() if each.id == which]
    require(waiting, "That roll is over.")
    return rolls.waiting_page(viewer, waiting[0])


def waiting_rolls(viewer: Viewer[Table], shown: Roll | None) -> list[Choice]:
    """At the kiosk, each gives that roll the tray."""

    def choice(roll: Roll) -> Choice:
        act = acts.opens(viewer, _waiting_roll, roll.id)
        if viewer.at_kiosk:
            act = partial(viewer.do, TakeDice(roll.seat))
        label, detail = (
            f"{viewer.table.name_of(roll.seat)}'s roll",
            titled(roll.label, roll.notation),
        )
        return Choice(label, act, detail=detail, seat=roll.seat, id=roll.id)

    return [choice(each) for each in viewer.table.waiting() if each != shown]


def _corrections(viewer: Viewer[Table]) -> list[Choice]:
    return [
        replace(
            choice,
            label=viewer.table.name_of(roll.seat),
            detail=f"{titled(roll.label, roll.notation) or 'Total'}: {roll.tally.total}",
            verb="Correct",
            seat=roll.seat,
            id=roll.id,
        )
        for roll in reversed(viewer.table.settled())
        for choice in rolls.correction(viewer, roll, secret=False)
    ]


def _whose_to_correct(viewer: Viewer[Table]) -> View:
    prompt = "Each roller's last roll can be corrected until they throw again."
    return listing("dice-earlier", "Whose roll?", _corrections(viewer), prompt)


def earlier_rolls(viewer: Viewer[Table], shown: Roll | None) -> list[Choice]:
    may_correct = viewer.at_kiosk or viewer.kiosk.phones_may_roll
    if may_correct and any(each != shown for each in viewer.table.settled()):
        return [Choice("Correct an earlier roll…", acts.opens(viewer, _whose_to_correct))]
    return []


def with_unchecked_throws(viewer: Viewer[Table], view: View) -> View:
    """A doubtful throw at the kiosk stays its thrower's, whoever has the tray by now."""
    held = {each.call for each in viewer.campaign.uncounted.of(None) if each.secret_to is None}
    held -= {view.dice_prompt.call} if view.dice_prompt else set()
    if not held:
        return view
    flows = [rolls.any_throw(viewer, seat, secret=False) for seat in (None, *viewer.seats)]
    flows += [rolls.next_throw(viewer, roll, secret=False) for roll in viewer.table.waiting()]
    choices = [choice for flow in flows if flow.call.id in held for choice in flow.unchecked()]
    if not choices:
        return view
    return replace(view, warning=NOT_COUNTED, choices=(*view.choices, *choices))
