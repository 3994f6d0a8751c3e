"""What becomes public at the reveal, and who may answer a push."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.campaign import DIRECTOR
from rules.dice import Dice
from rules.samsara.bids import Bid, Kind
from rules.samsara.table import Mark, Table


@dataclass(frozen=True)
class ShownBid:
    """One seat's bid, as everyone sees it after the reveal."""

    seat: int
    name: str
    dice: Dice
    total: int
    kind: Kind | None  # the Director is not limited by one
    forced: bool
    marks: tuple[Mark, ...]
    narrates: bool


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


def who_narrates(names: Sequence[str]) -> str:
    if len(names) == 1:
        return f"{names[0]} narrates"
    return f"{' and '.join(names)} share the narration"


def narration(bids: tuple[ShownBid, ...]) -> str:
    return who_narrates([bid.name for bid in bids if bid.narrates])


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
