"""The bid game in which each player seeks the narration for themselves.

A player gains the worth of their own kind if they narrate, and `ALLY_NARRATES` if only an ally
does. The Director replies best to the party as a whole. Fictitious play settles on a way of bidding
from which nobody gains by straying. Where that would often give up a real chance to narrate for a
trifle, it is settled again with a slight lean towards narrating.
"""

from collections import Counter

import numpy as np

from rules.chance import total_at_most
from rules.dice import Pool
from rules.samsara.advice.hand_types import Array
from rules.samsara.advice.party import KINDS, LEVELS, RANKS, SPARES, TOTALS, Party
from rules.samsara.advice.party_game import PartyGame, allies_profile, party_profile, reranked
from rules.samsara.advice.party_hands import CELL_RANK, party_menus
from rules.samsara.advice.party_search import Mixture
from rules.samsara.advice.situation import HIGHEST_TOTAL, WORTH
from rules.samsara.characters import Aim, Intent

ALLY_NARRATES = 0.5
_FEWEST_PLAYS, _MOST_PLAYS = 30, 400
_SETTLED = 0.0005  # the most that anyone may still gain by bidding otherwise
_REAL_CHANCE, _MOST_GIVEN_UP = 0.25, 0.09
_LEANS = 0.03, 0.06, 0.1, 0.15  # added to the worth of narrating
_MOST_LOST = 0.004  # by leaning, in a round
_TOTAL_OR_LOWER = slice(LEVELS - 1, RANKS, LEVELS)  # of a profile


class OwnStory:
    """What a player's own bids earn them."""

    def __init__(self, party: Party) -> None:
        self._beaten = [party.house.highest_beaten_by(total) for total in TOTALS]

    def slope(self, aim: Aim, allies: Array, director: Array, lean: float = 0) -> Array:
        """Prices each entry of a profile. `director` has the chance of each total, then spare."""
        wins = director[: HIGHEST_TOTAL + 1].cumsum()[self._beaten]
        unbeaten = allies[_TOTAL_OR_LOWER]
        ally_wins_with = wins * unbeaten
        ally_wins_with[1:] -= wins[1:] * unbeaten[:-1]
        ally_outbids = ally_wins_with.sum() - ally_wins_with.cumsum()
        worth = [WORTH[aim.intent][kind] + lean for kind in KINDS[aim.intent]]
        gains = (np.outer(wins * unbeaten, worth) + ALLY_NARRATES * ally_outbids[:, None]).ravel()
        gains[:-1] -= gains[1:].copy()
        wounds = aim.wound * director[HIGHEST_TOTAL + 1 :] * allies[RANKS:]
        wounds[0] = 0  # the Director has no spare die
        return np.concatenate([gains, -wounds])


class _Play:
    """Fictitious play, in which players who would narrate with any bid have this `lean`."""

    def __init__(self, party: Party, game: PartyGame, lean: float) -> None:
        self._party, self._story, self.pools = party, OwnStory(party), Counter(party.pools)
        self._aims = [party.aim_of(pool) for pool in self.pools]
        self._leaning = [at for at, aim in enumerate(self._aims) if aim.intent is Intent.ANY]
        self.mixtures = [
            Mixture(party_menus(pool, aim.intent, party.house))
            for pool, aim in zip(self.pools, self._aims, strict=True)
        ]
        highest_bid = -np.repeat([1.0, 0.0], (RANKS, SPARES))
        self._profiles = np.array([mixture.add_best(highest_bid, 1) for mixture in self.mixtures])
        self._game, self.reply = game, game.best_reply(self._as_a_party())
        for play in range(_MOST_PLAYS):
            to_gain = self._step(4 / (play + 6), lean)  # later plays count for more
            if play >= _FEWEST_PLAYS and to_gain < _SETTLED:
                break
        for mixture in self.mixtures:
            mixture.drop_unused()

    def _allies(self, one: int) -> Array:
        return allies_profile(self._profiles, list(self.pools.values()), one)

    def _as_a_party(self) -> Array:
        ranked = [
            reranked(profile, aim.intent, self._party.aim.intent)
            for profile, aim in zip(self._profiles, self._aims, strict=True)
        ]
        return party_profile(np.array(ranked), list(self.pools.values()))

    def _slope(self, one: int, lean: float = 0) -> Array:
        director = self.reply @ self._game.meets
        return self._story.slope(self._aims[one], self._allies(one), director, lean)

    def _step(self, share: float, lean: float) -> float:
        """Each in turn replies best to the others. Gives the most that anyone had to gain."""
        to_gain = 0.0
        for one, mixture in enumerate(self.mixtures):
            slope = self._slope(one, lean if one in self._leaning else 0)
            change = mixture.add_best(slope, share) - self._profiles[one]
            self._profiles[one] += share * change
            to_gain = max(to_gain, slope @ change)
        together = self._as_a_party()
        change = self._game.best_reply(together) - self.reply
        self.reply += share * change
        return max(to_gain, float(-change @ self._game.payoffs @ together))

    def most_lost(self) -> float:
        """The most that anyone could gain by bidding with no lean."""
        losses = []
        for one in self._leaning:
            best = Mixture(self.mixtures[one].menus).add_best(slope := self._slope(one), 1)
            losses.append(float(slope @ (best - self._profiles[one])))
        return max(losses, default=0)

    def most_given_up(self) -> float:
        return max(map(self._given_up, self._leaning), default=0)

    def _given_up(self, one: int) -> float:
        """Of the hands with a real chance to narrate, the share whose bid has under half of it."""
        party, mixture, menus = self._party, self.mixtures[one], self.mixtures[one].menus
        beaten = map(party.house.highest_beaten_by, TOTALS)
        wins = np.array([float(total_at_most(party.director, total)) for total in beaten])
        narrates = (wins * self._allies(one)[_TOTAL_OR_LOWER])[CELL_RANK // LEVELS]
        narrates[0] = 0
        best = narrates[menus.cells].max(axis=0)
        hopeful, given_up = menus.chances * (best >= _REAL_CHANCE), 0.0
        for share, order in zip(mixture.shares, mixture.orders, strict=True):
            priorities = np.frombuffer(order, np.uint8)
            made = narrates[priorities.argsort()][priorities.take(menus.cells).max(axis=0)]
            given_up += share * (hopeful @ (made < best / 2))
        return float(given_up / hopeful.sum()) if hopeful.any() else 0.0


def settle(party: Party, game: PartyGame) -> tuple[dict[Pool, Mixture], Array]:
    """Each pool's way of bidding, and the chance of each of the Director's bids."""
    play = _Play(party, game, 0)
    for lean in _LEANS:
        if play.most_given_up() <= _MOST_GIVEN_UP:
            break
        if (leaning := _Play(party, game, lean)).most_lost() > _MOST_LOST:
            break
        play = leaning
    return dict(zip(play.pools, play.mixtures, strict=True)), play.reply
