"""What becomes public at the reveal, and who may answer a push."""

from dataclasses import dataclass

from rules.campaign import DIRECTOR
from rules.dice import Dice, spell
from rules.samsara.bids import Bid, Kind
from rules.samsara.table import Mark, Table


@dataclass(frozen=True)
class ShownBid:
    seat: int
    name: str
    dice: Dice
    total: int
    kind: Kind | None  # the Director is not limited by one
    forced: bool
    marks: tuple[Mark, ...]
    narrates: bool

    def __str__(self) -> str:
        notes = [str(self.total), *filter(None, (self.kind, "forced" * self.forced)), *self.marks]
        return f"{self.name} bids {spell(self.dice)}: {', '.join(notes)}."


def shown_bids(table: Table) -> tuple[ShownBid, ...]:
    if not table.round.revealed:
        return ()
    bids = {seat: Bid(table.rolled_hand(seat).bid or (), ()) for seat in table.conflict}
    best = max(bid.total for seat, bid in bids.items() if seat != DIRECTOR)
    director_wins = DIRECTOR in bids and bids[DIRECTOR].total > table.house.highest_beaten_by(best)
    return tuple(
        ShownBid(
            seat=seat,
            name=table.name_of(seat),
            dice=bid.dice,
            total=bid.total,
            kind=None if seat == DIRECTOR else bid.kind,
            forced=table.is_forced(table.rolled_hand(seat)),
            marks=table.rolled_hand(seat).marks,
            narrates=director_wins if seat == DIRECTOR else not director_wins and bid.total == best,
        )
        for seat, bid in bids.items()
    )


def narration(bids: tuple[ShownBid, ...]) -> str:
    names = [bid.name for bid in bids if bid.narrates]
    return (
        f"{names[0]} narrates" if len(names) == 1 else f"{' and '.join(names)} share the narration"
    )


def may_push(table: Table) -> list[int]:
    """Who may open or answer now. Spare values play no part, since that would give them away."""
    if not table.round.revealed:
        return []
    seats = [seat for seat in table.conflict if table.spare_count(seat)]
    exchange = table.round.exchange
    if exchange is None:
        return seats
    if table.round.between_players or exchange.seat == DIRECTOR:
        return [seat for seat in seats if seat != exchange.seat]
    return [seat for seat in seats if seat == DIRECTOR]
