"""The table's own choices: the mode, its cap, and the Dueling variation."""

from dataclasses import dataclass, replace

from rules.action import Action, Outcome
from rules.contest.events import options as events
from rules.contest.table import Mode, Table
from rules.refusal import require

CAPS = range(21)


@dataclass(frozen=True)
class SetMode(Action[Table]):
    """Chooses Classical or Romantic mode."""

    mode: Mode

    def apply(self, table: Table) -> Outcome[Table]:
        require(table.contest is None, "The mode changes between contests.")
        table = replace(table, mode=self.mode)
        table.require_mode_fits()
        return Outcome(table, (events.ModeSet(self.mode),))


@dataclass(frozen=True)
class CapPairs(Action[Table]):
    """Limits how often a character may act with each Romantic pair in a game."""

    cap: int

    def apply(self, table: Table) -> Outcome[Table]:
        require(table.contest is None, "The cap changes between contests.")
        require(self.cap in CAPS, f"The cap runs from 0, for none, to {CAPS[-1]}.")
        return Outcome(replace(table, pair_cap=self.cap), (events.PairsCapped(self.cap),))


@dataclass(frozen=True)
class BeginGame(Action[Table]):
    """Starts the count of each pair's uses again."""

    def apply(self, table: Table) -> Outcome[Table]:
        return Outcome(replace(table, uses=()), (events.GameBegun(),))


@dataclass(frozen=True)
class SwitchDueling(Action[Table]):
    """Turns the Dueling variation on or off."""

    on: bool

    def apply(self, table: Table) -> Outcome[Table]:
        return Outcome(replace(table, dueling=self.on), (events.DuelingSwitched(self.on),))
