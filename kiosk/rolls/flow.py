"""The one way in which any page gets dice: ask, read, check, correct, accept."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, ClassVar

from kiosk.core import acts
from kiosk.core.uncounted import UncountedThrow
from kiosk.core.viewer import Viewer
from kiosk.rolls import corrections, late
from kiosk.rolls.calls import Call
from kiosk.rolls.fixes import fixes_for
from kiosk.rolls.hand_editor import HandEditor
from kiosk.rolls.logging_dice import log_dice
from kiosk.rolls.unchecked import Unchecked
from kiosk.rolls.wanted import Wanted, take_out
from kiosk.signals import Button, Sighted
from kiosk.ui.faces import Face, values_of
from kiosk.ui.view import Choice, DicePrompt, Key, Layout, Page, Pick, View
from rules.campaign import DIRECTOR
from rules.polyhedra import Source
from rules.refusal import GoneError, require

_MOST_QUICK_FIXES = 2


NOT_COUNTED = "A throw is not counted yet: check it."
BY_HAND_ID, LOOK_AGAIN_ID = "by hand", "look again"


@dataclass(frozen=True)
class Rolled:
    """The dice that a page asked for, and how they were obtained."""

    dice: tuple[Face, ...]
    source: Source


class _Accepted(dict[tuple[int | None, int | None], Sighted | None]):
    """What the camera saw of each roller's last roll, in case that is corrected afterwards."""


@dataclass
class RollFlow:
    """How a page gets the dice of one call. It comes back to the page that was on top as it began.

    A page passes its view through `ask`. A sure reading of the wanted dice goes straight to
    `accept`; anything else is shown for checking first.
    """

    CORRECT: ClassVar[str] = "Correct it"
    BY_HAND: ClassVar[str] = "Enter by hand"

    viewer: Viewer[Any]
    call: Call
    accept: Callable[[Rolled], object]
    subject: Callable[[], object] = lambda: None  # once this changes, the dice are not wanted
    then: Callable[[Rolled], object] = lambda rolled: None  # once the flow's pages have closed
    checker: int | None = field(init=False)  # the phone that checks doubtful dice, or the kiosk
    _depth: int = field(init=False)

    def __post_init__(self) -> None:
        self.checker, self._depth = self.viewer.phone, self.viewer.navigator.depth

    @property
    def who(self) -> str:
        return self.call.who

    @property
    def wanted(self) -> Wanted:
        return self.call.wanted

    @property
    def may_give(self) -> bool:
        """Whether this viewer may give the dice, or correct them."""
        viewer, call = self.viewer, self.call
        givers = (call.roller, DIRECTOR) if call.secret_to is None else (call.secret_to,)
        return viewer.at_kiosk or (viewer.kiosk.phones_may_roll and viewer.phone in givers)

    def ask(self, view: View) -> View:
        """Adds the ways to give the dice. On a phone, those are a photo and by hand."""
        tray = self.viewer.kiosk.tray
        if not self.may_give:
            return view
        unchecked = self.unchecked()
        view = replace(
            view,
            warning=view.warning or (NOT_COUNTED if unchecked else ""),
            choices=(*self.waiting_dice(), *view.choices, self.by_hand()),
        )
        if not self.viewer.at_kiosk:
            return replace(view, camera=replace(self.dice_prompt(), borrows_tray=False))
        return replace(
            view,
            warning=view.warning or ("" if tray.pending else tray.status),
            camera=self.dice_prompt(),
            topic=(view.topic, bool(tray.pending), len(unchecked)),
        )

    def dice_prompt(self) -> DicePrompt:
        call, wanted = self.call, self.wanted
        return DicePrompt(self.take, call.id, wanted.dice, wanted.kinds, secret_to=call.secret_to)

    def waiting_dice(self) -> list[Choice]:
        """For dice that settled before they were asked for, or were left unchecked."""
        if self.viewer.at_kiosk and self.viewer.kiosk.tray.pending:
            read = Choice("Read the dice in the tray", self.look_again, verb="Read")
            return [read, *self.unchecked()]
        return self.unchecked()

    def unchecked(self) -> list[Choice]:
        return [
            Choice("Check the uncounted throw", partial(self._review, each), detail=self.who)
            for each in self._unchecked.throws[:1]
        ]

    def by_hand(self, seen: Sighted | None = None) -> Choice:
        return Choice(self.BY_HAND, partial(self.edit, (), "typed", seen), id=BY_HAND_ID)

    def correction(self, dice: Sequence[Face], label: str = "Correct the dice…") -> Choice:
        """For dice that were accepted, while the rules still let them be changed."""
        seen = self._last_seen
        return Choice(label, partial(self.edit, dice, "corrected", seen, were_accepted=True))

    def fixes(self, dice: Sequence[Face], seen: Sighted | None = None) -> tuple[Pick, ...]:
        """For a view that shows these dice on a phone, where a tap on one puts it right."""
        seen = seen or self._last_seen

        def fix(meant: Sequence[Face]) -> None:
            if self.wanted.mismatch(meant):
                self.edit(meant, "corrected", seen)
            else:
                self.finish(meant, "corrected", seen)

        return () if self.viewer.at_kiosk else fixes_for(dice, self.wanted, fix)

    def look_again(self) -> None:
        self.viewer.kiosk.tray.look_again()

    def take(self, seen: Sighted) -> None:
        fits = not self.wanted.mismatch(self.wanted.faces_in(seen.sighting.reading))
        if self.viewer.may_be_a_hand(seen, fits=fits, in_secret=self.call.secret_to is not None):
            self.viewer.navigator.close_to(self._depth)
            self.open(partial(self._whose_dice, seen))
        else:
            self.read(seen)

    def keeping_secret(self, seen: Sighted) -> list[Choice]:
        """The ways to take dice that may be a hand as one."""
        return []

    def read(self, seen: Sighted) -> None:
        """For dice that are known to be this call's."""
        reading = seen.sighting.reading
        dice = self.wanted.faces_in(reading)
        if self.wanted.doubts(reading) or self.wanted.mismatch(dice):
            self.open_check(seen)
        else:
            self.finish(dice, seen.source, seen)

    def open_check(self, seen: Sighted) -> None:
        """The throw is kept until it is counted or discarded, whatever becomes of its page."""
        throw = self._unchecked.add(seen)
        if self.checker == self.viewer.phone:
            self._review(throw)

    def check(self, dice: Sequence[Face], seen: Sighted | None) -> View:
        """Shows the dice as read, with what is wrong and the ways to put it right."""
        advice = self.wanted.advice(seen.sighting.reading) if seen else ""
        mismatch = self.wanted.mismatch(dice)
        is_photo = seen is not None and seen.source == "photo"
        view = View(
            "check-roll",
            self.who,
            warning=mismatch or advice,
            picture=corrections.ringed_photo(seen) if seen else None,
            camera=replace(self.dice_prompt(), borrows_tray=not is_photo),
            topic=tuple(dice),
        )
        # A later throw in the tray has been counted already, or is someone's secret.
        is_in_the_tray = seen is None or seen is self.viewer.kiosk.tray.last_roll
        look_again = Choice("Look again", self.look_again, id=LOOK_AGAIN_ID)
        again = [look_again] if is_in_the_tray else []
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
            wanted,
            accept,
            corrections.doubtful_values(wanted, seen) if dice else {},
        )

    def finish(self, dice: Sequence[Face], source: Source, seen: Sighted | None) -> None:
        """If the rules refuse the dice, the page that holds them stays open."""
        viewer, rolled = self.viewer, Rolled(tuple(dice), source)
        strays = self.wanted.strays(dice)
        require(not strays, take_out(strays))
        self.accept(rolled)
        viewer.campaign.shared(_Accepted)[self.call.roller, self.call.secret_to] = seen
        self._unchecked.make_way_for(seen)
        viewer.navigator.close_to(self._depth)
        self.then(rolled)
        if seen and source != "typed" and self.call.secret_to is None:
            log_dice(viewer, self.who, self.wanted, seen, dice)
        if seen:
            corrections.keep_photo(viewer.kiosk, self.wanted, seen, dice)
        if seen and source == "corrected":
            corrections.learn_from(viewer.kiosk, self.wanted, seen, dice)

    @property
    def _last_seen(self) -> Sighted | None:
        return self.viewer.campaign.shared(_Accepted).get((self.call.roller, self.call.secret_to))

    @property
    def _unchecked(self) -> Unchecked:
        return Unchecked(self.viewer.campaign, self.call, self.checker)

    def _review(self, throw: UncountedThrow) -> None:
        viewer, subject = self.viewer, self.subject()
        dice = self.wanted.faces_in(throw.seen.sighting.reading)

        def page() -> View:
            require(throw in viewer.campaign.uncounted, "Those dice have been dealt with.")
            if self.subject() == subject:
                view = self.check(dice, throw.seen)
                return replace(view, choices=(*view.choices, late.discarding(viewer, throw)))
            if not viewer.at_kiosk:
                return late.too_late(viewer, throw, None)
            viewer.campaign.uncounted.remove([throw])
            raise GoneError("That roll is over, so the dice that were being checked do not count.")

        viewer.navigator.close_to(self._depth)
        self._open_to_its_audience(page)

    def _whose_dice(self, seen: Sighted) -> View:
        """It shows no die and no picture."""
        viewer, owner = self.viewer, None if seen.cup is None else self.viewer.seats.get(seen.cup)
        choices = (
            *self.keeping_secret(seen),
            Choice("Nobody's: take them out", viewer.navigator.close),
            Choice("They are for this roll", partial(self.read, seen), verb="Show", final=True),
        )
        prompt = f"The cup bears {owner}'s mark." if owner else "They may be someone's hand."
        return View(
            "secret-or-not",
            self.who,
            "Whose dice are these?",
            f"{prompt} Nothing has been shown.",
            choices=choices,
            camera=self.dice_prompt(),
        )

    def _quick_fixes(self, dice: Sequence[Face], seen: Sighted | None) -> list[Choice]:
        """For each die whose value is unclear, its second likeliest."""
        fixes: list[Choice] = []
        if self.wanted.strays(dice):
            return fixes
        for die, values in corrections.doubtful_values(self.wanted, seen).items():
            if die in dice and len(values) > 1:
                right, fixed = replace(die, value=values[1]), list(dice)
                fixed[fixed.index(die)] = right
                fix = partial(self.finish, fixed, "corrected", seen)
                fixes.append(Choice(f"The {die.numeral} is", fix, (right,), verb="Correct"))
        return fixes[:_MOST_QUICK_FIXES]

    def _values(self, read: Face, seen: Sighted) -> list[Choice]:
        """A lone die is put right at once: its value as read, then the next likeliest."""

        def offer(die: Face, source: Source) -> Choice:
            return Choice("", partial(self.finish, [die], source, seen), (die,), verb="It is this")

        values = seen.sighting.reading.dice[0].likeliest or values_of(read.sort)
        others = (replace(read, value=value) for value in values if value != read.value)
        return [offer(read, seen.source), *(offer(die, "corrected") for die in others)]

    def open(self, page: Page) -> None:
        """Opens one of the roll's pages, in secret if the roll is, for as long as it is wanted."""
        subject = self.subject()

        def while_wanted() -> View:
            require(self.subject() == subject, "That roll is no longer wanted.")
            return page()

        self._open_to_its_audience(while_wanted)

    def _open_to_its_audience(self, page: Page) -> None:
        if self.call.secret_to is None:
            self.viewer.navigator.open(page)
        else:
            acts.open_secretly(self.viewer, self.call.secret_to, page)
