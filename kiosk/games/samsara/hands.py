"""Taking a seat's hand. Even a doubtful reading is recorded, so that a change to it is marked."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from kiosk.games.samsara import cup_changes
from kiosk.games.samsara.viewer import SamsaraViewer
from kiosk.rolls.calls import Call, call_id
from kiosk.rolls.flow import LOOK_AGAIN_ID, Rolled, RollFlow
from kiosk.rolls.wanted import ByColour, as_dice, dice_of, take_out
from kiosk.signals import Sighted
from kiosk.ui.faces import Face, faces
from kiosk.ui.view import Choice, Page, View
from rules.campaign import DIRECTOR
from rules.dice import Pool, Role, count_dice
from rules.polyhedra import Source
from rules.refusal import require
from rules.samsara.actions.bidding import Confirm, Roll
from rules.samsara.view import Stage
from vision.reading import Reading, remains_of


def require_unclaimed(viewer: SamsaraViewer, reading: Reading, seat: int | None = None) -> None:
    """Reading someone else's secret dice would give them away."""
    for other in viewer.public.seats:
        counted = viewer.shared.seen.get(other.seat)
        if counted and other.seat != seat and other.stage in (Stage.TO_BID, Stage.LOCKED):
            theirs = remains_of(counted.sighting.reading, reading)
            require(not theirs, f"These dice were already read for {other.name}.")
    require(not remains_of(viewer.shared.secret_roll, reading), "Take the last dice out first.")


def _is_sure(viewer: SamsaraViewer, seat: int) -> bool:
    seen = viewer.shared.seen.get(seat)
    return seen is not None and seen.sighting.reading.sure


class HandRoll(RollFlow):
    """One seat's roll for this round. Its check follows from the game, so a restart keeps it."""

    viewer: SamsaraViewer

    def __init__(self, viewer: SamsaraViewer, seat: int) -> None:
        who = viewer.public.at(seat)
        roles = (Role.TROUBLE,) if seat == DIRECTOR else tuple(Role)
        this_round = viewer.public.scene, viewer.public.round_number, viewer.table.rounds_voided
        wanted = ByColour(who.pool, roles, viewer.kiosk.colours)
        super().__init__(
            viewer,
            Call(
                id=call_id("hand", *this_round, seat), who=who.name, wanted=wanted, secret_to=seat
            ),
            self._record,
            subject=lambda: (viewer.private(seat).dice, viewer.public.bids),
            then=lambda rolled: viewer.navigator.go_home(),
        )
        self.seat, self._seen = seat, viewer.shared.seen.get(seat)

    def take(self, seen: Sighted) -> None:
        viewer, seat, reading = self.viewer, self.seat, seen.sighting.reading
        require_unclaimed(viewer, reading, seat)
        strays = self.wanted.strays(self.wanted.faces_in(reading))
        require(not strays or len(dice_of(reading)) > 1, take_out(strays))
        draw = viewer.kiosk.chance.random()
        is_sure = not self.wanted.doubts(reading)
        viewer.do(Roll(seat, dice_of(reading), seen.source, is_sure, draw))
        viewer.shared.seen[seat], viewer.shared.second_look = seen, None
        if seat in viewer.kiosk.linked_seats() and viewer.public.at(seat).stage is Stage.TO_BID:
            viewer.shared.picked = None

    @property
    def is_sure(self) -> bool:
        """Whether the camera vouches for the dice, whatever the pool is."""
        return _is_sure(self.viewer, self.seat)

    def look_again(self) -> None:
        viewer, tray = self.viewer, self.viewer.kiosk.tray
        viewer.shared.second_look = self.seat
        tray.look_again()
        viewer.navigator.go_home()
        viewer.notify(tray.fault or ("" if tray.occupied else "Put the dice back in."))

    def change(self, source: Source) -> None:
        """Opens the hand as it stands to be corrected, or none of it to be typed."""
        held = faces(self.viewer.private(self.seat).dice)
        self.edit(held if source == "corrected" else (), source, self._seen)

    def editor(
        self, dice: Sequence[Face], accept: Callable[[Sequence[Face]], None], seen: Sighted | None
    ) -> Page:
        editor, title = super().editor(dice, accept, seen), "Correct the dice"
        return lambda: replace(editor(), title=title if dice else "Enter by hand")

    def what_is_wrong(self) -> str:
        """Fit for the public screen: it names no value."""
        counted = faces(self.viewer.public.at(self.seat).seen or Pool())
        advice = self.wanted.advice(self._seen.sighting.reading) if self._seen else ""
        found = [self.wanted.mismatch(counted), advice]
        return " ".join(filter(None, found))

    def checking(self) -> View:
        view = self.check(faces(self.viewer.private(self.seat).dice), self._seen)
        choices = list(view.choices)
        if not self.is_sure and cup_changes.question(self.viewer, self.seat):
            choices.insert(0, choices.pop(len(self.new_pools())))  # it is likelier to be misread
        if not self.viewer.at_kiosk:  # from afar, it could read whatever is in the tray by now
            choices = [each for each in choices if each.id != LOOK_AGAIN_ID]
        return replace(view, name="check", title="Check the dice", choices=(*choices,), camera=None)

    def confirmation(self, dice: Sequence[Face], seen: Sighted | None) -> list[Choice]:
        pool, held = self.viewer.public.at(self.seat).pool, Pool.of(as_dice(dice))
        confirm = partial(self.viewer.do, Confirm(self.seat))
        if pool == held:
            label = "These are right"
        elif pool is None:
            label = f"My pool is {held}"
        else:
            return self.new_pools()
        return [Choice(label, confirm, verb="Confirm")]

    def new_pools(self) -> list[Choice]:
        """The ways to take a cup that does not hold its pool as it is."""
        viewer, held = self.viewer, self.viewer.public.at(self.seat).seen or Pool()
        choices = cup_changes.answers(viewer, self.seat, partial(_is_sure, viewer))
        if self.seat == DIRECTOR and held.size == held.trouble:
            confirm = partial(viewer.do, Confirm(self.seat))
            choices.append(Choice(f"Accept {count_dice(held.size)}", confirm, verb="Confirm"))
        return choices

    def _record(self, rolled: Rolled) -> None:
        draw = self.viewer.kiosk.chance.random()
        self.viewer.do(Roll(self.seat, as_dice(rolled.dice), rolled.source, draw=draw))
