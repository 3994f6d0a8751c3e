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
from rules.contest.attributes import SCORE_RANGE, Detail, classical
from rules.contest.characters import Character
from rules.contest.contestants import Contest, Contestant
from rules.contest.results import HOPELESS, Result, spell_sum
from rules.dice import counted
from rules.refusal import GoneError, RuleError, require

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
        raise GoneError("There is no such character.")

    def name_of(self, contestant: Contestant) -> str:
        return self.character(contestant.number).name

    def current(self) -> Contest:
        if self.contest is None:
            raise RuleError("No contest has begun.")
        return self.contest

    def times_used(self, number: int, pair: tuple[str, ...]) -> int:
        return sum(use.times for use in self.uses if (use.number, use.pair) == (number, pair))

    def is_capped(self, number: int, pair: tuple[str, ...]) -> bool:
        return 0 < self.pair_cap <= self.times_used(number, pair)

    def terms(self, contestant: Contestant, acting: bool) -> tuple[Term, ...]:
        """The parts of a modifier. Checks count against acting, never against resisting."""
        who, sphere = self.character(contestant.number), self.current().sphere
        approach, checks = contestant.approach(acting), contestant.checks
        names = approach.pair or classical(who.detail, sphere, acting)
        terms = [Term(name, who.score(name)) for name in names]
        if who.squad:
            terms = [Term(counted(who.squad.left(checks), "goon"), who.squad.rating(checks))]
        elif who.detail is Detail.FULL and len(names) == 1:
            terms = [Term(f"{names[0]} doubled", 2 * terms[0].value)]
        extras = [
            Term(each.name, each.value) for each in who.bonuses if each.name in approach.bonuses
        ]
        extras.append(Term("situation", approach.situation))
        if acting and not who.squad:
            extras += [Term("checks", -checks), Term("severe", -who.severe_in(sphere))]
        return (*terms, *(term for term in extras if term.value))

    def margin(self, actor: Contestant, opponent: Contestant) -> int:
        """What is added to the die when the one acts against the other."""
        return sum_of(self.terms(actor, True)) - sum_of(self.terms(opponent, False))

    def endurance(self, contestant: Contestant) -> int:
        """How many more checks would beat them. It is 0 or less if they cannot reach 7 now."""
        opponents = self.current().opponents_of(contestant)
        left = max(self.margin(contestant, each) for each in opponents) - HOPELESS
        squad = self.character(contestant.number).squad
        return min(left, squad.rating(contestant.checks)) if squad else left

    def is_wiped_out(self, contestant: Contestant) -> bool:
        squad = self.character(contestant.number).squad
        return bool(squad and not squad.rating(contestant.checks))

    def result(self, die: int) -> Result:
        contest = self.current()
        return Result(die + self.margin(contest.actor, contest.opponent))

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
