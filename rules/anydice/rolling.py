"""Actions that make a roll, in public or in the game master's secret."""

from dataclasses import dataclass, field, replace

from rules.action import Action, Outcome, Undoing
from rules.anydice.events import DicePicked, RollCalled, RollCalledOff, RollMade, RollStands
from rules.anydice.table import MOST_RECENT, Roll, SecretMode, Table
from rules.campaign import DIRECTOR
from rules.notation.outcomes import Outcomes, require_fitting
from rules.notation.parsing import stored
from rules.notation.real_dice import Throw
from rules.notation.throws import Pick, corrected
from rules.polyhedra import Source
from rules.refusal import require, tidy

# A roll of several throws is marked by the one that rests most on a person's word.
_BY_TRUST: tuple[Source, ...] = ("camera", "photo", "corrected", "typed")


@dataclass(frozen=True)
class _Step:
    """A secret roll is kept apart from the public one, so that nothing public changes with it."""

    secret: bool = field(default=False, kw_only=True)

    def _undoing(self, in_public: Undoing) -> Undoing:
        return Undoing.PASSED_OVER if self.secret else in_public

    def _new(self, table: Table, roll: Roll) -> tuple[Table, Roll]:
        """Gives the roll its id."""
        require(roll.seat == DIRECTOR or not self.secret, "Only the game master rolls in secret.")
        if self.secret:
            table = replace(table, last_secret_id=table.last_secret_id + 1)
            return table, replace(roll, id=table.last_secret_id)
        table = replace(table, last_id=table.last_id + 1)
        return table, replace(roll, id=table.last_id)

    def _with(self, table: Table, roll: Roll) -> Table:
        """A roller's last roll can be corrected until they throw again."""
        outdated = [each for each in table.settled(self.secret) if each.seat == roll.seat]
        others = (
            each
            for each in table.rolls(self.secret)
            if each.id != roll.id and not (roll.throws and each in outdated)
        )
        return table.with_rolls((*others, roll), self.secret)

    def _named(self, table: Table, roll: int | None) -> Roll:
        """Format 2 named none, since it held only one."""
        if roll is not None:
            return table.roll_by_id(roll, self.secret)
        require(rolls := table.rolls(self.secret), "There is no such roll.")
        return rolls[-1]

    def _require_none_waiting(self, table: Table, seat: int | None) -> None:
        is_free = all(each.seat != seat for each in table.waiting(self.secret))
        require(is_free, f"{table.name_of(seat)} has a roll to finish first.")

    def _waiting(self, table: Table, roll: int | None) -> Roll:
        named = self._named(table, roll)
        require(named.tally.wanted, "That roll is not waiting for dice.")
        return named

    def _thrown(self, table: Table, roll: Roll, dice: Throw, source: Source) -> Outcome[Table]:
        if roll.has_just_picked:
            roll = replace(roll, source_before_push=roll.source)
        source = max(roll.source, source, key=_BY_TRUST.index)
        roll = replace(roll, throws=(*roll.throws, dice), source=source)
        return self._standing(table, roll)

    def _standing(self, table: Table, roll: Roll) -> Outcome[Table]:
        """Tells the roll's total, if it wants no more dice."""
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
            modifier=stored(roll.notation).modifier if roll.notation else 0,
            source=roll.source,
            secret=self.secret,
            corrects=roll.was_told,
            roll=roll.id,
            again=bool(roll.picks) and not roll.was_told,
            outcome=roll.outcome,
            parts=tally.parts,
        )
        if not (self.secret or roll.was_told or roll.picks):
            table = replace(table, rolls_made=table.rolls_made + 1)
        return Outcome(self._with(table, replace(roll, was_told=True)), (made,))


@dataclass(frozen=True)
class CallFor(_Step, Action[Table]):
    """Chooses a roll, which then waits for its dice."""

    seat: int | None
    notation: str
    label: str = ""
    outcomes: Outcomes = ()

    @property
    def undoing(self) -> Undoing:
        return self._undoing(Undoing.ALLOWED)

    def apply(self, table: Table) -> Outcome[Table]:
        name, expression = table.name_of(self.seat), stored(self.notation)
        self._require_none_waiting(table, self.seat)
        require_fitting(self.outcomes, expression)
        roll = Roll(self.seat, tidy(self.label), str(expression), outcomes=self.outcomes)
        table, roll = self._new(table, roll)
        if self.secret:
            return Outcome(self._with(table, roll))
        if not roll.label:
            recent = tuple(dict.fromkeys((roll.notation, *table.recent)))
            table = replace(table, recent=recent[:MOST_RECENT])
        return Outcome(self._with(table, roll), (RollCalled(name, roll.label, roll.notation),))


@dataclass(frozen=True)
class CallOff(_Step, Action[Table]):
    """Gives up a roll that is waiting. If it waits for dice thrown again, it stands as it was."""

    roll: int | None = None

    @property
    def undoing(self) -> Undoing:
        return self._undoing(Undoing.ALLOWED)

    def apply(self, table: Table) -> Outcome[Table]:
        roll = self._waiting(table, self.roll)
        others = (each for each in table.rolls(self.secret) if each.id != roll.id)
        told = () if self.secret else (RollCalledOff(table.name_of(roll.seat)),)
        if roll.is_being_pushed:
            stands = roll.without_push()
            return Outcome(self._with(table, stands), told and (RollStands(told[0].name),))
        return Outcome(table.with_rolls(others, self.secret), told)


@dataclass(frozen=True)
class ThrowCalled(_Step, Action[Table]):
    """Gives a waiting roll some or all of the dice that it wants next."""

    dice: Throw
    source: Source
    roll: int | None = None

    @property
    def undoing(self) -> Undoing:
        return self._undoing(Undoing.BARRED)

    def apply(self, table: Table) -> Outcome[Table]:
        return self._thrown(table, self._waiting(table, self.roll), self.dice, self.source)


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
        require(not (self.secret and table.waiting(True)), "A secret roll must be finished first.")
        return self._thrown(*self._new(table, Roll(self.seat)), self.dice, self.source)


@dataclass(frozen=True)
class CorrectThrow(_Step, Action[Table]):
    """Puts right a throw of a roll, which is its last unless another is named."""

    dice: Throw
    roll: int | None = None
    throw: int | None = None

    @property
    def undoing(self) -> Undoing:
        return self._undoing(Undoing.BARRED)

    def apply(self, table: Table) -> Outcome[Table]:
        roll = self._named(table, self.roll)
        require(roll.throws, "There is no throw to correct.")
        throws, picks = roll.throws, roll.picks
        at = len(throws) - 1 if self.throw is None else self.throw
        require(0 <= at < len(throws), "There is no such throw.")
        if any(pick.after > at for pick in roll.picks):
            require(len(self.dice) == len(throws[at]), "Some of these dice were thrown again.")
        if roll.notation:
            throws, picks = corrected(stored(roll.notation), throws, picks, at, self.dice)
        else:
            throws = (*throws[:at], self.dice, *throws[at + 1 :])
        source = max(roll.source, "corrected", key=_BY_TRUST.index)
        roll = replace(roll, throws=throws, picks=picks, source=source)
        for count in range(at + 1, len(throws)):
            if roll.before(count).picks == roll.picks and not roll.before(count).tally.wanted:
                return self._standing(table, roll.before(count))  # the misread called for the rest
        return self._standing(table, roll)


@dataclass(frozen=True)
class ThrowAgain(_Step, Action[Table]):
    """Picks dice of a finished roll, which then waits for them."""

    roll: int
    dice: tuple[int, ...]  # their numbers among all the roll's dice

    @property
    def undoing(self) -> Undoing:
        return self._undoing(Undoing.ALLOWED)

    def apply(self, table: Table) -> Outcome[Table]:
        roll = self._named(table, self.roll)
        self._require_none_waiting(table, roll.seat)
        lying = {each.number for each in roll.tally.lying}
        require(self.dice and set(self.dice) <= lying, "Pick the dice to throw again.")
        picks = (*roll.picks, Pick(len(roll.throws), tuple(sorted(set(self.dice)))))
        roll = replace(roll, picks=picks, was_told=False, waits_for_tray=True)
        picked = DicePicked(table.name_of(roll.seat), len(picks[-1].dice))
        return Outcome(self._with(table, roll), () if self.secret else (picked,))


@dataclass(frozen=True)
class SetSecretMode(Action[Table]):
    """Begins or ends the game master's secret rolls."""

    mode: SecretMode

    @property
    def undoing(self) -> Undoing:
        return Undoing.PASSED_OVER

    def apply(self, table: Table) -> Outcome[Table]:
        return Outcome(replace(table, secret_mode=self.mode))
