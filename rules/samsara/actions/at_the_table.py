"""A round in which some bid with their own dice, and tell the kiosk only what came of it."""

from dataclasses import dataclass

from rules.action import Action, Outcome, Undoing
from rules.campaign import DIRECTOR
from rules.dice import Pool
from rules.events import Event
from rules.refusal import require
from rules.samsara.actions.bidding import bids_shown, narration_won
from rules.samsara.events import rounds as events
from rules.samsara.reveal import may_narrate
from rules.samsara.table import Table


def may_be_forced(pool: Pool | None) -> bool:
    return bool(pool and pool.trouble >= 2)


@dataclass(frozen=True)
class RevealWithTheTable(Action[Table]):
    """Shows the bids that are locked. Everyone else bids at the table."""

    locked: tuple[int, ...]

    @property
    def undoing(self) -> Undoing:
        return Undoing.BARRED if self.locked else Undoing.ALLOWED

    def apply(self, table: Table) -> Outcome[Table]:
        require(not table.round.revealed, "The bids have been revealed.")
        require(set(table.conflict) - {DIRECTOR}, "No player is in this round.")
        hands = [hand for seat in table.conflict if (hand := table.hand_of(seat))]
        locked = tuple(hand for hand in hands if hand.bid)
        require({hand.seat for hand in locked} == {*self.locked}, "A bid has changed meanwhile.")
        at_table = tuple(seat for seat in table.conflict if seat not in self.locked)
        require(at_table, "Every bid is locked.")
        # Leaving a forced hand unlocked is no way out of it.
        forced = (h.seat for h in hands if h.confirmed and not h.bid and table.is_forced(h))
        table = table.with_round(
            hands=locked, revealed=True, at_table=at_table, succumbing=tuple(forced)
        )
        happened: list[Event] = [*bids_shown(table)]
        happened.append(events.BidAtTheTable(tuple(map(table.name_of, at_table))))
        if len(possible := may_narrate(table)) == 1:
            table = table.with_round(narrators=tuple(possible))
            happened.append(narration_won(table))
        return Outcome(table, tuple(happened))


@dataclass(frozen=True)
class NameNarrators(Action[Table]):
    """Says who won. Players whose totals are equal share the narration."""

    seats: tuple[int, ...]

    def apply(self, table: Table) -> Outcome[Table]:
        require(table.round.at_table, "Nobody has bid at the table.")
        require(self.seats, "Someone must narrate.")
        require(
            self.seats == (DIRECTOR,) or DIRECTOR not in self.seats, "The Director never shares."
        )
        for seat in self.seats:
            require(seat in may_narrate(table), f"{table.name_of(seat)} cannot have won.")
        table = table.with_round(narrators=self.seats)
        return Outcome(table, (narration_won(table),))


@dataclass(frozen=True)
class AnswerAtTheTable(Action[Table]):
    """Ends a push that was countered with real dice. Any damage that follows is told by itself."""

    def apply(self, table: Table) -> Outcome[Table]:
        require(table.round.exchange, "Nothing has been pushed.")
        require(table.round.at_table, "Nobody has bid at the table.")
        return Outcome(table.with_round(exchange=None), (events.AnsweredAtTheTable(),))


@dataclass(frozen=True)
class Succumb(Action[Table]):
    """A player at the table had two trouble dice highest, and leaves when the round ends."""

    seat: int
    forced: bool = True

    def apply(self, table: Table) -> Outcome[Table]:
        player = table.player(self.seat)
        require(self.seat in table.round.at_table, f"{player.name} did not bid at the table.")
        require(may_be_forced(player.pool), f"{player.name} has too little damage to succumb.")
        others = tuple(seat for seat in table.round.succumbing if seat != self.seat)
        table = table.with_round(succumbing=(*others, self.seat) if self.forced else others)
        return Outcome(table, (events.ForcedAtTheTable(player.name, self.forced),))
