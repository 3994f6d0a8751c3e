"""Makes each question for advice from the public view and the asker's own private one alone."""

from rules.campaign import DIRECTOR
from rules.dice import Dice, Pool
from rules.samsara.advice.prospects import PoolQuestion
from rules.samsara.advice.pushes import DirectorQuestion, PlayerQuestion
from rules.samsara.advice.seen import NextRound, Seen
from rules.samsara.view import PrivateView, PublicView, SeatView, Stage

_NEW_POOL = 5  # the dice of a player whose first roll is to set their colours


def _values(dice: Dice) -> tuple[int, ...]:
    return tuple(sorted(die.value for die in dice))


def _players(public: PublicView) -> list[int]:
    return [seat for seat in public.conflict if seat != DIRECTOR]


def _pool(public: PublicView, seat: int) -> Pool:
    return public.at(seat).pool or Pool(_NEW_POOL)


def _seen(public: PublicView, seat: int) -> Seen:
    if seat not in public.conflict:
        return Seen(0)
    who, rolled = public.at(seat), _pool(public, seat).size
    shown = next((bid for bid in public.bids if bid.seat == seat), None)
    return Seen(
        rolled,
        bid=_values(shown.dice) if shown else (),
        pushed=_values(who.pushed),
        handed_over=max(rolled - 2 - len(who.pushed) - who.spare_count, 0),
        forced=bool(shown and shown.forced),
    )


def next_round(public: PublicView) -> NextRound:
    pools = NextRound(
        tuple((seat, _pool(public, seat)) for seat in _players(public)),
        _pool(public, DIRECTOR).size,
        public.house,
        frozenset(bid.seat for bid in public.bids if bid.forced),
    )
    for wound in public.wounds:
        pools = pools.wounding(wound.seat)
    return pools


def of_player(public: PublicView, seat: int, mine: PrivateView) -> PlayerQuestion | None:
    """None for a seat whose dice the kiosk has not seen."""
    if not mine.dice:
        return None
    exchange = public.exchange
    return PlayerQuestion(
        spare=_values(mine.spare),
        director=_seen(public, DIRECTOR),
        others=tuple(_seen(public, each) for each in _players(public) if each != seat),
        next_round=next_round(public),
        wound=mine.aim.wound,
        pushed=exchange.die.value if exchange else 0,
        target=exchange.target if exchange and exchange.seat == DIRECTOR else None,
        rivals=public.between_players,
    )


def of_director(public: PublicView, mine: PrivateView) -> DirectorQuestion | None:
    if not mine.dice:
        return None
    return DirectorQuestion(
        spare=_values(mine.spare),
        players=tuple(_seen(public, seat) for seat in _players(public)),
        next_round=next_round(public),
        wound=mine.aim.wound,
        pushed=public.exchange.die.value if public.exchange else 0,
    )


def present(public: PublicView) -> list[SeatView]:
    """The players whom the Director's pool would face."""
    absent = Stage.AWAY, Stage.SUCCUMBED, Stage.ELSEWHERE
    return [each for each in public.players if each.stage not in absent]


def of_pool(public: PublicView) -> PoolQuestion | None:
    sizes = sorted(_pool(public, each.seat).size for each in present(public))
    return PoolQuestion(tuple(sizes), public.house) if sizes else None
