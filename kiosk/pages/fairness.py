"""Are my dice fair? Charts of what the camera has read, and a quick test of one die."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from kiosk.core import acts
from kiosk.core.viewer import Viewer
from kiosk.rolls.calls import Call, call_id
from kiosk.rolls.flow import BY_HAND_ID, Rolled, RollFlow
from kiosk.rolls.wanted import ByShape
from kiosk.signals import Sighted
from kiosk.storage.dice_log import DiceSet
from kiosk.storage.files import write_whole
from kiosk.storage.sticks import mounted_sticks
from kiosk.ui import faces
from kiosk.ui.faces import Face, polyhedra
from kiosk.ui.roll_figures import Bar, Bars
from kiosk.ui.view import Choice, Layout, View
from kiosk.ui.widgets import listing, reader
from rules.dice import counted
from rules.fairness import FALSE_ALARMS, Finding, Verdict, judge
from rules.polyhedra import SIDES
from rules.refusal import require
from vision.kinds import Kind

TITLE = "Are my dice fair?"
_CSV_NAME = "dice.csv"
_HEADLINES = {
    Finding.TOO_FEW: "Too few throws to test",
    Finding.OPEN: "Nothing odd so far",
    Finding.LEANING: "A little odd, but it may be luck",
    Finding.FAIR: "Fair, as far as can be told",
    Finding.UNEVEN: "Probably not fair",
}
_METHOD = (
    "Chi-squared measures how far the bars are from the gold line, where fair dice would put them "
    "on average. Dice are called unfair only when it passes a limit. The limit rises slowly with "
    f"the throws, so that no more than 1 in {FALSE_ALARMS} sets of fair dice is ever accused, "
    "however often you look. Only open rolls that the camera saw are counted."
)


def name_of(dice: DiceSet) -> str:
    kind = {
        Kind.PIPS: "d6 with pips",
    }.get(dice.kind, faces.name_of(dice.kind))
    return f"{dice.colour.capitalize()} {kind}"


def _roughly(throws: int) -> str:
    return f"{int(float(f'{throws:.2g}')):,} more {'throw' if throws == 1 else 'throws'}"


def in_words(verdict: Verdict) -> tuple[str, str]:
    """The finding, and then what it rests on and how many more throws it would take to tell."""
    measured = f"Chi-squared is {verdict.chi_squared:.1f}, and the limit is {verdict.bar:.1f}."
    more = _roughly(verdict.more_throws)
    reasons = {
        Finding.TOO_FEW: f"The test begins after {more}.",
        Finding.OPEN: f"{measured} About {more} would show a face that comes up twice too often.",
        Finding.LEANING: f"{measured} If it goes on like this, about {more} will tell.",
        Finding.FAIR: f"{measured} A face that came up twice too often would likely have shown.",
        Finding.UNEVEN: f"{measured} At most 1 in {FALSE_ALARMS} fair sets ever passes it.",
    }
    return _HEADLINES[verdict.finding], reasons[verdict.finding]


def _charted(name: str, title: str, kind: Kind, counts: Sequence[int]) -> View:
    verdict = judge(counts)
    bars = (
        Bar(Face(kind, value).numeral, count, str(count))
        for value, count in zip(kind.values, counts, strict=True)
    )
    chart = Bars(tuple(bars), verdict.throws / len(counts))
    title = f"{title}: {counted(verdict.throws, 'throw')}"
    return View(name, title, *in_words(verdict), figures=(chart,))


def _one_set(viewer: Viewer[Any], dice: DiceSet) -> View:
    counts = viewer.kiosk.folder.dice_log.counts()
    require(dice in counts, "Those dice have no throws.")
    return _charted("fairness-chart", name_of(dice), dice.kind, counts[dice])


class _SeenRoll(RollFlow):
    """A roll that cannot be typed, since only what the camera saw is counted."""

    def check(self, dice: Sequence[Face], seen: Sighted | None) -> View:
        view = super().check(dice, seen)
        return replace(view, choices=tuple(c for c in view.choices if c.id != BY_HAND_ID))


@dataclass
class _QuickTest:
    """One die, thrown again and again. Its throws are no part of the game."""

    viewer: Viewer[Any]
    kind: Kind
    values: list[int] = field(default_factory=list)

    def __call__(self) -> View:
        counts = [self.values.count(value) for value in self.kind.values]
        view = _charted("fairness-quick", f"One {self.kind}", self.kind, counts)
        wanted = ByShape((self.kind.sides,))
        call = Call(id=call_id("test", self.kind), who="The test", wanted=wanted, secret_to=None)
        flow = _SeenRoll(self.viewer, call, self._count)
        if self.values:
            view = replace(view, title=f"{view.title}, the last {self.values[-1]}")
        else:
            view = replace(view, headline=f"Throw the {self.kind}, again and again")
        warning = self.viewer.kiosk.tray.fault
        return replace(
            view, warning=warning, choices=(*flow.waiting_dice(),), camera=flow.dice_prompt()
        )

    def _count(self, rolled: Rolled) -> None:
        require([die.sort for die in rolled.dice] == [self.kind], f"Throw one {self.kind} alone.")
        self.values.append(rolled.dice[0].number)


def _which_die(viewer: Viewer[Any]) -> View:
    def begin(kind: Kind) -> None:
        viewer.navigator.open(_QuickTest(viewer, kind))

    dice = polyhedra(SIDES[::-1])
    choices = tuple(Choice("", partial(begin, Kind(d.sort)), (d,), verb="Test") for d in dice)
    return View("fairness-which", "Test one die", "Which?", choices=choices, layout=Layout.TILES)


def _save_csv(viewer: Viewer[Any]) -> None:
    folder = viewer.kiosk.folder
    write_whole(folder.path / _CSV_NAME, content := folder.dice_log.as_csv())
    copies = [stick.save("Dice", content, ".csv") for stick in mounted_sticks()]
    on_the_stick = f" On the USB stick it is {copies[0].name}." if copies else ""
    viewer.notify(f"Saved as {_CSV_NAME}, in the data folder.{on_the_stick}")


def fairness(viewer: Viewer[Any]) -> View:
    sets = [
        Choice(
            name_of(dice),
            acts.opens(viewer, _one_set, dice),
            detail=counted(sum(counts), "throw"),
            note=f"{_HEADLINES[judge(counts).finding]}.",
        )
        for dice, counts in viewer.kiosk.folder.dice_log.counts().items()
    ]
    choices = [
        Choice("Test one die", acts.opens(viewer, _which_die)),
        *sets,
        Choice("Save the throws as CSV", partial(_save_csv, viewer)) if sets else None,
        Choice("How the test works", partial(viewer.navigator.open, reader(TITLE, _METHOD))),
    ]
    prompt = "" if sets else "Each kind and colour of dice appears here once it has been rolled."
    return listing("fairness", TITLE, choices, prompt)


def fairness_entry(viewer: Viewer[Any]) -> Choice:
    return Choice(TITLE, acts.opens(viewer, fairness))
