"""Pushes, counters and damage."""

from dataclasses import dataclass, replace

from rules.action import Action, Outcome
from rules.campaign import DIRECTOR
from rules.dice import MOST_DICE, Die, Pool
from rules.refusal import RuleError, require
from rules.samsara.events import rounds as events
from rules.samsara.reveal import may_answer, may_push
from rules.samsara.table import Exchange, Table, Wound


def _spend(table: Table, seat: int, die: Die) -> Table:
    require(seat in may_push(table), f"{table.name_of(seat)} cannot push now.")
    hand = table.rolled_hand(seat)
    require(die in hand.spare, "That die is not spare.")
    return table.with_hand(replace(hand, pushed=(*hand.pushed, die)))


def _require_woundable(table: Table, seat: int) -> None:
    require(seat != DIRECTOR and seat in table.conflict, "Only a player in this round can be hurt.")
    taken = sum(wound.seat == seat for wound in table.round.wounds)
    held = (table.pool_of(seat) or Pool()).size
    require(held + taken < MOST_DICE, f"{table.name_of(seat)} already has {MOST_DICE} dice.")


def _wound(table: Table, wound: Wound) -> Outcome[Table]:
    event = events.DamageTaken(wound.seat, table.name_of(wound.seat), wound.value)
    return Outcome(table.with_round(wounds=(*table.round.wounds, wound)), (event,))


def _open_exchange(table: Table) -> Exchange:
    if table.round.exchange is None:
        raise RuleError("Nothing has been pushed.")
    return table.round.exchange


@dataclass(frozen=True)
class Push(Action[Table]):
    """Pushes a spare die. The Director may push at a player, to wound them."""

    seat: int
    die: Die
    target: int | None = None

    def apply(self, table: Table) -> Outcome[Table]:
        require(table.round.exchange is None, "Settle the last push first.")
        aimed_at = None
        if self.target is not None:
            require(self.seat == DIRECTOR, "Only the Director pushes at someone.")
            _require_woundable(table, self.target)
            aimed_at = table.name_of(self.target)
        table = _spend(table, self.seat, self.die)
        event = events.Pushed(self.seat, table.name_of(self.seat), self.die.value, aimed_at)
        return Outcome(
            table.with_round(exchange=Exchange(self.target, self.seat, self.die), passed=()),
            (event,),
        )


@dataclass(frozen=True)
class Counter(Action[Table]):
    """Answers the last die pushed with a higher one."""

    seat: int
    die: Die

    def apply(self, table: Table) -> Outcome[Table]:
        last = _open_exchange(table)
        require(self.die.value > last.die.value, f"A counter must be higher than {last.die.value}.")
        table = _spend(table, self.seat, self.die)
        exchange = Exchange(last.target, self.seat, self.die, last.answers + 1)
        event = events.Countered(self.seat, table.name_of(self.seat), self.die.value)
        return Outcome(table.with_round(exchange=exchange, passed=()), (event,))


@dataclass(frozen=True)
class Pass(Action[Table]):
    """A seat will not counter the last die."""

    seat: int

    def apply(self, table: Table) -> Outcome[Table]:
        _open_exchange(table)
        require(self.seat in may_answer(table), f"{table.name_of(self.seat)} cannot counter now.")
        passed = table.with_round(passed=(*table.round.passed, self.seat))
        return Outcome(passed, (events.Passed(self.seat, table.name_of(self.seat)),))


@dataclass(frozen=True)
class LetStand(Action[Table]):
    """Nobody answers the last die."""

    def apply(self, table: Table) -> Outcome[Table]:
        last, table = _open_exchange(table), table.with_round(exchange=None)
        if last.target is not None and last.seat == DIRECTOR:
            return _wound(table, Wound(last.target, last.die.value))
        event = events.PushSettled(stands=last.answers % 2 == 0)
        return Outcome(table, (event,))


@dataclass(frozen=True)
class TakeDamage(Action[Table]):
    """The table pushed its real dice, and tells only who was hurt."""

    seat: int

    def apply(self, table: Table) -> Outcome[Table]:
        require(table.round.exchange is None, "Settle the last push first.")
        is_in = table.round.revealed and DIRECTOR in table.conflict
        require(is_in and table.spare_count(DIRECTOR), "The Director has no spare die to give.")
        _require_woundable(table, self.seat)
        return _wound(table, Wound(self.seat, None))
