"""Scores a party's way of bidding from the rules alone. It imports nothing of the solver's.

A pool is (good, bad, trouble), a die is a letter and a value, and a bid is summed up as its total,
its kind and its best spare die.
"""

from collections import Counter, defaultdict
from functools import cache
from itertools import combinations, combinations_with_replacement, product
from math import factorial, prod

import numpy as np

WORTH = {
    "any": {"good": 1, "mixed": 1, "bad": 1},
    "good": {"good": 1, "mixed": 0.5, "bad": 0.25},
    "mixed": {"good": 0.5, "mixed": 1, "bad": 0.5},
    "bad": {"good": 0.25, "mixed": 0.5, "bad": 1},
}


@cache
def hands(pool):
    """Every whole hand, with its chance."""
    every = []
    for rolls in product(*(combinations_with_replacement(range(1, 7), count) for count in pool)):
        hand = tuple(
            (role, value) for role, roll in zip("gbt", rolls, strict=True) for value in roll
        )
        ways = prod(map(factorial, pool)) / prod(map(factorial, Counter(hand).values()))
        every.append((hand, ways / 6 ** sum(pool)))
    return every


def summary(hand, pair):
    spare = list(hand)
    for die in pair:
        spare.remove(die)
    kind = {"gg": "good", "bb": "bad"}.get("".join(role for role, _ in pair), "mixed")
    return sum(value for _, value in pair), kind, max((value for _, value in spare), default=0)


def legal(hand, trouble_first=True):
    ranked = sorted(hand, key=lambda die: (die[1], (die[0] == "t") == trouble_first))
    forced = ranked[-1][0] == ranked[-2][0] == "t"
    pairs = [ranked[-2:]] if forced else set(combinations(hand, 2))
    return frozenset(summary(hand, pair) for pair in pairs)


@cache
def directors_options(count):
    """The chance of each set of totals and best spares to choose from."""
    options = Counter()
    for hand, chance in hands((0, 0, count)):
        bids = (summary(hand, pair) for pair in set(combinations(hand[-4:], min(count, 2))))
        options[frozenset((total, spare) for total, _, spare in bids)] += chance
    return options


def bids_made(pool, play):
    """The chance of each bid, where `play(hand)` gives pairs of dice and their shares."""
    made = Counter()
    for hand, chance in hands(pool):
        for pair, share in play(hand):
            made[summary(hand, pair)] += chance * share
    assert abs(sum(made.values()) - 1) < 1e-9
    return made


class Game:
    def __init__(self, director, intent, wound, players_win_ties=True):
        self.options, self.worth = directors_options(director), WORTH[intent]
        self.wound, self.edge = wound, players_win_ties

    def merged(self, party):
        """The chance of each highest total with its best worth, and of each best spare."""
        best, spares = {(0, 0): 1}, {0: 1}
        for made in party:
            own_best, own_spares = Counter(), Counter()
            for (total, kind, spare), chance in made.items():
                own_best[total, self.worth[kind]] += chance
                own_spares[spare] += chance
            best, spares = _highest_of(best, own_best), _highest_of(spares, own_spares)
        return best, spares

    def payoffs(self, party):
        """Against each total and best spare of the Director's."""
        best, spares = self.merged(party)
        gains = [
            sum(p * worth for (own, worth), p in best.items() if own + self.edge > total)
            for total in range(13)
        ]
        wounded = [0] + [sum(p for own, p in spares.items() if own <= s) for s in range(1, 7)]
        return np.subtract.outer(gains, self.wound * np.array(wounded))

    def best_reply(self, payoffs):
        reply = np.zeros_like(payoffs)
        for bids, chance in self.options.items():
            reply[min(bids, key=payoffs.__getitem__)] += chance
        return reply

    def guarantee(self, party):
        payoffs = self.payoffs(party)
        return (payoffs * self.best_reply(payoffs)).sum()

    def fictitious_play(self, pools, rounds):
        """What a plain search over whole hands and every legal bid guarantees."""
        menus = {pool: Counter() for pool in pools}
        for pool, menu in menus.items():
            for hand, chance in hands(pool):
                menu[legal(hand)] += chance
        made = {pool: _choosing(menu, lambda bid: bid) for pool, menu in menus.items()}
        reply = self.best_reply(self.payoffs(map(made.get, pools)))
        for turn in range(rounds):
            step = 2 / (turn + 3)
            for pool, menu in menus.items():
                allies = [made[each] for each in pools]
                allies.pop(pools.index(pool))
                best = _choosing(menu, self._scorer(allies, reply))
                made[pool] = Counter({bid: (1 - step) * p for bid, p in made[pool].items()})
                made[pool].update({bid: step * p for bid, p in best.items()})
            reply += step * (self.best_reply(self.payoffs(map(made.get, pools))) - reply)
        return self.guarantee(map(made.get, pools))

    def _scorer(self, allies, reply):
        best, spares = self.merged(allies)
        wins = [reply[: total + self.edge].sum() for total in range(13)]
        wounds = [self.wound * reply[:, max(spare, 1) :].sum() for spare in range(7)]

        @cache
        def score(bid):
            party = _highest_of(best, {(bid[0], self.worth[bid[1]]): 1})
            gain = sum(p * worth * wins[total] for (total, worth), p in party.items())
            return gain - sum(p * wounds[max(spare, bid[2])] for spare, p in spares.items()), bid

        return score


def _highest_of(first, second):
    highest = defaultdict(float)
    for (one, p), (other, q) in product(first.items(), second.items()):
        highest[max(one, other)] += p * q
    return highest


def _choosing(menu, score):
    made = Counter()
    for bids, chance in menu.items():
        made[max(bids, key=score)] += chance
    return made


class OwnStory:
    """A player's payoff when they play for themselves, where the others make these bids."""

    def __init__(self, allies, director, intent="any", wound=0.25):
        self.totals, self.spares = {0: 1}, {0: 1}
        for made in allies:
            self.totals = _highest_of(self.totals, _only(made, 0))
            self.spares = _highest_of(self.spares, _only(made, 2))
        self.director, self.worth, self.wound = director, WORTH[intent], wound
        self.payoff = cache(self._payoff)

    def _payoff(self, bid):
        total, kind, spare = bid
        gain = 0
        for (ally, p), (other, q) in product(self.totals.items(), _only(self.director, 0).items()):
            if max(total, ally) >= other:
                gain += p * q * (self.worth[kind] if total >= ally else 0.5)
        for (ally, p), (other, q) in product(self.spares.items(), _only(self.director, 2).items()):
            if other and max(spare, ally) <= other:
                gain -= p * q * self.wound
        return gain

    def value(self, made):
        return sum(chance * self.payoff(bid) for bid, chance in made.items())

    def best_value(self, pool):
        return sum(chance * max(map(self.payoff, legal(hand))) for hand, chance in hands(pool))

    def gives_up(self, pool, play, director_dice):
        """Of hands with a 25% chance to narrate, the share whose bid has under half of it."""
        highest = Counter()
        for hand, chance in hands((0, 0, director_dice)):
            highest[sum(value for _, value in hand[-2:])] += chance
        rival = _highest_of(self.totals, highest)
        narrates = [sum(p for other, p in rival.items() if other <= total) for total in range(13)]
        hopeful = given_up = 0
        for hand, chance in hands(pool):
            if (best := narrates[max(legal(hand))[0]]) >= 0.25:
                hopeful += chance
                low = (s for pair, s in play(hand) if narrates[summary(hand, pair)[0]] < best / 2)
                given_up += chance * sum(low)
        return given_up / hopeful if hopeful else 0


def _only(made, field):
    chances = Counter()
    for bid, chance in made.items():
        chances[bid[field]] += chance
    return chances
