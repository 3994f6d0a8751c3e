"""Picks a bid for one hand, and says why in plain words."""

from dataclasses import dataclass
from itertools import accumulate

from rules.chance import percent
from rules.dice import Dice
from rules.samsara.advice.odds import Odds, director_odds, player_odds, spare_chances, total_chances
from rules.samsara.advice.situation import Situation
from rules.samsara.advice.strategy import Strategy
from rules.samsara.bids import Bid, forced_bid, free_bids, player_bids


@dataclass(frozen=True)
class Option:
    bid: Bid
    odds: Odds
    play: float | None  # how often the equilibrium makes this bid, once that is solved


@dataclass(frozen=True)
class Advice:
    options: tuple[Option, ...]
    suggested: Option
    reason: str
    forced: bool
    solved: bool
    optimal: bool  # solved, and with no other players whose bids had to be assumed


def _against_highest(option: Option, situation: Situation, *, director: bool) -> float:
    bid = option.bid
    if director:
        return float(option.odds.win) + situation.aim.wound * float(option.odds.block)
    worth = situation.worth[bid.kind]
    totals, spares = total_chances(situation.director), spare_chances(situation.director)
    gain = sum(p * situation.narration_payoff(worth, bid.total, t) for t, p in totals.items())
    return gain - sum(p * situation.wound_cost(bid.best_spare, s) for s, p in spares.items())


def _reason(option: Option, highest: Bid, situation: Situation, *, director: bool) -> str:
    bid, chance = option.bid, option.odds.narrate if situation.rivals else option.odds.win
    wins = f"wins at least {percent(chance)}" if chance >= 0.005 else "is all but sure to lose"
    if chance == 1:
        wins = "is sure to win"
    if not director:
        kept = f" and keeps a {bid.best_spare} to block" if bid.best_spare > 1 else ""
        return f"{bid.kind.title()} {bid.total} {wins}{kept}"
    kept = f" keeps a {bid.best_spare} to push"
    if bid.total < highest.total and option.odds.win < 0.2:
        return f"Throw the round: {bid.total}{kept}"
    return f"{bid.total} {wins}" + f" and{kept}" * bool(bid.spare)


def advise(
    hand: Dice,
    situation: Situation,
    strategy: Strategy | None,
    draw: float | None = None,
    *,
    director: bool = False,
) -> Advice:
    """Without a strategy, suggests the best reply to opponents who bid their highest.

    Where the strategy mixes bids, `draw` picks one; without it, the commonest is suggested.
    """
    bids = free_bids(hand) if director else player_bids(hand, situation.house)
    odds = director_odds if director else player_odds
    shares = strategy.play(hand, bids, director=director) if strategy else None
    options = tuple(
        Option(bid, odds(bid, situation), shares[index] if shares else None)
        for index, bid in enumerate(bids)
    )
    if shares is None:
        suggested = max(options, key=lambda o: _against_highest(o, situation, director=director))
    else:
        suggested = options[shares.index(max(shares))]
        if draw is not None:
            drawn = (o for o, upto in zip(options, accumulate(shares), strict=True) if draw < upto)
            suggested = next(drawn, suggested)
    forced = not director and forced_bid(hand, situation.house) is not None
    reason = _reason(suggested, bids[0], situation, director=director)
    if forced:
        reason = "Forced: your two highest dice are trouble, so you will leave the scene"
    solved = strategy is not None
    return Advice(options, suggested, reason, forced, solved, solved and not situation.others)
