"""Exact odds, against opponents who bid their two highest dice."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from math import prod

from rules.chance import ranked_at_most, total_at_most, two_highest_are
from rules.dice import VALUES, Pool
from rules.samsara.advice.situation import HIGHEST_TOTAL, Situation
from rules.samsara.bids import Bid
from rules.samsara.house import HouseRules


@dataclass(frozen=True)
class Odds:
    """One bid's chances."""

    win: Fraction  # against the other side alone
    block: Fraction  # that the other side's best spare die cannot beat or get past this one's
    narrate: Fraction
    party_win: Fraction


@dataclass(frozen=True)
class PartyOdds:
    """One bid's chances when the allies follow their advice, and the Director bids highest."""

    narrate: float
    party_win: float


@lru_cache(maxsize=64)
def total_chances(count: int) -> dict[int, Fraction]:
    totals = range(HIGHEST_TOTAL + 1)
    chances = {t: total_at_most(count, t) - total_at_most(count, t - 1) for t in totals}
    return {total: chance for total, chance in chances.items() if chance}


def spare_chances(count: int) -> dict[int, Fraction]:
    return {v: ranked_at_most(count, 2, v) - ranked_at_most(count, 2, v - 1) for v in VALUES}


@lru_cache(maxsize=256)
def _chances_of(bid: int, situation: Situation) -> tuple[Fraction, Fraction, Fraction]:
    win = total_at_most(situation.director, situation.house.highest_beaten_by(bid))
    narrate = party_win = win * situation.others_at_most(bid)
    if situation.others:
        for total, chance in total_chances(situation.director).items():
            party_win += chance * situation.ally_wins(bid, total)
    return win, narrate, party_win


def player_odds(bid: Bid, situation: Situation) -> Odds:
    win, narrate, party_win = _chances_of(bid.total, situation)
    block = ranked_at_most(situation.director, 2, max(bid.best_spare - 1, 0))
    return Odds(win, block, narrate, party_win)


def party_odds(bid: Bid, situation: Situation, allies_at_most: Sequence[float]) -> PartyOdds:
    beaten, party_win = situation.house.highest_beaten_by, 0.0
    for best in range(bid.total, HIGHEST_TOTAL + 1):
        lower = allies_at_most[best - 1] if best > bid.total else 0.0
        party_win += (allies_at_most[best] - lower) * _at_most(situation.director, beaten(best))
    narrate = allies_at_most[bid.total] * _at_most(situation.director, beaten(bid.total))
    return PartyOdds(narrate, min(party_win, 1.0))


@cache
def _at_most(count: int, total: int) -> float:
    return float(total_at_most(count, total))


def director_odds(bid: Bid, situation: Situation) -> Odds:
    """Here `block` is the chance that no player can counter the best spare die."""
    beaten = bid.total - (situation.house.tied_bids == "players")
    win = total_at_most(situation.pool.size, beaten) * situation.others_at_most(beaten)
    lands = ranked_at_most(situation.pool.size, 2, bid.best_spare) if bid.spare else Fraction(0)
    return Odds(win, lands * situation.allies_cannot_counter(bid.best_spare), win, 1 - win)


@lru_cache(maxsize=256)
def highest_bid_wins(pool: Pool, director: int, house: HouseRules) -> Fraction:
    """Before the roll, if both sides will bid their highest."""
    chances = total_chances(pool.size).items()
    wins = (p * total_at_most(director, house.highest_beaten_by(total)) for total, p in chances)
    return sum(wins, Fraction(0))


def party_wins(sizes: Sequence[int], director: int, house: HouseRules) -> float:
    """Before the roll, if players with these numbers of dice and the Director all bid highest."""
    chance, lower = 0.0, 0.0
    for total in range(2, HIGHEST_TOTAL + 1):
        at_most = prod(_at_most(size, total) for size in sizes) if sizes else 0.0
        chance += (at_most - lower) * _at_most(director, house.highest_beaten_by(total))
        lower = at_most
    return 1.0 if sizes and not director else chance


@lru_cache(maxsize=1024)
def succumbs(pool: Pool, house: HouseRules) -> Fraction:
    karma = pool.good + pool.bad
    return two_highest_are(pool.trouble, karma, winning_ties=house.tied_dice == "trouble")


@dataclass(frozen=True)
class Option:
    """One legal bid, with its chances."""

    bid: Bid
    odds: Odds
    play: float | None  # how often the strategy makes this bid, once that is solved
    with_party: PartyOdds = PartyOdds(0.0, 0.0)
