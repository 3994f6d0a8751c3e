"""The one way in which any page gets dice: ask, read, check, correct, accept."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, ClassVar

from kiosk.core import acts
from kiosk.core.viewer import Viewer
from kiosk.rolls import corrections
from kiosk.rolls.fixes import fixes_for
from kiosk.rolls.hand_editor import HandEditor
from kiosk.rolls.logging_dice import log_dice
from kiosk.rolls.wanted import Wanted
from kiosk.signals import Button, Sighted
from kiosk.ui.faces import Face, values_of
from kiosk.ui.view import Choice, DicePrompt, Key, Layout, Page, Pick, View
from rules.campaign import DIRECTOR
from rules.polyhedra import Source
from rules.refusal import require

_MOST_QUICK_FIXES = 2


@dataclass(frozen=True)
class Rolled:
    """The dice that a page asked for, and how they were obtained."""

    dice: tuple[Face, ...]
    source: Source


class _Accepted(dict[str, Sighted | None]):
    """What the camera saw of each roller's last roll, in case that is corrected afterwards."""


@dataclass
class RollFlow:
    """A roll that a page is waiting for. It comes back to the page that was on top as it began.

    A page passes its view through `ask`. A sure reading of the wanted dice goes straight to
    `accept`; anything else is shown for checking first.
    """

    CORRECT: ClassVar[str] = "Correct it"
    BY_HAND: ClassVar[str] = "Enter by hand"

    viewer: Viewer[Any]
    who: str
    wanted: Wanted
    accept: Callable[[Rolled], object]
    secret_to: int | None = None  # the one seat that may see the dice
    subject: Callable[[], object] = lambda: None  # once this changes, the roll is not wanted
    then: Callable[[Rolled], object] = lambda rolled: None  # once the flow's pages have closed
    roller: int | None = None  # whose phone may give an open roll, besides the Director's
    _depth: int = field(init=False)

    def __post_init__(self) -> None:
        self._depth = self.viewer.navigator.depth

    @property
    def may_give(self) -> bool:
        """Whether this viewer may give the dice, or correct them."""
        givers = (self.roller, DIRECTOR) if self.secret_to is None else (self.secret_to,)
        viewer = self.viewer
        return viewer.at_kiosk or (viewer.kiosk.phones_may_roll and viewer.phone in givers)

    def ask(self, view: View) -> View:
        """Adds the ways to give the dice. On a phone, those are a photo and by hand."""
        tray = self.viewer.kiosk.tray
        if not self.may_give:
            return view
        if not self.viewer.at_kiosk:
            dice_prompt = replace(self.dice_prompt(), borrows_tray=False)
            return replace(view, choices=(*view.choices, self.by_hand()), camera=dice_prompt)
        return replace(
            view,
            warning=view.warning or ("" if tray.pending else tray.status),
            choices=(*self.waiting_dice(), *view.choices, self.by_hand()),
            camera=self.dice_prompt(),
            topic=(view.topic, bool(tray.pending)),
        )

    def dice_prompt(self) -> DicePrompt:
        return DicePrompt(self.take, self.wanted.dice, self.wanted.kinds)

    def waiting_dice(self) -> list[Choice]:
        """For dice that settled before they were asked for."""
        if self.viewer.at_kiosk and self.viewer.kiosk.tray.pending:
            return [Choice("Read the dice in the tray", self.look_again, verb="Read")]
        return []

    def by_hand(self, seen: Sighted | None = None) -> Choice:
        return Choice(self.BY_HAND, partial(self.edit, (), "typed", seen))

    def correction(self, dice: Sequence[Face], label: str = "Correct the dice…") -> Choice:
        """For dice that were accepted, while the rules still let them be changed."""
        seen = self.viewer.campaign.shared(_Accepted).get(self.who)
        return Choice(label, partial(self.edit, dice, "corrected", seen, were_accepted=True))

    def fixes(self, dice: Sequence[Face], seen: Sighted | None = None) -> tuple[Pick, ...]:
        """For a view that shows these dice on a phone, where a tap on one puts it right."""
        seen = seen or self.viewer.campaign.shared(_Accepted).get(self.who)

        def fix(meant: Sequence[Face]) -> None:
            if self.wanted.mismatch(meant):
                self.edit(meant, "corrected", seen)
            else:
                self.finish(meant, "corrected", seen)

        return () if self.viewer.at_kiosk else fixes_for(dice, self.wanted.sorts, fix)

    def look_again(self) -> None:
        self.viewer.kiosk.tray.look_again()

    def take(self, seen: Sighted) -> None:
        reading = seen.sighting.reading
        dice = self.wanted.faces_in(reading)
        if self.wanted.doubts(reading) or self.wanted.mismatch(dice):
            self.open_check(dice, seen)
        else:
            self.finish(dice, seen.source, seen)

    def open_check(self, dice: Sequence[Face], seen: Sighted) -> None:
        self.viewer.navigator.close_to(self._depth)
        self.open(partial(self.check, dice, seen))

    def check(self, dice: Sequence[Face], seen: Sighted | None) -> View:
        """Shows the dice as read, with what is wrong and the ways to put it right."""
        doubts = self.wanted.doubts(seen.sighting.reading) if seen else []
        mismatch = self.wanted.mismatch(dice)
        is_photo = seen is not None and seen.source == "photo"
        view = View(
            "check-roll",
            self.who,
            warning=mismatch or (doubts[0].advice if doubts else ""),
            picture=corrections.ringed_photo(seen) if seen else None,
            camera=replace(self.dice_prompt(), borrows_tray=not is_photo),
            topic=tuple(dice),
        )
        again = [] if is_photo else [Choice("Look again", self.look_again)]
        is_lone = self.wanted.is_lone_polyhedron
        asks_the_value = is_lone and not mismatch
        if not self.viewer.at_kiosk:
            prompt = "Tap what the die shows." if asks_the_value else "Tap a die that was misread."
            view = replace(view, headline="Check the dice", prompt=prompt)
        if seen and asks_the_value:
            values = self._values(dice[0], seen)
            return replace(view, choices=(*values, *again), layout=Layout.TILES)
        correct = Choice(self.CORRECT, partial(self.edit, dice, "corrected", seen))
        choices = [
            *self.confirmation(dice, seen),
            *self._quick_fixes(dice, seen),
            *again,
            None if is_lone else correct,
        ]
        return replace(
            view,
            dice=corrections.with_doubts(self.wanted, dice, seen),
            choices=(*filter(None, choices), self.by_hand(seen)),
            picks=self.fixes(dice, seen),
        )

    def confirmation(self, dice: Sequence[Face], seen: Sighted | None) -> list[Choice]:
        if seen is None or self.wanted.mismatch(dice):
            return []
        right = partial(self.finish, dice, seen.source, seen)
        return [Choice("These are right", right, verb="Confirm")]

    def edit(
        self,
        dice: Sequence[Face],
        source: Source,
        seen: Sighted | None = None,
        *,
        were_accepted: bool = False,
    ) -> None:
        def done(meant: Sequence[Face]) -> None:
            if were_accepted and Counter(meant) == Counter(dice):  # it is no correction
                self.viewer.navigator.close_to(self._depth)
            else:
                self.finish(meant, source, seen)

        editor = self.editor(dice, done, seen)

        def abandon() -> None:
            self.viewer.navigator.close()
            self.viewer.notify("Your changes to the dice were not kept.")

        def page() -> View:
            view = editor()
            if view.unsaved and self.viewer.at_kiosk:
                return replace(view, keys={Button.BACK: Key("Discard", abandon), **view.keys})
            return view

        self.open(page)

    def editor(
        self, dice: Sequence[Face], accept: Callable[[Sequence[Face]], None], seen: Sighted | None
    ) -> Page:
        wanted = self.wanted
        return HandEditor(
            self.who,
            [] if wanted.is_lone_polyhedron else list(dice),
            wanted.dice,
            wanted.sorts,
            accept,
            wanted.reminder,
            corrections.doubtful_values(wanted, seen) if dice else {},
        )

    def finish(self, dice: Sequence[Face], source: Source, seen: Sighted | None) -> None:
        """If the rules refuse the dice, the page that holds them stays open."""
        viewer, rolled = self.viewer, Rolled(tuple(dice), source)
        self.accept(rolled)
        viewer.campaign.shared(_Accepted)[self.who] = seen
        viewer.navigator.close_to(self._depth)
        self.then(rolled)
        if seen and source != "typed" and self.secret_to is None:
            log_dice(viewer, self.who, self.wanted, seen, dice)
        if seen:
            corrections.keep_photo(viewer.kiosk, self.wanted, seen, dice)
        if seen and source == "corrected":
            corrections.learn_from(viewer.kiosk, self.wanted, seen, dice)

    def _quick_fixes(self, dice: Sequence[Face], seen: Sighted | None) -> list[Choice]:
        """For each die whose value is unclear, its second likeliest."""
        fixes = []
        for die, values in corrections.doubtful_values(self.wanted, seen).items():
            if die.value and die in dice and len(values) > 1:
                right, fixed = replace(die, value=values[1]), list(dice)
                fixed[fixed.index(die)] = right
                fix = partial(self.finish, fixed, "corrected", seen)
                fixes.append(Choice(f"The {die.value} is", fix, (right,), verb="Correct"))
        return fixes[:_MOST_QUICK_FIXES]

    def _values(self, read: Face, seen: Sighted) -> list[Choice]:
        """A lone die is put right at once: its value as read, then the next likeliest."""

        def offer(die: Face, source: Source) -> Choice:
            return Choice("", partial(self.finish, [die], source, seen), (die,), verb="It is this")

        values = seen.sighting.reading.dice[0].likeliest or values_of(read.sort)
        others = (Face(read.sort, value) for value in values if value != read.value)
        return [offer(read, seen.source), *(offer(die, "corrected") for die in others)]

    def open(self, page: Page) -> None:
        """Opens one of the roll's pages, in secret if the roll is, for as long as it is wanted."""
        subject = self.subject()

        def while_wanted() -> View:
            require(self.subject() == subject, "That roll is no longer wanted.")
            return page()

        if self.secret_to is None:
            self.viewer.navigator.open(while_wanted)
        else:
            acts.open_secretly(self.viewer, self.secret_to, while_wanted)
