"""Picks a bid for one hand."""

from dataclasses import dataclass
from itertools import accumulate

from rules.dice import Dice
from rules.samsara.advice import reasons
from rules.samsara.advice.odds import (
    Odds,
    PartyOdds,
    director_odds,
    party_odds,
    player_odds,
    spare_chances,
    total_chances,
)
from rules.samsara.advice.odds import Option as Option
from rules.samsara.advice.situation import Situation
from rules.samsara.advice.strategy import Strategy
from rules.samsara.bids import Bid, BidKind, forced_bid, free_bids, player_bids
from rules.samsara.characters import PlayFor


@dataclass(frozen=True)
class Advice:
    """Every legal bid of one hand, and the one to make."""

    options: tuple[Option, ...]
    suggested: Option
    reason: str
    in_brief: str  # the same, with no figure
    forced: bool
    solved: bool
    optimal: bool  # proved to be the best there is
    to_narrate: Option | None = None  # a player's likeliest bid to narrate


def _against_highest(option: Option, situation: Situation, *, director: bool) -> float:
    bid = option.bid
    if director:
        return float(option.odds.win) + situation.aim.wound * float(option.odds.block)
    worth = situation.worth[bid.kind]
    totals, spares = total_chances(situation.director), spare_chances(situation.director)
    gain = sum(p * situation.narration_payoff(worth, bid.total, t) for t, p in totals.items())
    return gain - sum(p * situation.wound_cost(bid.best_spare, s) for s, p in spares.items())


def _party_odds(bid: Bid, odds: Odds, situation: Situation, strategy: Strategy | None) -> PartyOdds:
    if strategy and strategy.role:
        return party_odds(bid, situation, strategy.role.allies_at_most)
    return PartyOdds(float(odds.narrate), float(odds.party_win))


def _best_to_narrate(options: tuple[Option, ...], situation: Situation) -> Option:
    def merit(option: Option) -> tuple[float, float, int, int]:
        bid = option.bid
        return option.with_party.narrate, situation.worth[bid.kind], bid.total, bid.best_spare

    return max(options, key=merit)


def _players_reasons(
    suggested: Option, options: tuple[Option, ...], situation: Situation
) -> tuple[str, str]:
    if not situation.allies:
        reason = reasons.alone(suggested, situation)
    elif situation.aim.play_for is PlayFor.PARTY:
        reason = reasons.in_party(suggested, options, situation)
    else:
        reason = reasons.for_own_story(suggested, options, situation)
    harm = f". {reasons.HARM}" if suggested.bid.kind is BidKind.BAD else ""
    return reason + harm, reasons.in_brief(suggested, options, situation) + harm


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
    odds = [(director_odds if director else player_odds)(bid, situation) for bid in bids]
    shares = strategy.play(hand, bids, director=director) if strategy else None
    options = tuple(
        Option(
            bid,
            odds[index],
            shares[index] if shares else None,
            _party_odds(bid, odds[index], situation, None if director else strategy),
        )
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
    to_narrate = None if director else _best_to_narrate(options, situation)
    if forced:
        reason = in_brief = reasons.FORCED
    elif director:
        reason = reasons.for_director(suggested, options[0])
        in_brief = reasons.for_director_in_brief(suggested, options[0])
    else:
        reason, in_brief = _players_reasons(suggested, options, situation)
    solved, optimal = strategy is not None, strategy is not None and strategy.optimal
    return Advice(options, suggested, reason, in_brief, forced, solved, optimal, to_narrate)
