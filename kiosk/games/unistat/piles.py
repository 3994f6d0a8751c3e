"""Counting dice: a pile poured into the tray, or any dice counted by hand."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from kiosk.core import acts
from kiosk.core.viewer import Viewer
from kiosk.rolls.calls import Call, call_id
from kiosk.rolls.flow import Rolled, RollFlow
from kiosk.rolls.wanted import ByShape, as_pile
from kiosk.signals import Sighted
from kiosk.ui.faces import Face, polyhedra
from kiosk.ui.figures import Meter
from kiosk.ui.view import Choice, Page, View
from kiosk.ui.widgets import Numbers
from rules.polyhedra import SIDES, Pile, pile_of, spell_pile
from rules.refusal import require
from rules.unistat.actions.members import CountIn, ForgoTopUp, TopUp
from rules.unistat.table import MOST_IN_A_PILE, Table
from vision.reading import Problem, SeenDie

MOST_DRAWN = 12


def drawn(pile: Pile) -> tuple[Face, ...]:
    """None, if there are too many to take in at a glance."""
    return polyhedra(pile) if len(pile) <= MOST_DRAWN else ()


def counter(
    viewer: Viewer[Table],
    start: Pile,
    describe: Callable[[Pile], View],
    accept: Callable[[Pile], object],
    within: Pile = (),
) -> Numbers[int]:
    """Asks how many there are of each kind."""
    most = Counter(within) or dict.fromkeys(SIDES, MOST_IN_A_PILE)

    def pile(counts: Mapping[int, int]) -> Pile:
        return pile_of(Counter(counts).elements())

    def view(sides: int, counts: Mapping[int, int]) -> View:
        held = f" You have {most[sides]}." if within else ""
        return replace(describe(pile(counts)), headline=f"How many d{sides}?{held}")

    return Numbers(
        viewer.navigator,
        {sides: start.count(sides) for sides in most},
        lambda sides, _: range(most[sides] + 1),
        view,
        lambda counts: accept(pile(counts)),
    )


def _so_far(viewer: Viewer[Table], seat: int) -> Pile:
    who = viewer.table.member(seat)
    require(not who.counted or who.owed, "That pile is counted.")
    return who.pile


def _wanted(viewer: Viewer[Table], seat: int) -> int:
    """The starting sum or, for a late player, the game master's pile with its extra dice."""
    who = viewer.table.member(seat)
    return sum(who.pile) + who.owed if who.counted else viewer.table.starting_sum(seat)


class _Poured(ByShape):
    """Any dice, of which only the kinds matter."""

    overlooked = frozenset({Problem.COLOUR, Problem.VALUE})

    def face_of(self, die: SeenDie) -> Face:
        return replace(super().face_of(die), value=None)


class _Pour(RollFlow):
    """Only a count can vouch for the kinds of dice, so each pour is confirmed."""

    CORRECT, BY_HAND = "Correct the count", "Count by hand"

    def __init__(self, viewer: Viewer[Table], seat: int) -> None:
        def add(rolled: Rolled) -> None:
            pile, poured = _so_far(viewer, seat), as_pile(rolled.dice)
            counted = viewer.table.member(seat).counted
            viewer.announce(TopUp(poured) if counted else CountIn(seat, pile + poured))

        pour = call_id("pour", seat, viewer.table.conflicts, sum(viewer.table.member(seat).pile))
        call = Call(id=pour, who=f"{viewer.seats[seat]}'s pile", wanted=_Poured(), secret_to=None)
        super().__init__(viewer, call, add)
        self._seat = seat

    def read(self, seen: Sighted) -> None:
        self.viewer.notify("")
        self.open_check(seen)

    def check(self, dice: Sequence[Face], seen: Sighted | None) -> View:
        view, excess = super().check(dice, seen), self._excess(as_pile(dice))
        return replace(
            view,
            name="check-pour",
            prompt=self._makes(as_pile(dice)),
            warning=f"That is {excess} too many." if excess > 0 else view.warning,
            dice=(),
            camera=None if self.viewer.table.conflict else view.camera,
        )

    def confirmation(self, dice: Sequence[Face], seen: Sighted | None) -> list[Choice]:
        if self._excess(as_pile(dice)) > 0:
            return []
        return [replace(each, label="Add these") for each in super().confirmation(dice, seen)]

    def editor(
        self, dice: Sequence[Face], accept: Callable[[Sequence[Face]], None], seen: Sighted | None
    ) -> Page:
        def describe(pile: Pile) -> View:
            return View("count-dice", self.who, prompt=self._makes(pile), dice=drawn(pile))

        page = counter(self.viewer, as_pile(dice), describe, lambda pile: accept(polyhedra(pile)))
        return replace(page, closes=False)

    def _excess(self, poured: Pile) -> int:
        return sum(_so_far(self.viewer, self._seat) + poured) - _wanted(self.viewer, self._seat)

    def _makes(self, poured: Pile) -> str:
        wanted = _wanted(self.viewer, self._seat)
        return f"Adding {spell_pile(poured)} makes {wanted + self._excess(poured)} of {wanted}."


def pour(viewer: Viewer[Table], seat: int) -> View:
    pile, wanted = _so_far(viewer, seat), _wanted(viewer, seat)
    roll = _Pour(viewer, seat)
    choices = [*roll.waiting_dice(), roll.by_hand()]
    prompt = f"Pour dice into the tray, until their highest faces sum to {wanted}."
    if owed := viewer.table.member(seat).owed:
        choices.append(Choice("Do without", acts.guarded(viewer, acts.does(viewer, ForgoTopUp()))))
        prompt = f"Pour in extra dice whose highest faces sum to {owed}, for the late player."
    elif pile:
        choices.append(Choice("Start again", acts.does(viewer, CountIn(seat, ()))))
        prompt = f"So far: {spell_pile(pile)}. Empty the tray, and pour more."
    return View(
        "pour",
        roll.who,
        f"{sum(pile)} of {wanted}",
        prompt,
        viewer.kiosk.tray.fault,
        figures=(Meter(min(sum(pile) / wanted, 1)),),
        choices=tuple(choices),
        seat=seat,
        # During a conflict, a phone must not draw the tray away from it.
        camera=None if viewer.table.conflict else roll.dice_prompt(),
    )
