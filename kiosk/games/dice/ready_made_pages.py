"""Choosing a ready-made roll, and giving the numbers that it asks for."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from kiosk.core import acts
from kiosk.core.viewer import Viewer
from kiosk.games.dice import odds
from kiosk.games.dice.opening import call_for, opening
from kiosk.games.dice.ready_made import FILE_NAME, SHIPPED, ReadyMade, ready_made_rolls
from kiosk.storage.files import write_whole
from kiosk.ui.view import Choice, View
from kiosk.ui.widgets import Numbers, listing
from rules.anydice.rolling import CallFor
from rules.anydice.table import Table
from rules.refusal import RuleError, printable

_TITLE = "Ready-made rolls"
_Roller = tuple[int | None, bool]  # a seat, and whether it rolls in secret


class _LastMade(dict[_Roller, tuple[ReadyMade, Mapping[str, int]]]):
    """Each roller's last one, with their answers, which are likely to be their next."""


def _begin(viewer: Viewer[Table], roller: _Roller, roll: ReadyMade) -> None:
    (seat, secret), last = roller, viewer.campaign.shared(_LastMade)
    allowed = {each.name: each.allowed for each in roll.asks}

    def call(answers: Mapping[str, int]) -> None:
        expression, outcomes = roll.made(answers)
        made = call_for(viewer, CallFor(seat, str(expression), roll.name, outcomes, secret=secret))
        last[seat, made.secret] = roll, answers

    def describe(asked: str, answers: Mapping[str, int]) -> View:
        view = View("dice-numbers", printable(roll.name), printable(asked).capitalize(), seat=seat)
        try:
            expression, outcomes = roll.made(answers)
        except RuleError as refusal:
            return replace(view, warning=str(refusal))
        if not viewer.at_kiosk:  # its form is sent whole, so these would not follow the numbers
            return view
        figures = (odds.figure(expression, outcomes),)
        return replace(view, title=f"{view.title}: {expression}", figures=figures)

    if not roll.asks:
        call({})
        return
    before, given = last.get(roller, (roll, {}))
    answers = roll.usual | {
        name: answer
        for name, answer in given.items()
        if before.game == roll.game and answer in allowed.get(name, ())
    }
    page = Numbers(viewer.navigator, answers, lambda n, _: allowed[n], describe, call, closes=False)
    opening(viewer, page, secret)()


def _copy(viewer: Viewer[Table]) -> None:
    if not (copy := viewer.kiosk.folder.path / FILE_NAME).exists():
        write_whole(copy, SHIPPED.read_bytes())
    viewer.notify(f"Edit {FILE_NAME}, in the data folder. This list follows it.")


def _which(viewer: Viewer[Table], roller: _Roller, rolls: Sequence[ReadyMade]) -> View:
    """The game that was last rolled comes first."""
    last = viewer.campaign.shared(_LastMade).get(roller)
    choices = [
        Choice(
            printable(each.name), partial(_begin, viewer, roller, each), detail=printable(each.game)
        )
        for each in sorted(rolls, key=lambda each: not last or each.game != last[0].game)
    ]
    if not viewer.is_players_phone:
        choices.append(Choice("Edit these rolls", acts.guarded(viewer, partial(_copy, viewer))))
    return listing(
        "dice-ready-made", f"{viewer.table.name_of(roller[0])}: {_TITLE.lower()}", choices
    )


def entry(viewer: Viewer[Table], seat: int | None, secret: bool = False) -> Choice:
    def show() -> None:
        rolls = ready_made_rolls(viewer.kiosk.folder.path)
        opening(viewer, partial(_which, viewer, (seat, secret), rolls), secret)()

    return Choice(_TITLE, show)
