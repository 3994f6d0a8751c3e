"""The roll flow of Any dice, which knows the dice that it has counted from those that are new."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import dist
from pathlib import Path

from pydantic import TypeAdapter

from kiosk.games.dice.wanted import ByKind, as_throw
from kiosk.rolls.flow import RollFlow
from kiosk.rolls.wanted import by_kind
from kiosk.signals import Sighted
from kiosk.storage.notes import Note
from kiosk.ui.faces import Face
from kiosk.ui.view import Choice, DicePrompt, View
from rules.anydice.rolling import ThrowAgain
from rules.anydice.seating import TakeDice
from rules.anydice.table import Roll, Table
from rules.campaign import DIRECTOR
from rules.polyhedra import Source
from vision.kinds import Kind
from vision.reading import Reading, SeenDie, Tray, lies_in

_SAME_PLACE = 0.3  # in dice
_MOST_COLOUR_FIXES = 3

# As stored: the roll, whose secret it is, and each die's value, colour, x, y, size and kind.
_Row = tuple[int, int | None, list[tuple[int, str, float, float, float, Kind]]]
_ROW: TypeAdapter[_Row] = TypeAdapter(_Row)


@dataclass
class _Counted:
    """The dice in the tray that are part of a roll. They may still lie there after a restart."""

    dice: tuple[SeenDie, ...] = ()
    roll: int = 0
    secret_to: int | None = None
    since: Sighted | None = None  # the tray's last whole throw when they were counted
    moved: Sighted | None = None  # those that have moved since, until they are counted too
    with_moved: tuple[SeenDie, ...] = ()  # all that then lay there
    note: Note[_Row] | None = None

    def recall(self, campaign_file: Path) -> None:
        if self.note is None:
            self.note = Note(campaign_file, "counted", _ROW, (0, None, []))
            self.roll, self.secret_to, dice = self.note.value
            self.dice = tuple(
                SeenDie(value, colour, x, y, size, kind=kind)
                for value, colour, x, y, size, kind in dice
            )

    def keep(self, dice: tuple[SeenDie, ...]) -> None:
        self.dice = dice
        if self.note:
            rows = [(d.value, d.colour, d.x, d.y, d.size, d.kind) for d in dice]
            self.note.hold((self.roll, self.secret_to, rows))

    def lie_in(self, reading: Reading) -> bool:
        """A fresh throw can leave a die or two as they were, but hardly most of them.

        After a restart the camera takes whatever it finds for a throw, even a lone die.
        """
        unmoved = sum(lies_in(die, Reading(self.dice)) for die in reading.dice)
        return 2 * unmoved > len(self.dice) >= (2 if self.since else 1)


def _elsewhere(dice: Sequence[SeenDie], others: Sequence[SeenDie]) -> tuple[SeenDie, ...]:
    """Those in whose place none of the others lies. A face that is read anew has not moved."""
    return tuple(
        die
        for die in dice
        if all(dist((die.x, die.y), (each.x, each.y)) >= _SAME_PLACE * die.size for each in others)
    )


def _faces(dice: Sequence[SeenDie]) -> Counter[tuple[str, int]]:
    return Counter((by_kind(die).sort.value, die.value) for die in dice)


def _kinds(dice: Sequence[SeenDie]) -> Counter[str]:
    return Counter(by_kind(die).sort.value for die in dice)


def _numbers_of(gone: Sequence[SeenDie], roll: Roll) -> tuple[int, ...]:
    """Which of the roll's dice these were. Any that is none of them is left out."""
    lying, numbers = list(roll.tally.lying), []
    for die in as_throw(list(map(by_kind, gone))):
        alike = [each for each in lying if (each.die.kind, each.die.value) == (die.kind, die.value)]
        if alike:
            lying.remove(found := max(alike, key=lambda each: each.die.colour == die.colour))
            numbers.append(found.number)
    return tuple(numbers)


@dataclass
class TrayFlow(RollFlow):
    """Dice may be thrown beside those that lie in the tray, and some of those thrown again."""

    roll: int | None = None  # the one that waits for these dice, if any does
    next_throw: Callable[[Roll], RollFlow] | None = None  # for a roll whose dice have moved

    def dice_prompt(self) -> DicePrompt:
        return replace(super().dice_prompt(), takes_moved=True)

    def take(self, seen: Sighted) -> None:
        counted, reading = self._counted, seen.sighting.reading
        is_ours = seen.source == "camera" and counted.secret_to == self.call.secret_to
        if seen.sighting.tray is Tray.LINGERING:
            if is_ours and counted.dice and counted.since is self.viewer.kiosk.tray.last_roll:
                self._take_moved(seen)
            return
        if seen.source != "camera" or not counted.lie_in(reading):
            super().take(seen)
        elif is_ours:
            counted.since = self.viewer.kiosk.tray.last_roll
            self._take_moved(seen)
        else:
            self._say("Those dice were for another roll. Take them out.")

    def check(self, dice: Sequence[Face], seen: Sighted | None) -> View:
        """Another seat may take the dice while a throw is being checked, which then waits."""

        def claim(seat: int) -> None:
            if seat != self.call.roller and self.call.secret_to is None:
                self.viewer.announce(TakeDice(seat))
                self.viewer.navigator.go_home()

        return replace(super().check(dice, seen), on_claim=claim)

    def confirmation(self, dice: Sequence[Face], seen: Sighted | None) -> list[Choice]:
        """With a way to give each die whose colour is unclear its other part."""
        fixes, wanted = [], self.wanted
        if seen and isinstance(wanted, ByKind):
            unclear = filter(wanted.has_unclear_colour, seen.sighting.reading.dice)
            for die in (each for each in map(wanted.face_of, unclear) if each in dice):
                for right in wanted.recoloured(die):
                    fixed = list(dice)
                    fixed[fixed.index(die)] = right
                    label = f"The {die.numeral} is {right.colour or f'not {die.colour}'}"
                    if not wanted.mismatch(fixed):
                        fix = partial(self.finish, fixed, "corrected", seen)
                        fixes.append(Choice(label, fix, (right,), verb="Correct"))
        return [*super().confirmation(dice, seen), *fixes[:_MOST_COLOUR_FIXES]]

    def finish(self, dice: Sequence[Face], source: Source, seen: Sighted | None) -> None:
        super().finish(dice, source, seen)
        counted, tray = self._counted, self.viewer.kiosk.tray
        if seen and (seen is tray.last_roll or seen is counted.moved):
            counted.roll, counted.secret_to = self._rolls[-1].id, self.call.secret_to
            counted.keep(
                counted.with_moved if seen is counted.moved else seen.sighting.reading.dice
            )
            counted.since, counted.moved = tray.last_roll, None

    @property
    def _counted(self) -> _Counted:
        counted = self.viewer.campaign.shared(_Counted)
        counted.recall(self.viewer.campaign.journal.path)
        return counted

    @property
    def _rolls(self) -> tuple[Roll, ...]:
        secret = self.call.secret_to is not None
        table: Table = self.viewer.seen_by(DIRECTOR) if secret else self.viewer.table
        return table.rolls(secret)

    def _take_moved(self, seen: Sighted) -> None:
        counted, now = self._counted, seen.sighting.reading.dice
        new, gone = _elsewhere(now, counted.dice), _elsewhere(counted.dice, now)
        roll = next((each for each in self._rolls if each.id == counted.roll), None)
        if not new:
            if seen.sighting.tray is Tray.ROLLED:
                self._say("These dice have been counted already.")
            return
        # A die that still counts, and shows the same face elsewhere, may only have been pushed.
        standing = _faces(gone)
        if roll and roll.id == self.roll:
            standing &= Counter((each.die.kind, each.die.value) for each in roll.tally.lying)
        if not _faces(new) - standing:
            counted.keep(now if len(new) == len(gone) else counted.dice)
            return
        reading = replace(seen.sighting.reading, dice=new)
        moved = replace(seen, sighting=replace(seen.sighting, reading=reading), jpeg=b"")
        counted.moved, counted.with_moved = moved, now
        if self.roll is not None and _faces(new) & standing:
            self.open_check(moved)
        elif self.roll is not None:
            self.read(moved)
        elif not gone:
            self._say("Those dice are not counted. Take them all out for a new roll.")
        elif roll and not roll.tally.wanted and _kinds(new) == _kinds(gone):
            self._throw_again(roll, _numbers_of(gone, roll), moved)

    def _throw_again(self, roll: Roll, numbers: tuple[int, ...], moved: Sighted) -> None:
        """The roll keeps its roller and its notation, and only the new dice are counted."""
        if self.next_throw and len(numbers) == len(moved.sighting.reading.dice):
            self.viewer.do(ThrowAgain(roll.id, numbers, secret=self.call.secret_to is not None))
            flow = self.next_throw(self._rolls[-1])
            flow.checker = self.checker
            flow.read(moved)

    def _say(self, notice: str) -> None:
        seat = self.call.secret_to
        self.viewer.notify(notice, "" if seat is None else self.viewer.seats[seat])
