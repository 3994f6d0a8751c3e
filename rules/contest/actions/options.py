"""The table's own choices: the mode, its cap, and the Dueling variation."""

from dataclasses import dataclass, replace

from rules.action import Action, Outcome
from rules.contest.table import Mode, Table
from rules.dice import counted
from rules.refusal import require

CAPS = range(21)


@dataclass(frozen=True)
class SetMode(Action[Table]):
    mode: Mode

    def apply(self, table: Table) -> Outcome[Table]:
        require(table.contest is None, "The mode changes between contests.")
        table = replace(table, mode=self.mode)
        table.require_mode_fits()
        return Outcome(table, (f"The mode is {self.mode.title()}.",))


@dataclass(frozen=True)
class CapPairs(Action[Table]):
    cap: int

    def apply(self, table: Table) -> Outcome[Table]:
        require(table.contest is None, "The cap changes between contests.")
        require(self.cap in CAPS, f"The cap runs from 0, for none, to {CAPS[-1]}.")
        often = f"{counted(self.cap, 'time')} in a game" if self.cap else "freely"
        return Outcome(replace(table, pair_cap=self.cap), (f"Each pair may be used {often}.",))


@dataclass(frozen=True)
class BeginGame(Action[Table]):
    def apply(self, table: Table) -> Outcome[Table]:
        return Outcome(replace(table, uses=()), ("A new game begins, and every pair is fresh.",))


@dataclass(frozen=True)
class SwitchDueling(Action[Table]):
    on: bool

    def apply(self, table: Table) -> Outcome[Table]:
        told = f"The Dueling variation is {'on' if self.on else 'off'}."
        return Outcome(replace(table, dueling=self.on), (told,))
