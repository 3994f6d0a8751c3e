"""Calling for a place's dice or a trust roll, and calling that off."""

from dataclasses import dataclass, replace

from rules.action import Action, Outcome, Undoing
from rules.refusal import require
from rules.samsara.karma_calls import KarmaCall
from rules.samsara.table import Table


@dataclass(frozen=True)
class CallForKarma(Action[Table]):
    """Opens a call, in place of any that the same screen had open."""

    call: KarmaCall

    @property
    def undoing(self) -> Undoing:
        return Undoing.PASSED_OVER

    def apply(self, table: Table) -> Outcome[Table]:
        require(table.can_answer(self.call), "There is nothing to roll for.")
        others = (each for each in table.karma_calls if each.by_phone != self.call.by_phone)
        return Outcome(replace(table, karma_calls=(*others, self.call)))


@dataclass(frozen=True)
class CallOffKarma(Action[Table]):
    """Closes a call that has had no dice."""

    call: int

    @property
    def undoing(self) -> Undoing:
        return Undoing.PASSED_OVER

    def apply(self, table: Table) -> Outcome[Table]:
        return Outcome(table.without_call(self.call))
