"""The dice are the record: a cup shows what the table did without telling the kiosk."""

from dataclasses import dataclass, replace

from rules.action import Action, Outcome, Undoing
from rules.campaign import DIRECTOR
from rules.dice import Pool, Role
from rules.events import Event
from rules.ids import Id
from rules.refusal import GoneError, require
from rules.samsara.actions import characters
from rules.samsara.events.characters import DamageFound, PoolSet
from rules.samsara.pool_changes import PoolChange, change_between
from rules.samsara.table import Table

_MOVED_ON = "That cup has been dealt with."


def _confirmed(table: Table, seat: int) -> Table:
    return table.with_hand(replace(table.rolled_hand(seat), confirmed=True))


def _require_unconfirmed(table: Table, seat: int, seen: Pool) -> None:
    hand = table.hand_of(seat)
    if hand is None or hand.confirmed or Pool.of(hand.dice) != seen:
        raise GoneError(_MOVED_ON)


def _change_in(table: Table, seat: int, seen: Pool) -> PoolChange:
    _require_unconfirmed(table, seat, seen)
    pool = table.player(seat).pool
    if not (change := pool and change_between(pool, seen)):
        raise GoneError(_MOVED_ON)
    return change


def _wounded(table: Table, seat: int, count: int) -> Outcome[Table]:
    player = table.player(seat)
    pool = replace(player.pool or Pool(), trouble=player.damage + count)
    hurt = table.with_player(replace(player, damage=pool.trouble))
    return Outcome(hurt, (DamageFound(player.name, count),))


def _counted(table: Table, trouble: int) -> Outcome[Table]:
    if trouble == table.trouble:
        return Outcome(table)
    table = replace(table, trouble=trouble)
    event = PoolSet(DIRECTOR, table.name_of(DIRECTOR), Pool(trouble=trouble))
    return Outcome(table if trouble else table.without_hand(DIRECTOR), (event,))


def _from_the_director(table: Table, count: int) -> Outcome[Table]:
    """A count that their own cup or a new scene has set since is right already."""
    owed = max(count - table.handed_over, 0)
    table = replace(table, handed_over=max(table.handed_over - count, 0))
    if table.round_number == 1 or table.has_confirmed(DIRECTOR):
        return Outcome(table)
    return _counted(table, max(table.trouble - owed, 0))


@dataclass(frozen=True)
class ChangeAsRolled(Action[Table]):
    """Makes a player's pool what their cup holds, and confirms the hand."""

    seat: int
    seen: Pool
    misdeed: Id | None = None  # the one that was atoned for

    def apply(self, table: Table) -> Outcome[Table]:
        seat, change = self.seat, _change_in(table, self.seat, self.seen)
        require(bool(change.atoned) == bool(self.misdeed), _MOVED_ON)
        steps: list[Action[Table]] = [characters.Atone(seat, self.misdeed)] if self.misdeed else []
        steps += [characters.RemoveDamage(seat, change.healed)] if change.healed else []
        steps += [characters.EarnDie(seat, Role.GOOD)] * change.good
        steps += [characters.EarnDie(seat, Role.BAD)] * change.bad
        happened: list[Event] = []
        for step in steps:
            outcome = step.apply(table)
            table, happened = outcome.state, [*happened, *outcome.events]
        if change.damage:
            hurt = _wounded(table, seat, change.damage)
            paid = _from_the_director(hurt.state, change.damage)
            table, happened = paid.state, [*happened, *hurt.events, *paid.events]
        return Outcome(_confirmed(table, seat), tuple(happened))


@dataclass(frozen=True)
class HandOverAsRolled(Action[Table]):
    """The Director's cup is short by dice that became damage. It confirms their hand."""

    left: int
    taker: int | None = None  # with none, the takers' own cups will tell

    def apply(self, table: Table) -> Outcome[Table]:
        _require_unconfirmed(table, DIRECTOR, Pool(trouble=self.left))
        count = table.trouble - self.left
        require(count > 0, _MOVED_ON)
        counted = _counted(table, self.left)
        table = _confirmed(counted.state, DIRECTOR)
        if self.taker is None:
            return Outcome(replace(table, handed_over=table.handed_over + count), counted.events)
        table.require_unrolled(self.taker)
        hurt = _wounded(table, self.taker, count)
        return Outcome(hurt.state, hurt.events + counted.events)


@dataclass(frozen=True)
class ConfirmAsExplained(Action[Table]):
    """Confirms a hand whose count has been explained by the answer about another cup."""

    seat: int

    @property
    def undoing(self) -> Undoing:
        return Undoing.PASSED_OVER  # without that answer it is refused, so undo drops both

    def apply(self, table: Table) -> Outcome[Table]:
        _require_unconfirmed(table, self.seat, table.pool_of(self.seat) or Pool())
        return Outcome(_confirmed(table, self.seat))
