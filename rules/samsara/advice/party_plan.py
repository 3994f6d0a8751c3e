"""Solves the party's game once, and hands each seat its part."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from rules.dice import Pool
from rules.samsara.advice.hand_types import Array
from rules.samsara.advice.own_story import OwnStory, settle
from rules.samsara.advice.party import LEVELS, RANKS, SPARES, Part, Party
from rules.samsara.advice.party_bound import open_handed_value
from rules.samsara.advice.party_game import PartyGame, reranked
from rules.samsara.advice.party_hands import party_menus
from rules.samsara.advice.party_search import Mixture, Search
from rules.samsara.advice.situation import Situation
from rules.samsara.advice.strategy import Mix, PartyRole, Strategy
from rules.samsara.characters import Intent, PlayFor


@dataclass(frozen=True)
class _Plan:
    """How each pool bids, and how the Director replies."""

    mixtures: dict[Pool, Mixture]
    director: Array  # the chance of each total, then of each best spare
    director_mixes: dict[bytes, Mix]
    value: float = 0.0  # what a team's plan guarantees
    bound: float = 0.0


def _team_plan(party: Party, choosing: Counter[Pool], settled: Array) -> _Plan:
    game = PartyGame(party)
    menus = {pool: party_menus(pool, party.aim.intent, party.house) for pool in party.pools}
    search = Search(game, [menus[pool] for pool in choosing], list(choosing.values()), settled)
    mixtures, reply = search.best()
    payoffs = game.payoffs @ search.party_profile(mixtures)
    value = search.guarantee(mixtures)
    bound = open_handed_value([menus[pool] for pool in party.pools], reply @ game.payoffs)
    by_pool, mixes = (
        dict(zip(choosing, mixtures, strict=True)),
        game.director.mixes(reply, -payoffs),
    )
    return _Plan(by_pool, reply @ game.meets, mixes, value, max(bound, value))


def _together(
    party: Party, mixtures: dict[Pool, Mixture], pools: Iterable[Pool], intent: Intent
) -> Array:
    profiles = [
        reranked(mixtures[pool].profile, party.aim_of(pool).intent, intent) for pool in pools
    ]
    return np.asarray(np.prod(profiles, axis=0))


@lru_cache(maxsize=32)  # every seat asks for the same one
def _shared_plan(party: Party) -> _Plan:
    if party.aim.play_for is PlayFor.PARTY:
        return _team_plan(party, Counter(party.pools), np.ones(RANKS + SPARES))
    game = PartyGame(party)
    mixtures, reply = settle(party, game)
    payoffs = game.payoffs @ _together(party, mixtures, party.pools, party.aim.intent)
    return _Plan(mixtures, reply @ game.meets, game.director.mixes(reply, -payoffs))


def solve_in_party(situation: Situation) -> Strategy:
    """A player with an aim of their own replies best to allies who follow their usual advice."""
    pool, aim, house = situation.pool, situation.aim, situation.house
    pools, party_aim = (pool, *situation.allies), situation.party_aim or aim
    party = Party.of(pools, situation.director, party_aim, house, situation.by_pool)
    plan, is_private = _shared_plan(party), aim != party.aim_of(pool)
    allies = _together(party, plan.mixtures, situation.allies, aim.intent)
    if aim.play_for is PlayFor.PARTY:
        if is_private:
            as_they_wish = Party.of(pools, situation.director, aim, house)
            plan = _team_plan(as_they_wish, Counter([pool]), allies)
        mixture, value, bound = plan.mixtures[pool], plan.value, plan.bound
    else:
        slope = OwnStory(party).slope(aim, allies, plan.director)
        best = Mixture(party_menus(pool, aim.intent, house))
        bound = float(slope @ best.add_best(slope, 1))
        mixture = best if is_private else plan.mixtures[pool]
        value = min(float(slope @ mixture.profile), bound)
    orders = tuple(zip(mixture.shares.tolist(), mixture.orders, strict=True))
    at_most = (0.0, 0.0, *np.minimum(allies[LEVELS - 1 : RANKS - 1 : LEVELS], 1).tolist(), 1.0)
    role = PartyRole(Part(orders, aim.intent, mixture.menus.low_dice), at_most, bound)
    return Strategy(situation, value, {}, plan.director_mixes, role)
