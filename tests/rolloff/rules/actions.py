"""The moves of Roll-off."""

from dataclasses import dataclass, replace

from rules.action import Action, Outcome, Undoing
from rules.campaign import newcomer, unused_name
from rules.campaign_events import Joined
from rules.polyhedra import Polyhedral, Source
from rules.refusal import require
from tests.rolloff.rules.events import Rolled, RoundWon
from tests.rolloff.rules.table import Table


@dataclass(frozen=True)
class Join(Action[Table]):
    """Seats a player, between rounds."""

    name: str = ""

    def apply(self, table: Table) -> Outcome[Table]:
        require(not table.rolls, "Join between rounds.")
        _, offered = newcomer(table.seats)
        name = unused_name(self.name or offered, table.seats.values())
        return Outcome(replace(table, players=(*table.players, name)), (Joined(name),))


@dataclass(frozen=True)
class Roll(Action[Table]):
    """The die comes with the action, so that a campaign replays exactly."""

    seat: int
    die: Polyhedral
    source: Source

    @property
    def undoing(self) -> Undoing:
        return Undoing.BARRED

    def apply(self, table: Table) -> Outcome[Table]:
        require(self.seat == table.turn, "It is not that player's turn.")
        require(self.die.sides == 20, "Roll a d20.")
        rolled = Rolled(self.seat, table.seats[self.seat], self.die, self.source)
        return Outcome(replace(table, rolls=(*table.rolls, self.die.value)), (rolled,))


@dataclass(frozen=True)
class EndRound(Action[Table]):
    """Names the winner, and begins the next round."""

    def apply(self, table: Table) -> Outcome[Table]:
        require(table.rolls and table.turn is None, "Not everyone has rolled.")
        won = RoundWon(table.players[table.rolls.index(max(table.rolls))])
        return Outcome(replace(table, rolls=(), rounds=table.rounds + 1), (won,))
