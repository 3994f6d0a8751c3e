"""From the roll to the reveal."""

from dataclasses import dataclass, replace

from rules.action import Action, Outcome, Undoing
from rules.campaign import DIRECTOR
from rules.dice import Dice, Pool, count_dice, highest_first, require_within_limit
from rules.polyhedra import Source
from rules.refusal import require
from rules.samsara.reveal import narration, shown_bids
from rules.samsara.table import Hand, Mark, Table


def _require_bidding(table: Table, seat: int) -> None:
    require(seat in table.conflict, f"{table.name_of(seat)} is not in this round.")
    require(not table.round.revealed, "The bids have been revealed.")


@dataclass(frozen=True)
class Roll(Action[Table]):
    """Even a doubtful reading is recorded, so that a later change to it is marked."""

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
        if self.source == "typed":
            marks.add(Mark.TYPED)
        elif before and before.dice != dice:
            marks.add(Mark.SECOND_LOOK if self.source == "camera" else Mark.CORRECTED)
        confirmed = self.sure and Pool.of(dice) == table.pool_of(self.seat)
        draw = before.draw if before else self.draw
        hand = Hand(self.seat, dice, draw, confirmed, tuple(sorted(marks)))
        told = () if before else (f"{table.name_of(self.seat)} rolls.",)
        return Outcome(table.with_hand(hand), told)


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
        table = table.with_hand(replace(hand, confirmed=True))
        if seen == pool:
            return Outcome(table)
        require(self.seat == DIRECTOR or pool is None, f"{name} should have {pool}, not {seen}.")
        held = count_dice(seen.size, "trouble") if self.seat == DIRECTOR else seen
        return Outcome(table.with_pool(self.seat, seen), (f"{name} now has {held}.",))


@dataclass(frozen=True)
class LockBid(Action[Table]):
    seat: int
    dice: Dice

    def apply(self, table: Table) -> Outcome[Table]:
        _require_bidding(table, self.seat)
        hand, dice = table.rolled_hand(self.seat), highest_first(self.dice)
        require(hand.confirmed, "Confirm the dice first.")
        require(any(bid.dice == dice for bid in table.legal_bids(hand)), "That is not a legal bid.")
        told = f"{table.name_of(self.seat)} locks a bid."
        return Outcome(table.with_hand(replace(hand, bid=dice)), (told,))


@dataclass(frozen=True)
class ReopenBid(Action[Table]):
    seat: int

    def apply(self, table: Table) -> Outcome[Table]:
        _require_bidding(table, self.seat)
        hand = table.rolled_hand(self.seat)
        require(hand.bid, "No bid is locked.")
        told = f"{table.name_of(self.seat)} reopens their bid."
        return Outcome(table.with_hand(replace(hand, bid=None)), (told,))


@dataclass(frozen=True)
class SitOut(Action[Table]):
    """For this round only. The Director's sitting out makes it a conflict between players."""

    seat: int
    out: bool = True

    def apply(self, table: Table) -> Outcome[Table]:
        require(table.in_scene, "No scene has begun.")
        table.require_unrolled(self.seat)
        told = f"{table.name_of(self.seat)} {'sits out' if self.out else 'joins'} this round."
        others = tuple(seat for seat in table.round.sitting_out if seat != self.seat)
        table = table.with_round(sitting_out=others + (self.seat,) * self.out)
        if self.seat == DIRECTOR:
            table = table.with_round(between_players=self.out)
        return Outcome(table, (told,))


@dataclass(frozen=True)
class SetSides(Action[Table]):
    between_players: bool

    def apply(self, table: Table) -> Outcome[Table]:
        require(table.in_scene and not table.round.revealed, "Sides are set before the reveal.")
        sides = "between the players" if self.between_players else "with the Director"
        table = table.with_round(between_players=self.between_players)
        return Outcome(table, (f"This conflict is {sides}.",))


@dataclass(frozen=True)
class Reveal(Action[Table]):
    @property
    def undoing(self) -> Undoing:
        return Undoing.BARRED

    def apply(self, table: Table) -> Outcome[Table]:
        require(not table.round.revealed, "The bids have been revealed.")
        require(set(table.conflict) - {DIRECTOR}, "No player is in this round.")
        for seat in table.conflict:
            require(table.rolled_hand(seat).bid, f"{table.name_of(seat)} has not bid.")
        table = table.with_round(revealed=True)
        bids = shown_bids(table)
        return Outcome(table, (*map(str, bids), f"{narration(bids)}."))
