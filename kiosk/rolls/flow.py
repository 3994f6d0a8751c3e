"""Taking an open roll of dice with numerals, from the camera or by hand."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from kiosk.core.viewer import Session
from kiosk.rolls.corrections import doubtful_values, learn_from_correction, ringed_photo
from kiosk.rolls.hand_editor import HandEditor
from kiosk.signals import Sighted
from kiosk.ui.view import Catch, Choice, Face, Layout, View, polyhedra, values_of
from rules.polyhedra import Pile, Polyhedral, Roll, Source, rolled_pile, spell_pile
from rules.refusal import require
from vision.kinds import Kind
from vision.reading import Problem, Reading, SeenDie


def face_of(die: SeenDie) -> Face:
    """A die with pips is a d6 like any other."""
    return Face(Kind(f"d{die.kind.sides}"), die.value)


def problems_of(reading: Reading) -> list[Problem]:
    return [problem for problem in reading.problems if problem is not Problem.COLOUR]


def kinds_in(pile: Pile) -> frozenset[Kind]:
    return frozenset(kind for kind in Kind if kind.sides in pile)


def read_tray(session: Session[Any]) -> list[Choice]:
    """For dice that settled before they were asked for."""
    waiting = session.at_kiosk and session.tray.pending
    return [Choice("Read the dice in the tray", session.tray.look_again, verb="Read")] * bool(
        waiting
    )


def _roll_of(dice: Sequence[Face]) -> Roll:
    return tuple(Polyhedral(len(values_of(die.sort)), die.value) for die in dice)


@dataclass(frozen=True)
class Wanted:
    """A roll that the game is waiting for."""

    session: Session[Any]
    title: str
    pile: Pile
    accept: Callable[[Roll, Source], object]
    subject: Callable[[], object]  # if a phone changes this, the roll is no longer wanted

    def asked_for(self, view: View) -> View:
        """Dice are rolled at the kiosk, so a phone gets the view as it is."""
        session = self.session
        if not session.at_kiosk:
            return view
        by_hand = Choice("Enter by hand", partial(self.edit, (), "typed"))
        return replace(
            view,
            warning=view.warning or (session.tray.status if not session.tray.pending else ""),
            choices=(*read_tray(session), *view.choices, by_hand),
            catch=self._catch(),
            topic=(view.topic, bool(session.tray.pending)),
        )

    def correction(self, roll: Roll, label: str = "Correct the dice…") -> list[Choice]:
        edit = partial(self.edit, polyhedra(roll), "corrected")
        return [Choice(label, edit)] * self.session.at_kiosk

    def edit(self, dice: Sequence[Face], source: Source, seen: Sighted | None = None) -> None:
        wanted = [face.sort for face in polyhedra(self.pile)]
        editor = HandEditor(
            self.title,
            list(dice) if len(wanted) > 1 else [],
            wanted,
            list(dict.fromkeys(wanted)),
            partial(self._finish, source, seen),
            self._mismatch,
            doubtful_values(seen, face_of),
        )
        self._open(editor)

    def _open(self, page: Callable[[], View]) -> None:
        subject = self.subject()

        def while_wanted() -> View:
            require(self.subject() == subject, "That roll is no longer wanted.")
            return page()

        self.session.navigator.open(while_wanted)

    def _catch(self) -> Catch:
        return Catch(self._take, pile=self.pile, kinds=kinds_in(self.pile))

    def _mismatch(self, dice: Sequence[Face]) -> str:
        seen = rolled_pile(_roll_of(dice))
        return f"{spell_pile(self.pile)} expected; {spell_pile(seen)} seen." * (seen != self.pile)

    def _finish(self, source: Source, seen: Sighted | None, dice: Sequence[Face]) -> None:
        self.accept(_roll_of(dice), source)
        self.session.navigator.go_home()
        learn_from_correction(self.session, seen, face_of, dice)

    def _take(self, seen: Sighted) -> None:
        reading = seen.sighting.reading
        dice = [face_of(die) for die in reading.dice]
        self.session.navigator.go_home()
        if problems_of(reading) or self._mismatch(dice):
            self._open(partial(self._check, seen, dice))
        else:
            self._finish("camera", None, dice)

    def _check(self, seen: Sighted, dice: Sequence[Face]) -> View:
        reading, mismatch = seen.sighting.reading, self._mismatch(dice)
        view = View(
            "check-roll",
            self.title,
            warning=mismatch or problems_of(reading)[0].advice,
            photo=ringed_photo(seen),
            catch=self._catch(),
        )
        again = Choice("Look again", self.session.tray.look_again)
        right = partial(self._finish, "camera", None, dice)
        if len(dice) == 1 and not mismatch:
            values = reading.dice[0].likeliest or values_of(dice[0].sort)
            others = [Face(dice[0].sort, value) for value in values if value != dice[0].value]
            choices = [Choice("", right, (dice[0],), verb="It is this")]
            choices += [
                Choice(
                    "", partial(self._finish, "corrected", seen, [die]), (die,), verb="It is this"
                )
                for die in others
            ]
            return replace(view, choices=(*choices, again), layout=Layout.TILES)
        choices = [Choice("These are right", right, verb="Confirm")] * (not mismatch)
        choices.append(again)
        if len(self.pile) > 1:
            choices.append(Choice("Correct it", partial(self.edit, dice, "corrected", seen)))
        choices.append(Choice("Enter by hand", partial(self.edit, (), "typed")))
        doubts = (die.doubt not in (None, Problem.COLOUR) for die in reading.dice)
        shown = (replace(die, doubtful=doubt) for die, doubt in zip(dice, doubts, strict=True))
        return replace(view, dice=tuple(shown), choices=tuple(choices))
