"""Everything that the game knows. None of it is secret."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from rules.campaign import (
    DIRECTOR,
    GAME_MASTER,
    require_named,
    require_seated,
    require_tidy,
    signed,
)
from rules.contest.attributes import SCORE_RANGE, Detail, Sphere, classical
from rules.contest.characters import Character
from rules.contest.results import Result, spell_sum
from rules.dice import counted
from rules.refusal import RuleError, require

NUMBERS = range(1, 109)  # eight players' characters, and a hundred of the game master's


class Mode(StrEnum):
    """Classical mode fixes each sphere's attributes; Romantic mode allows any pair."""

    CLASSICAL = "classical"
    ROMANTIC = "romantic"


class Term(NamedTuple):
    """One named part of a modifier."""

    label: str
    value: int


def sum_of(terms: tuple[Term, ...]) -> int:
    return sum(term.value for term in terms)


def spell_terms(terms: tuple[Term, ...]) -> str:
    return ", ".join(f"{term.label} {signed(term.value)}" for term in terms)


@dataclass(frozen=True)
class Approach:
    """How a side acts or resists: its attributes, its bonuses and the situation."""

    pair: tuple[str, ...] = ()  # in place of the Classical one. One alone is doubled.
    bonuses: tuple[str, ...] = ()
    situation: int = 0


@dataclass(frozen=True)
class Side:
    """One character in a contest, with its choices and the checks that it has taken."""

    number: int
    acting: Approach = Approach()
    resisting: Approach = Approach()
    effect: int = 1
    checks: int = 0

    def approach(self, acting: bool) -> Approach:
        return self.acting if acting else self.resisting

    def with_approach(self, acting: bool, approach: Approach) -> "Side":
        return replace(self, acting=approach) if acting else replace(self, resisting=approach)


@dataclass(frozen=True)
class Contest:
    """The contest in progress. The sides change places after each roll."""

    actor: Side
    opponent: Side
    sphere: Sphere
    full: bool
    die: int | None = None  # rolled, and not yet settled
    beaten: int | None = None  # who can no longer reach 7
    spanned: tuple[Sphere, ...] = ()

    @property
    def sides(self) -> tuple[Side, Side]:
        return self.actor, self.opponent

    def side(self, number: int) -> Side:
        require(
            number in (self.actor.number, self.opponent.number), "They are not in this contest."
        )
        return self.actor if number == self.actor.number else self.opponent

    def other(self, side: Side) -> Side:
        return self.opponent if side.number == self.actor.number else self.actor

    def with_side(self, side: Side) -> "Contest":
        is_actor = side.number == self.actor.number
        return replace(self, actor=side) if is_actor else replace(self, opponent=side)


@dataclass(frozen=True)
class Use:
    """How often a character has acted with a Romantic pair in this game."""

    number: int
    pair: tuple[str, ...]
    times: int


@dataclass(frozen=True)
class Table:
    """The whole state of a SAMSARA d12 campaign."""

    name: str = "Campaign 1"
    mode: Mode = Mode.CLASSICAL
    pair_cap: int = 0  # none
    dueling: bool = False
    characters: tuple[Character, ...] = ()
    uses: tuple[Use, ...] = ()
    contests: int = 0
    contest: Contest | None = None

    @property
    def seats(self) -> dict[int, str]:
        players = {each.number: each.name for each in self.characters if each.is_player}
        return players | {DIRECTOR: GAME_MASTER}

    def character(self, number: int) -> Character:
        for each in self.characters:
            if each.number == number:
                return each
        raise RuleError("There is no such character.")

    def name_of(self, side: Side) -> str:
        return self.character(side.number).name

    def current(self) -> Contest:
        if self.contest is None:
            raise RuleError("No contest has begun.")
        return self.contest

    def times_used(self, number: int, pair: tuple[str, ...]) -> int:
        return sum(use.times for use in self.uses if (use.number, use.pair) == (number, pair))

    def is_capped(self, number: int, pair: tuple[str, ...]) -> bool:
        return 0 < self.pair_cap <= self.times_used(number, pair)

    def terms(self, side: Side, acting: bool) -> tuple[Term, ...]:
        """The parts of a modifier. Checks count against acting, never against resisting."""
        who, sphere, approach = (
            self.character(side.number),
            self.current().sphere,
            side.approach(acting),
        )
        names = approach.pair or classical(who.detail, sphere, acting)
        terms = [Term(name, who.score(name)) for name in names]
        if who.squad:
            terms = [
                Term(counted(who.squad.left(side.checks), "goon"), who.squad.rating(side.checks))
            ]
        elif who.detail is Detail.FULL and len(names) == 1:
            terms = [Term(f"{names[0]} doubled", 2 * terms[0].value)]
        extras = [
            Term(each.name, each.value) for each in who.bonuses if each.name in approach.bonuses
        ]
        extras.append(Term("situation", approach.situation))
        if acting and not who.squad:
            extras += [Term("checks", -side.checks), Term("severe", -who.severe_in(sphere))]
        return (*terms, *(term for term in extras if term.value))

    def margin(self, side: Side) -> int:
        """What is added to the die when this side acts."""
        return sum_of(self.terms(side, True)) - sum_of(
            self.terms(self.current().other(side), False)
        )

    def result(self, die: int) -> Result:
        return Result(die + self.margin(self.current().actor))

    def modifiers(self) -> tuple[int, int]:
        """The actor's, and the opponent's."""
        contest = self.current()
        return sum_of(self.terms(contest.actor, True)), sum_of(self.terms(contest.opponent, False))

    def sum_in_words(self, die: int) -> str:
        return spell_sum(die, *self.modifiers())

    def with_character(self, changed: Character) -> "Table":
        others = (each for each in self.characters if each.number != changed.number)
        ordered = sorted((*others, changed), key=lambda each: each.number)
        return replace(self, characters=tuple(ordered))

    def require_mode_fits(self) -> None:
        short = [c.name for c in self.characters if c.is_player and c.detail is not Detail.FULL]
        require(
            self.mode is Mode.CLASSICAL or not short,
            f"Romantic mode needs full characters, unlike {', '.join(short)}.",
        )

    def require_sound(self) -> None:
        require(self.contest is None, "A contest is in progress.")
        require_tidy(self, least=SCORE_RANGE[0])
        require(min(self.pair_cap, self.contests) >= 0, "A count is below zero.")
        require_seated([each.number for each in self.characters], NUMBERS)
        require_named([each.name for each in self.characters])
        self.require_mode_fits()
