"""Searches for the way of bidding that guarantees a party most.

The payoff is a product, so it can have several peaks: one player or another may take on the
blocking. Fictitious play from several starts picks a peak, and linear programmes climb it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from scipy.optimize import linprog

from rules.samsara.advice.hand_types import Array
from rules.samsara.advice.party import RANKS, SPARES
from rules.samsara.advice.party_game import PartyGame, allies_profile, best_order, party_profile
from rules.samsara.advice.party_hands import Menus

_PLAYS = 40
_CLIMBS = 30
_CLOSE_ENOUGH = 2e-5
_STEPS = np.array([0, *0.7 ** np.arange(16)])


@dataclass
class Mixture:
    """The orders of preference that one pool has tried, with each one's profile and share."""

    menus: Menus
    orders: list[bytes] = field(default_factory=list)
    profiles: list[Array] = field(default_factory=list)
    shares: Array = field(default_factory=lambda: np.zeros(0))

    def add_best(self, slope: Array, share: float) -> Array:
        order, profile = best_order(self.menus, slope)
        self.orders.append(order)
        self.profiles.append(profile)
        self.shares = np.append(self.shares * (1 - share), share)
        return profile

    def drop_unused(self) -> None:
        kept = self.shares > 1e-4
        self.orders = [self.orders[index] for index in np.flatnonzero(kept)]
        self.profiles = [self.profiles[index] for index in np.flatnonzero(kept)]
        self.shares = self.shares[kept] / self.shares[kept].sum()

    @property
    def profile(self) -> Array:
        return np.asarray(self.shares @ self.profiles)


@dataclass(frozen=True)
class Search:
    """Finds a mixture for each distinct pool. Players with like pools bid alike."""

    game: PartyGame
    menus: Sequence[Menus]
    counts: Sequence[int]  # how many players hold each pool
    settled: Array  # the profile of any allies whose way of bidding is not to be changed

    def best(self) -> tuple[list[Mixture], Array]:
        """The party's mixtures, and the chance of each of the Director's bids in reply."""
        blockers = [None, *range(len(self.menus))]
        mixtures = max(map(self._play_fictitiously, blockers), key=self.guarantee)
        return mixtures, self._climb(mixtures)

    def guarantee(self, mixtures: Sequence[Mixture]) -> float:
        return float(self.game.guarantee(self.party_profile(mixtures)))

    def party_profile(self, mixtures: Sequence[Mixture]) -> Array:
        return self._party(_profiles(mixtures))

    def _party(self, profiles: Array) -> Array:
        return np.asarray(self.settled * party_profile(profiles, self.counts))

    def _allies(self, profiles: Array, one: int) -> Array:
        return np.asarray(self.settled * allies_profile(profiles, self.counts, one))

    def _play_fictitiously(self, blocker: int | None) -> list[Mixture]:
        """Each side in turn replies best to the other's past play, of which later counts more."""
        mixtures = [Mixture(menus) for menus in self.menus]
        highest_bid, highest_spare = -np.repeat(np.eye(2), (RANKS, SPARES), axis=1)
        profiles = np.array(
            [
                mixture.add_best(highest_spare if index == blocker else highest_bid, 1)
                for index, mixture in enumerate(mixtures)
            ]
        )
        reply = self.game.best_reply(self._party(profiles))
        for play in range(_PLAYS):
            share, slope = 3 / (play + 5), reply @ self.game.payoffs
            for index, mixture in enumerate(mixtures):
                best = mixture.add_best(slope * self._allies(profiles, index), share)
                profiles[index] += share * (best - profiles[index])
            reply += share * (self.game.best_reply(self._party(profiles)) - reply)
        return mixtures

    def _climb(self, mixtures: Sequence[Mixture]) -> Array:
        reach = 1.0
        for _ in range(_CLIMBS):
            profiles = _profiles(mixtures)
            targets, reply = self._linear_best(mixtures, reach)
            aimed = np.array([t @ each.profiles for t, each in zip(targets, mixtures, strict=True)])
            line = profiles + _STEPS[:, None, None] * (aimed - profiles)
            guarantees = self.game.guarantee(self._party(line))
            step, profiles = _STEPS[guarantees.argmax()], line[guarantees.argmax()]
            reach = min(1.0, reach * max(2 * step, 0.25))
            slope, to_gain = reply @ self.game.payoffs, 0.0
            for index, (mixture, target) in enumerate(zip(mixtures, targets, strict=True)):
                mixture.shares += step * (target - mixture.shares)
                own_slope = slope * self._allies(profiles, index)
                best = mixture.add_best(own_slope, 0)
                to_gain += self.counts[index] * own_slope @ (best - profiles[index])
            if to_gain < _CLOSE_ENOUGH and guarantees.max() - guarantees[0] < _CLOSE_ENOUGH:
                break
        for mixture in mixtures:
            mixture.drop_unused()
        return reply

    def _linear_best(self, mixtures: Sequence[Mixture], reach: float) -> tuple[list[Array], Array]:
        """The best shares within `reach`, were the payoff linear; and the Director's reply."""
        game, profiles = self.game, _profiles(mixtures)
        sizes = [len(mixture.shares) for mixture in mixtures]
        shares = np.concatenate([mixture.shares for mixture in mixtures])
        changes = np.vstack(
            [
                count * self._allies(profiles, index) * (mixture.profiles - profiles[index])
                for index, (mixture, count) in enumerate(zip(mixtures, self.counts, strict=True))
            ]
        )
        menus, effects = len(game.director.menus), len(game.effects)
        # Columns: each order's share, the party's effects, the value of each Director's menu.
        equalities = np.zeros((effects + len(sizes), len(shares) + effects + menus))
        equalities[:effects, : len(shares)] = -game.effects @ changes.T
        equalities[:effects, len(shares) : -menus] = np.eye(effects)
        equalities[effects:, : len(shares)] = np.repeat(np.eye(len(sizes)), sizes, axis=1)
        no_shares = np.zeros((len(game.meets), len(shares)))
        bounds: Any = np.full((equalities.shape[1], 2), [-np.inf, np.inf])
        bounds[: len(shares), 0] = np.maximum(shares - reach, 0)
        result = linprog(
            np.concatenate([np.zeros(len(shares) + effects), -game.director.chances]),
            A_ub=np.hstack([no_shares, -game.meets, np.eye(menus)[game.director.menu]]),
            b_ub=np.zeros(len(game.meets)),
            A_eq=equalities,
            b_eq=np.concatenate([game.effects @ self._party(profiles), np.ones(len(sizes))]),
            bounds=bounds,
            method="highs-ds",
            options={"presolve": False},
        )
        if result.x is None:
            raise ArithmeticError(f"The solver failed: {result.message}")
        targets = np.split(np.maximum(result.x[: len(shares)], 0), np.cumsum(sizes)[:-1])
        return [target / target.sum() for target in targets], -result.ineqlin.marginals


def _profiles(mixtures: Sequence[Mixture]) -> Array:
    return np.array([mixture.profile for mixture in mixtures])
