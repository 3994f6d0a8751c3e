"""Actions that make a roll, in public or in the game master's secret."""

from dataclasses import dataclass, field, replace

from rules.action import Action, Outcome, Undoing
from rules.anydice.events import RollCalled, RollCalledOff, RollMade
from rules.anydice.table import MOST_RECENT, Roll, Table
from rules.campaign import DIRECTOR
from rules.notation.expression import parse
from rules.notation.throws import Throw
from rules.polyhedra import Source
from rules.refusal import RuleError, require, tidy

# A roll of several throws is marked by the one that rests most on a person's word.
_BY_TRUST: tuple[Source, ...] = ("camera", "photo", "corrected", "typed")


@dataclass(frozen=True)
class _Step:
    """A secret roll is kept apart from the public one, so that nothing public changes with it."""

    secret: bool = field(default=False, kw_only=True)

    def _undoing(self, in_public: Undoing) -> Undoing:
        return Undoing.PASSED_OVER if self.secret else in_public

    def _with(self, table: Table, roll: Roll | None) -> Table:
        return replace(table, secret_roll=roll) if self.secret else replace(table, roll=roll)

    def _waiting(self, table: Table) -> Roll:
        if roll := table.waiting(self.secret):
            return roll
        raise RuleError("No roll is waiting for dice.")

    def _require_may_begin(self, table: Table, seat: int | None) -> None:
        require(seat == DIRECTOR or not self.secret, "Only the game master rolls in secret.")
        if roll := table.waiting(self.secret):
            raise RuleError(f"{table.name_of(roll.seat)} has a roll to finish first.")

    def _thrown(self, table: Table, roll: Roll, dice: Throw, source: Source) -> Outcome[Table]:
        source = max(roll.source, source, key=_BY_TRUST.index)
        roll = replace(roll, throws=(*roll.throws, dice), source=source)
        tally = roll.tally
        if tally.wanted:
            return Outcome(self._with(table, roll))
        made = RollMade(
            seat=roll.seat,
            name=table.name_of(roll.seat),
            label=roll.label,
            notation=roll.notation,
            dice=tally.dice,
            total=tally.total,
            modifier=parse(roll.notation).modifier if roll.notation else 0,
            source=source,
            secret=self.secret,
            corrects=roll.was_told,
        )
        if not (self.secret or roll.was_told):
            table = replace(table, rolls_made=table.rolls_made + 1)
        return Outcome(self._with(table, replace(roll, was_told=True)), (made,))


@dataclass(frozen=True)
class CallFor(_Step, Action[Table]):
    """Chooses a roll, which then waits for its dice."""

    seat: int | None
    notation: str
    label: str = ""

    @property
    def undoing(self) -> Undoing:
        return self._undoing(Undoing.ALLOWED)

    def apply(self, table: Table) -> Outcome[Table]:
        self._require_may_begin(table, self.seat)
        name = table.name_of(self.seat)
        roll = Roll(self.seat, tidy(self.label), str(parse(self.notation)))
        if self.secret:
            return Outcome(self._with(table, roll))
        if not roll.label:
            recent = tuple(dict.fromkeys((roll.notation, *table.recent)))
            table = replace(table, recent=recent[:MOST_RECENT])
        return Outcome(self._with(table, roll), (RollCalled(name, roll.label, roll.notation),))


@dataclass(frozen=True)
class CallOff(_Step, Action[Table]):
    """Gives up the roll that is waiting."""

    @property
    def undoing(self) -> Undoing:
        return self._undoing(Undoing.ALLOWED)

    def apply(self, table: Table) -> Outcome[Table]:
        called_off = RollCalledOff(table.name_of(self._waiting(table).seat))
        return Outcome(self._with(table, None), () if self.secret else (called_off,))


@dataclass(frozen=True)
class ThrowCalled(_Step, Action[Table]):
    """Gives the waiting roll the dice that it wants next."""

    dice: Throw
    source: Source

    @property
    def undoing(self) -> Undoing:
        return self._undoing(Undoing.BARRED)

    def apply(self, table: Table) -> Outcome[Table]:
        return self._thrown(table, self._waiting(table), self.dice, self.source)


@dataclass(frozen=True)
class ThrowAny(_Step, Action[Table]):
    """Adds up whatever dice were thrown, with no roll chosen."""

    seat: int | None
    dice: Throw
    source: Source

    @property
    def undoing(self) -> Undoing:
        return self._undoing(Undoing.BARRED)

    def apply(self, table: Table) -> Outcome[Table]:
        self._require_may_begin(table, self.seat)
        return self._thrown(table, Roll(self.seat), self.dice, self.source)


@dataclass(frozen=True)
class CorrectThrow(_Step, Action[Table]):
    """Puts right the last throw of the latest roll."""

    dice: Throw

    @property
    def undoing(self) -> Undoing:
        return self._undoing(Undoing.BARRED)

    def apply(self, table: Table) -> Outcome[Table]:
        roll = table.latest(self.secret)
        if roll is None or not roll.throws:
            raise RuleError("There is no throw to correct.")
        return self._thrown(table, replace(roll, throws=roll.throws[:-1]), self.dice, "corrected")
