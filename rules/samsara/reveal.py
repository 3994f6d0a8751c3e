"""What becomes public at the reveal, and who may answer a push."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.campaign import DIRECTOR
from rules.dice import VALUES, Dice
from rules.samsara.bids import Bid, BidKind
from rules.samsara.table import Mark, Table


@dataclass(frozen=True)
class ShownBid:
    """One seat's bid, as everyone sees it after the reveal."""

    seat: int
    name: str
    dice: Dice
    total: int
    kind: BidKind | None  # the Director is not limited by one
    forced: bool
    marks: tuple[Mark, ...]
    narrates: bool
    at_table: bool = False  # so the kiosk knows neither its dice nor its total


def known_bids(table: Table) -> dict[int, Bid]:
    seats = (seat for seat in table.conflict if seat not in table.round.at_table)
    return {seat: Bid(table.rolled_hand(seat).bid or (), ()) for seat in seats}


def leaders(table: Table) -> list[int]:
    """Who wins among the bids that the kiosk knows."""
    totals = {seat: bid.total for seat, bid in known_bids(table).items()}
    director, best = totals.pop(DIRECTOR, None), max(totals.values(), default=0)
    if director is not None and director > table.house.highest_beaten_by(best):
        return [DIRECTOR]
    return [seat for seat, total in totals.items() if total == best]


def may_narrate(table: Table) -> list[int]:
    leading = leaders(table)
    return [seat for seat in table.conflict if seat in leading or seat in table.round.at_table]


def shown_bids(table: Table) -> tuple[ShownBid, ...]:
    if not table.round.revealed:
        return ()
    known = known_bids(table)
    narrators = table.round.narrators if table.round.at_table else leaders(table)

    def shown(seat: int) -> ShownBid:
        name, narrates = table.name_of(seat), seat in narrators
        if seat not in known:
            forced = seat in table.round.succumbing
            return ShownBid(seat, name, (), 0, None, forced, (), narrates, at_table=True)
        bid, hand = known[seat], table.rolled_hand(seat)
        kind = None if seat == DIRECTOR else bid.kind
        return ShownBid(
            seat, name, bid.dice, bid.total, kind, table.is_forced(hand), hand.marks, narrates
        )

    return tuple(map(shown, table.conflict))


def who_narrates(names: Sequence[str]) -> str:
    if len(names) == 1:
        return f"{names[0]} narrates"
    return f"{' and '.join(names)} share the narration"


def narration(bids: tuple[ShownBid, ...]) -> str:
    return who_narrates([bid.name for bid in bids if bid.narrates])


def may_answer(table: Table) -> list[int]:
    """Who may open or answer now. Spare values play no part, since that would give them away."""
    if not table.round.revealed:
        return []
    seats = [seat for seat in table.conflict if table.spare_count(seat)]
    exchange = table.round.exchange
    if exchange is None:
        return seats
    if exchange.die.value == max(VALUES):
        return []
    seats = [seat for seat in seats if seat not in table.round.passed]
    if table.round.between_players or exchange.seat == DIRECTOR:
        return [seat for seat in seats if seat != exchange.seat]
    return [seat for seat in seats if seat == DIRECTOR]


def may_push(table: Table) -> list[int]:
    """Those of them whose dice the kiosk holds."""
    return [seat for seat in may_answer(table) if seat not in table.round.at_table]
