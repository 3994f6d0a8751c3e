"""Solves the party's game once, and hands each seat its part."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from rules.dice import Pool
from rules.samsara.advice.hand_types import Array
from rules.samsara.advice.party import KINDS, LEVELS, RANKS, SPARES, TOTALS, Part, Party
from rules.samsara.advice.party_bound import open_handed_value
from rules.samsara.advice.party_game import PartyGame
from rules.samsara.advice.party_hands import party_menus
from rules.samsara.advice.party_search import Search
from rules.samsara.advice.situation import Situation
from rules.samsara.advice.strategy import Mix, PartyRole, Strategy
from rules.samsara.characters import Intent


@dataclass(frozen=True)
class _Plan:
    parts: dict[Pool, Part]
    profiles: dict[Pool, Array]
    director_mixes: dict[bytes, Mix]
    value: float
    bound: float


def _plan_for(party: Party, choosing: Counter[Pool], settled: Array) -> _Plan:
    game, intent = PartyGame(party), party.aim.intent
    menus = {pool: party_menus(pool, intent, party.house) for pool in party.pools}
    search = Search(game, [menus[pool] for pool in choosing], list(choosing.values()), settled)
    mixtures, reply = search.best()
    parts, profiles = {}, {}
    for pool, mixture in zip(choosing, mixtures, strict=True):
        orders = tuple(zip(mixture.shares.tolist(), mixture.orders, strict=True))
        parts[pool], profiles[pool] = Part(orders, intent, menus[pool].low_dice), mixture.profile
    payoffs = game.payoffs @ search.party_profile(mixtures)
    value = search.guarantee(mixtures)
    bound = open_handed_value([menus[pool] for pool in party.pools], reply @ game.payoffs)
    return _Plan(parts, profiles, game.director.mixes(reply, -payoffs), value, max(bound, value))


@lru_cache(maxsize=32)  # every seat asks for the same one
def _shared_plan(party: Party) -> _Plan:
    return _plan_for(party, Counter(party.pools), np.ones(RANKS + SPARES))


def _reranked(profile: Array, theirs: Intent, own: Intent) -> Array:
    """The same bids, with equal totals ranked by another intent."""
    chances = np.diff(profile[:RANKS], prepend=0).reshape(len(TOTALS), LEVELS)
    levels = [KINDS[theirs].index(kind) for kind in KINDS[own]]
    return np.concatenate([chances[:, levels].cumsum(), profile[RANKS:]])


def solve_in_party(situation: Situation) -> Strategy:
    """A player with an aim of their own replies best to allies who follow the party's plan."""
    pools, aim, house = (situation.pool, *situation.allies), situation.aim, situation.house
    party_aim = situation.party_aim or aim
    plan = _shared_plan(Party.of(pools, situation.director, party_aim, house))
    allies = np.prod(
        [_reranked(plan.profiles[pool], party_aim.intent, aim.intent) for pool in situation.allies],
        axis=0,
    )
    if aim != party_aim:
        party = Party.of(pools, situation.director, aim, house)
        plan = _plan_for(party, Counter([situation.pool]), allies)
    at_most = (0.0, 0.0, *np.minimum(allies[LEVELS - 1 : RANKS - 1 : LEVELS], 1).tolist(), 1.0)
    role = PartyRole(plan.parts[situation.pool], at_most, plan.bound)
    return Strategy(situation, plan.value, {}, plan.director_mixes, role)
