"""Samsara's bid advice, for programs."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from numbers import Integral, Real
from typing import Any

from dicecup.errors import InputError
from rules.campaign import MOST_PLAYERS
from rules.dice import MOST_DICE, Dice, Pool, parse_dice, parse_pool
from rules.refusal import RuleError, require
from rules.samsara.advice import suggest
from rules.samsara.advice.bid_question import solved
from rules.samsara.advice.situation import Situation
from rules.samsara.characters import MOST_WOUND, Aim, Intent, PlayFor


@dataclass(frozen=True)
class BidOdds:
    """One pair of dice that the hand may bid, and its chances, each from 0 to 1."""

    dice: tuple[str, ...]
    total: int
    kind: str
    spare: tuple[str, ...]
    win: float
    block: float
    narrate: float
    party_win: float
    play: float
    advised_narrate: float
    advised_party_win: float


@dataclass(frozen=True)
class Advice:
    """What to bid with one hand and why, with the odds of every other legal bid."""

    hand: tuple[str, ...]
    sure: bool
    forced: bool
    suggested: tuple[str, ...]
    reason: str
    optimal: bool
    game_value: float
    upper_bound: float
    to_narrate: tuple[str, ...]
    bids: tuple[BidOdds, ...]

    def to_dict(self) -> dict[str, Any]:
        """What `dicecup advise --json` prints: lists for tuples, and six decimals."""
        return {name: _as_json(value) for name, value in asdict(self).items()}


def _as_json(value: object) -> object:
    if isinstance(value, dict):
        return {name: _as_json(each) for name, each in value.items()}
    if isinstance(value, float):
        return round(value, 6)
    return list(map(_as_json, value)) if isinstance(value, tuple) else value


def _hand(hand: object) -> Dice:
    if isinstance(hand, Iterable) and not isinstance(hand, str | bytes):
        hand = " ".join(map(str, hand))
    if not isinstance(hand, str):
        raise RuleError("A hand is text, such as 'g6 g3 b4', or a list of dice.")
    dice = parse_dice(hand)
    require(len(dice) >= 2, f"A hand needs at least two dice, and this has {len(dice)}.")
    return dice


def _allies(allies: object) -> list[Pool]:
    if isinstance(allies, str | bytes) or not isinstance(allies, Iterable):
        raise RuleError("allies must be a list of pools, such as ['3/2/0'].")
    pools: list[Pool] = []
    for ally in allies:
        pools.append(parse_pool(str(ally)))
        require(pools[-1].size >= 2, "An ally needs at least two dice.")
        require(len(pools) < MOST_PLAYERS, f"A table seats at most {MOST_PLAYERS} players.")
    return pools


def _director(director: Any) -> int:
    whole = isinstance(director, Integral) and not isinstance(director, bool)
    require(
        whole and 0 <= director <= MOST_DICE,
        f"director must be a whole number of dice from 0 to {MOST_DICE}.",
    )
    return int(director)


def _aim(intent: object, wound: Any, play_for: object) -> Aim:
    name = str(intent).strip().lower()
    require(name in list(Intent), f"intent must be one of {', '.join(Intent)}.")
    number = isinstance(wound, Real) and not isinstance(wound, bool)
    require(number and 0 <= wound <= MOST_WOUND, f"wound must be a number from 0 to {MOST_WOUND}.")
    whom = str(play_for).strip().lower()
    require(whom in list(PlayFor), f"play_for must be {' or '.join(PlayFor)}.")
    return Aim(Intent(name), float(wound), PlayFor(whom))


def _spelled(dice: Dice) -> tuple[str, ...]:
    return tuple(map(str, dice))


def _bid_odds(option: suggest.Option) -> BidOdds:
    return BidOdds(
        dice=_spelled(option.bid.dice),
        total=option.bid.total,
        kind=option.bid.kind.value,
        spare=_spelled(option.bid.spare),
        **{name: float(chance) for name, chance in vars(option.odds).items()},
        play=option.play or 0.0,
        advised_narrate=option.with_party.narrate,
        advised_party_win=option.with_party.party_win,
    )


def advise(
    hand: str | Iterable[str],
    director: int,
    allies: Iterable[str] = (),
    intent: str = "any",
    wound: float = 0.25,
    play_for: str = "me",
) -> Advice:
    """Advises a player who holds `hand` against a Director who rolls `director` dice.

        advice = dicecup.advise("g6 g3 g3 g1 b4 b2", director=4, allies=["3/2/0"], intent="good")

    `allies` are the other players' pools, as good/bad/trouble. `intent` is the kind of bid to win
    with: any, good, mixed or bad. `wound` is what one damage costs, where a round is worth 1.
    `play_for` is "me" to seek the narration for this player, or "party" for the team's plan.
    Allies are taken to share this aim, and to follow the advice that it gives them.
    The game is solved once for these pools and this aim, and kept for later hands.
    Raises `InputError` for anything that cannot be used.
    """
    try:
        dice = _hand(hand)
        alone = Situation(Pool.of(dice), _director(director), aim=_aim(intent, wound, play_for))
        situation = alone.among(_allies(allies))
    except RuleError as error:
        raise InputError(str(error)) from None
    strategy = solved(situation)
    advice = suggest.advise(dice, situation, strategy)
    return Advice(
        hand=_spelled(dice),
        sure=True,
        forced=advice.forced,
        suggested=_spelled(advice.suggested.bid.dice),
        reason=advice.reason,
        optimal=advice.optimal,
        game_value=strategy.value,
        upper_bound=strategy.role.bound if strategy.role else strategy.value,
        to_narrate=_spelled((advice.to_narrate or advice.suggested).bid.dice),
        bids=tuple(map(_bid_odds, advice.options)),
    )
