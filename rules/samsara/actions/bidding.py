"""From the roll to the reveal."""

from dataclasses import dataclass, replace

from rules.action import Action, Outcome, Undoing
from rules.campaign import DIRECTOR
from rules.dice import Dice, Pool, highest_first, require_within_limit
from rules.polyhedra import Source
from rules.refusal import require
from rules.samsara.events import rounds as events
from rules.samsara.events.characters import PoolSet
from rules.samsara.reveal import shown_bids
from rules.samsara.table import Hand, Mark, Table


def _require_bidding(table: Table, seat: int) -> None:
    require(seat in table.conflict, f"{table.name_of(seat)} is not in this round.")
    require(not table.round.revealed, "The bids have been revealed.")


def bids_shown(table: Table) -> list[events.BidShown]:
    return [
        events.BidShown(bid.seat, bid.name, bid.dice, bid.kind, bid.forced, bid.marks)
        for bid in shown_bids(table)
        if not bid.at_table
    ]


def narration_won(table: Table) -> events.NarrationWon:
    winners = [bid for bid in shown_bids(table) if bid.narrates]
    total, kind = max(bid.total for bid in winners), winners[0].kind if len(winners) == 1 else None
    return events.NarrationWon(tuple(bid.name for bid in winners), total or None, kind)


@dataclass(frozen=True)
class Roll(Action[Table]):
    """Gives a seat its hand. Even a doubtful reading is kept, so that a change is marked."""

    seat: int
    dice: Dice
    source: Source = "camera"
    sure: bool = True
    draw: float = 0.0

    @property
    def undoing(self) -> Undoing:
        return Undoing.BARRED

    def apply(self, table: Table) -> Outcome[Table]:
        _require_bidding(table, self.seat)
        require(self.dice, "A roll needs dice.")
        require_within_limit(len(self.dice))
        dice, before = highest_first(self.dice), table.hand_of(self.seat)
        marks = set(before.marks if before else ())
        if self.source == "photo":
            marks.add(Mark.PHOTO)
        if self.source == "typed":
            marks.add(Mark.TYPED)
        elif before and before.dice != dice:
            marks.add(Mark.CORRECTED if self.source == "corrected" else Mark.SECOND_LOOK)
        confirmed = self.sure and Pool.of(dice) == table.pool_of(self.seat)
        draw = before.draw if before else self.draw
        hand = Hand(self.seat, dice, draw, confirmed, tuple(sorted(marks)))
        rolled = events.HandRolled(self.seat, table.name_of(self.seat))
        return Outcome(table.with_hand(hand), () if before else (rolled,))


@dataclass(frozen=True)
class Confirm(Action[Table]):
    """The dice are as read. This sets a new seat's pool, or the Director's trouble count."""

    seat: int

    @property
    def undoing(self) -> Undoing:
        return Undoing.BARRED

    def apply(self, table: Table) -> Outcome[Table]:
        _require_bidding(table, self.seat)
        hand, pool = table.rolled_hand(self.seat), table.pool_of(self.seat)
        seen, name = Pool.of(hand.dice), table.name_of(self.seat)
        table = table.with_hand(replace(hand, confirmed=True, set_the_pool=pool is None))
        if seen == pool:
            return Outcome(table)
        require(self.seat == DIRECTOR or pool is None, f"{name} should have {pool}, not {seen}.")
        return Outcome(table.with_pool(self.seat, seen), (PoolSet(self.seat, name, seen),))


@dataclass(frozen=True)
class PassRoll(Action[Table]):
    """Gives dice that were read for the wrong seat to their owner, in exchange for any they had."""

    seat: int
    owner: int

    @property
    def undoing(self) -> Undoing:
        return Undoing.BARRED  # the owner may look at once

    def apply(self, table: Table) -> Outcome[Table]:
        require(self.seat != self.owner, "Those dice are already theirs.")
        moves = {self.owner: table.rolled_hand(self.seat), self.seat: table.hand_of(self.owner)}
        for seat, hand in moves.items():
            _require_bidding(table, seat)
            require(not (hand and hand.bid), "Reopen the locked bid first.")
            table = table.without_hand(seat)
            if hand and hand.set_the_pool:
                table = table.with_player(replace(table.player(hand.seat), deeds=(), damage=0))
        for seat, hand in moves.items():
            if hand:
                hand = replace(hand, set_the_pool=False)
                confirmed = hand.confirmed and Pool.of(hand.dice) == table.pool_of(seat)
                table = table.with_hand(replace(hand, seat=seat, confirmed=confirmed))
        passed = events.RollPassed(table.name_of(self.seat), table.name_of(self.owner))
        return Outcome(table, (passed,))


@dataclass(frozen=True)
class LockBid(Action[Table]):
    """A seat chooses its bid, which stays secret until the reveal."""

    seat: int
    dice: Dice

    def apply(self, table: Table) -> Outcome[Table]:
        _require_bidding(table, self.seat)
        hand, dice = table.rolled_hand(self.seat), highest_first(self.dice)
        require(hand.confirmed, "Confirm the dice first.")
        require(any(bid.dice == dice for bid in table.legal_bids(hand)), "That is not a legal bid.")
        event = events.BidLocked(self.seat, table.name_of(self.seat))
        return Outcome(table.with_hand(replace(hand, bid=dice)), (event,))


@dataclass(frozen=True)
class ReopenBid(Action[Table]):
    """A seat takes its bid back, before the reveal."""

    seat: int

    def apply(self, table: Table) -> Outcome[Table]:
        _require_bidding(table, self.seat)
        hand = table.rolled_hand(self.seat)
        require(hand.bid, "No bid is locked.")
        event = events.BidReopened(self.seat, table.name_of(self.seat))
        return Outcome(table.with_hand(replace(hand, bid=None)), (event,))


@dataclass(frozen=True)
class PeekAtBid(Action[Table]):
    """The kiosk cannot tell who holds Peek, so the table is told of each look at a locked hand."""

    seat: int

    @property
    def undoing(self) -> Undoing:
        return Undoing.PASSED_OVER

    def apply(self, table: Table) -> Outcome[Table]:
        return Outcome(table, (events.BidPeekedAt(self.seat, table.name_of(self.seat)),))


@dataclass(frozen=True)
class SitOut(Action[Table]):
    """For this round only. The Director's sitting out makes it a conflict between players."""

    seat: int
    out: bool = True

    def apply(self, table: Table) -> Outcome[Table]:
        require(table.in_scene, "No scene has begun.")
        table.require_unrolled(self.seat)
        event = events.SatOut(self.seat, table.name_of(self.seat), self.out)
        others = tuple(seat for seat in table.round.sitting_out if seat != self.seat)
        table = table.with_round(sitting_out=(*others, self.seat) if self.out else others)
        if self.seat == DIRECTOR:
            table = table.with_round(between_players=self.out)
        return Outcome(table, (event,))


@dataclass(frozen=True)
class SetSides(Action[Table]):
    """Makes this round a conflict between players, or one with the Director."""

    between_players: bool

    def apply(self, table: Table) -> Outcome[Table]:
        require(table.in_scene and not table.round.revealed, "Sides are set before the reveal.")
        table = table.with_round(between_players=self.between_players)
        return Outcome(table, (events.SidesSet(self.between_players),))


@dataclass(frozen=True)
class Reveal(Action[Table]):
    """Shows every bid, and who narrates."""

    @property
    def undoing(self) -> Undoing:
        return Undoing.BARRED

    def apply(self, table: Table) -> Outcome[Table]:
        require(not table.round.revealed, "The bids have been revealed.")
        require(set(table.conflict) - {DIRECTOR}, "No player is in this round.")
        for seat in table.conflict:
            require(table.rolled_hand(seat).bid, f"{table.name_of(seat)} has not bid.")
        table = table.with_round(revealed=True)
        return Outcome(table, (*bids_shown(table), narration_won(table)))
