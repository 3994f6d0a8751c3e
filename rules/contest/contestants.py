"""A contest in progress: who is in it, on which side, and whose turn it is."""

from dataclasses import dataclass, replace

from rules.contest.attributes import Sphere
from rules.refusal import RuleError


@dataclass(frozen=True)
class Approach:
    """How a contestant acts or resists: the attributes, the bonuses and the situation."""

    pair: tuple[str, ...] = ()  # in place of the Classical one. One alone is doubled.
    bonuses: tuple[str, ...] = ()
    situation: int = 0
    called: bool = False  # the game master called for the pair, so no cap counts it


@dataclass(frozen=True)
class Contestant:
    """One character in a contest, with their choices and the checks that they have taken."""

    number: int
    acting: Approach = Approach()
    resisting: Approach = Approach()
    effect: int = 1
    checks: int = 0
    ally_of: int | None = None  # the first of their side, unless that is they
    target: int | None = None  # whom they last chose to roll against
    out: bool = False

    @property
    def side(self) -> int:
        """A side is known by the number of its first member."""
        return self.ally_of or self.number

    def approach(self, acting: bool) -> Approach:
        return self.acting if acting else self.resisting

    def with_approach(self, acting: bool, approach: Approach) -> "Contestant":
        return replace(self, acting=approach) if acting else replace(self, resisting=approach)


@dataclass(frozen=True)
class Contest:
    """The next roll is the actor's, against the opponent. Any others wait for their turns."""

    actor: Contestant
    opponent: Contestant
    sphere: Sphere
    full: bool
    die: int | None = None  # rolled, and not yet settled
    beaten: int | None = None  # whose fall leaves one side, until the game master ends it
    spanned: tuple[Sphere, ...] = ()
    others: tuple[Contestant, ...] = ()
    order: tuple[int, ...] = ()  # of turns. A contest stored in format 1 has none.
    gave_up: bool = False  # that is how the beaten one fell
    rolls_settled: int = 0

    @property
    def contestants(self) -> tuple[Contestant, ...]:
        """In the order of their turns, with those who are out."""
        everyone = {each.number: each for each in (self.actor, self.opponent, *self.others)}
        return tuple(everyone[number] for number in self.order or sorted(everyone))

    @property
    def numbers(self) -> tuple[int, ...]:
        return tuple(each.number for each in self.contestants)

    @property
    def still_in(self) -> tuple[Contestant, ...]:
        return tuple(each for each in self.contestants if not each.out)

    def contestant(self, number: int) -> Contestant:
        for each in self.contestants:
            if each.number == number:
                return each
        raise RuleError("They are not in this contest.")

    def opponents_of(self, contestant: Contestant) -> tuple[Contestant, ...]:
        return tuple(each for each in self.still_in if each.side != contestant.side)

    def ends_without(self, number: int) -> bool:
        return len({each.side for each in self.still_in if each.number != number}) < 2

    def turns_after(self, number: int) -> tuple[Contestant, ...]:
        """One whole round of those still in, from the turn after that contestant's."""
        at, everyone = self.numbers.index(number) + 1, self.contestants
        return tuple(each for each in (*everyone[at:], *everyone[:at]) if not each.out)

    @property
    def from_now(self) -> tuple[Contestant, ...]:
        """Those still in, from the actor's turn on."""
        return (self.actor, *self.turns_after(self.actor.number)[:-1])

    def with_contestant(self, changed: Contestant) -> "Contest":
        actor, opponent, *others = (
            changed if each.number == changed.number else each
            for each in (self.actor, self.opponent, *self.others)
        )
        return replace(self, actor=actor, opponent=opponent, others=tuple(others))

    def with_turn(self, number: int) -> "Contest":
        """They face their last target, or else the first opponent in the order."""
        actor = self.contestant(number)
        opponents = self.opponents_of(actor)
        opponent = next((each for each in opponents if each.number == actor.target), opponents[0])
        others = tuple(each for each in self.contestants if each not in (actor, opponent))
        return replace(self, actor=actor, opponent=opponent, others=others)

    def with_next_turn(self) -> "Contest":
        return self.with_turn(self.turns_after(self.actor.number)[0].number)
