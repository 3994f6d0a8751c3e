"""Advice on pushes and counters, from one seat's own spare dice and what the table has seen.

After the move that is advised, the party is taken to stop every die that it can, and the Director
to land as many of the rest as suit them on the player whom they hurt most.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import prod

from rules.samsara.advice.seen import NextRound, Seen

_NEGLIGIBLE = 1e-9


@dataclass(frozen=True)
class Spending:
    """What follows if a player spends one spare die, or none."""

    die: int | None
    answered: float  # the chance that an opponent holds a higher die
    exposed: float  # the chance that the Director then holds a die that the party cannot stop
    harm: float  # expected, by `NextRound.harm`


@dataclass(frozen=True)
class PlayerAdvice:
    """Each die that a player could spend now, lowest first, beside keeping them all."""

    spendings: tuple[Spending, ...]
    keeping: Spending
    suggested: Spending | None  # none where only the story is at stake
    ally_can: float  # the chance that an ally could counter
    ally_cheaper: float  # and could do so with a lower die than this player


@dataclass(frozen=True)
class PlayerQuestion:
    """A player may push, or counter the die `pushed`."""

    spare: tuple[int, ...]
    director: Seen
    others: tuple[Seen, ...]
    next_round: NextRound
    wound: float
    pushed: int = 0
    target: int | None = None  # whom that die wounds unless it is countered
    rivals: bool = False  # the other players may answer too

    def solve(self) -> PlayerAdvice:
        from rules.samsara.advice.spares import hidden_spares, together, unstoppable

        director, party = hidden_spares(self.director), together(map(hidden_spares, self.others))
        opponents = (self.director, *self.others) if self.rivals else (self.director,)
        dice = sorted({die for die in self.spare if die > self.pushed})
        kept = [_without(self.spare, die) for die in dice]
        if_kept, *if_spent = unstoppable(director, party, [self.spare, *kept])
        harms = harms_if_kept = self._harms(self.next_round)
        if self.target is not None:
            harms_if_kept = self._harms(self.next_round.wounding(self.target))
        exposed = self._exposed(if_kept, self.spare)
        keeping = Spending(None, 0.0, exposed, _expected(if_kept, harms_if_kept))
        spendings = tuple(
            Spending(
                die,
                answered=_beaten(die, opponents),
                exposed=self._exposed(through, left),
                harm=_expected(through, harms),
            )
            for die, left, through in zip(dice, kept, if_spent, strict=True)
        )
        suggested = None
        if self.target is not None:
            counters = spendings and spendings[0].harm < keeping.harm + _NEGLIGIBLE
            suggested = spendings[0] if counters else keeping
        cheapest = min(dice, default=7)
        ally_cheaper = 1 - prod(
            1 - hidden_spares(each).hold_between(self.pushed, cheapest) for each in self.others
        )
        ally_can = _beaten(self.pushed, self.others)
        return PlayerAdvice(spendings, keeping, suggested, ally_can, ally_cheaper)

    def _exposed(self, through: Sequence[float], own: Sequence[int]) -> float:
        """The chance that any die gets through: 0 or 1 only where that is certain."""
        pushes = self.director.spare_count
        counters = sum(die > 1 for die in own)
        counters += sum(each.spare_count for each in self.others if each.may_beat(1))
        if not pushes:
            return 0.0
        return 1.0 if pushes > counters else _uncertain(sum(through[1:]))

    def _harms(self, pools: NextRound) -> list[float]:
        """The worst that the Director can do with no die that gets through, with one, and so on."""
        worst = [pools.harm(self.wound)]
        for wounds in range(1, self.director.spare_count + 1):
            seats = (seat for seat, _ in pools.pools if pools.room(seat) >= wounds)
            harms = (pools.wounding(seat, wounds).harm(self.wound) for seat in seats)
            worst.append(max(harms, default=worst[0]))
        return list(accumulate(worst, max))


@dataclass(frozen=True)
class DirectorAdvice:
    """The chance that each die the Director could play now goes unanswered, and what to play."""

    lands: dict[int, float]
    wounds: float  # expected, if every spare die is pushed
    worth_wounding: frozenset[int]  # the seats whose wounds outweigh what the pool loses

    def suggested(self, target: int) -> int | None:
        """The lowest die that is sure to land, or else the highest; none if no wound pays."""
        if target not in self.worth_wounding:
            return None
        sure = [die for die, chance in self.lands.items() if chance == 1]
        return min(sure) if sure else max(self.lands, default=None)


@dataclass(frozen=True)
class DirectorQuestion:
    """The Director may push, or answer the die `pushed`."""

    spare: tuple[int, ...]
    players: tuple[Seen, ...]
    next_round: NextRound
    wound: float
    pushed: int = 0

    def solve(self) -> DirectorAdvice:
        from rules.samsara.advice.spares import Possible, hidden_spares, together, unstoppable

        players = map(hidden_spares, self.players)
        dice = {die for die in self.spare if die > self.pushed}
        lands = {die: 1 - _beaten(die, self.players) for die in dice}
        (through,) = unstoppable(Possible.known(self.spare), together(players), [()])
        seats = frozenset(seat for seat, _ in self.next_round.pools if self._pays(seat, through))
        return DirectorAdvice(lands, _expected(through, range(len(through))), seats)

    def _pays(self, target: int, through: Sequence[float]) -> bool:
        """Whether one wound, or all that get through, outweigh what the pool loses."""
        pools, room = self.next_round, self.next_round.room(target)
        harms = [
            pools.wounding(target, min(wounds, room)).harm(self.wound)
            for wounds in range(len(through) + 1)
        ]
        return max(harms[1], _expected(through, harms)) > harms[0] + _NEGLIGIBLE


def _without(dice: tuple[int, ...], die: int) -> tuple[int, ...]:
    index = dice.index(die)
    return dice[:index] + dice[index + 1 :]


def _uncertain(chance: float) -> float:
    """A sample can miss every case of something rare, which must not then be called impossible."""
    return min(max(chance, _NEGLIGIBLE), 1 - _NEGLIGIBLE)


def _beaten(value: int, seats: Sequence[Seen]) -> float:
    """The chance that any of these seats holds a higher die."""
    from rules.samsara.advice.spares import hidden_spares

    if not any(each.may_beat(value) for each in seats):
        return 0.0
    return _uncertain(1 - prod(1 - hidden_spares(each).beat(value) for each in seats))


def _expected(chances: Sequence[float], outcomes: Sequence[float]) -> float:
    return sum(chance * outcome for chance, outcome in zip(chances, outcomes, strict=False))
