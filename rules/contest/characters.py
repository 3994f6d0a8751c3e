"""A character, a goon squad or an obstacle."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum

from rules.campaign import DIRECTOR, MOST_PLAYERS
from rules.contest.attributes import ATTRIBUTES, SCORE_RANGE, SCORES, Detail, Sphere
from rules.refusal import require

MOST_GOONS, MOST_BONUSES, MOST_SEVERE = 30, 20, 99
POINTS_A_DESCRIPTOR = 2


def require_score(score: int) -> None:
    require(score in SCORE_RANGE, f"A score runs from {SCORE_RANGE[0]} to +{SCORE_RANGE[-1]}.")


class Grade(StrEnum):
    """How much each goon of a squad counts for."""

    ORDINARY = "ordinary"
    TOUGH = "tough"
    WEAK = "weak"


@dataclass(frozen=True)
class Squad:
    """Goons who act as one character, rated by their number."""

    members: int
    grade: Grade = Grade.ORDINARY

    def __post_init__(self) -> None:
        require(0 <= self.members <= MOST_GOONS, f"A squad has at most {MOST_GOONS} goons.")

    def rating(self, checks: int = 0) -> int:
        """Each check costs one point, at any grade."""
        members = self.members
        whole = {Grade.TOUGH: 2 * members, Grade.WEAK: math.ceil(members / 3)}
        return max(whole.get(self.grade, members) - checks, 0)

    def left(self, checks: int) -> int:
        lost = {Grade.TOUGH: checks // 2, Grade.WEAK: 3 * checks}
        return max(self.members - lost.get(self.grade, checks), 0)


@dataclass(frozen=True)
class Bonus:
    """An ability or a motive."""

    name: str
    value: int
    is_motive: bool = False

    def __post_init__(self) -> None:
        require_score(self.value)

    @property
    def kind(self) -> str:
        return "motive" if self.is_motive else "ability"


@dataclass(frozen=True)
class Descriptor:
    """A phrase that a high or a low attribute has earned."""

    attribute: str
    text: str


@dataclass(frozen=True)
class Character:
    """One sheet: a player's character, or one of the game master's."""

    number: int  # a player's seat. The game master's characters have the numbers above those.
    name: str
    detail: Detail
    scores: tuple[int, ...]
    descriptors: tuple[Descriptor, ...] = ()
    bonuses: tuple[Bonus, ...] = ()
    severe: tuple[int, int, int] = (0, 0, 0)  # by sphere
    squad: Squad | None = None

    def __post_init__(self) -> None:
        wanted = len(SCORES[self.detail])
        require(len(self.scores) == wanted, f"A {self.detail} character has {wanted} scores.")
        for score in self.scores:
            require_score(score)
        for attribute, count in Counter(each.attribute for each in self.descriptors).items():
            require(
                count <= self.descriptors_earned(attribute),
                f"{attribute} needs {POINTS_A_DESCRIPTOR} points, + or -, for each descriptor.",
            )
        names = [each.name.casefold() for each in self.bonuses]
        require(len({*names}) == len(names), "An ability or motive already has that name.")
        require(len(names) <= MOST_BONUSES, f"The most is {MOST_BONUSES} abilities and motives.")
        require(
            all(0 <= count <= MOST_SEVERE for count in self.severe),
            f"Severe checks run from 0 to {MOST_SEVERE}.",
        )
        require(not (self.squad and self.is_player), "A goon squad is the game master's.")

    @property
    def is_player(self) -> bool:
        return self.number <= MOST_PLAYERS

    @property
    def seat(self) -> int:
        """Of whoever plays them."""
        return self.number if self.is_player else DIRECTOR

    @property
    def can_contest(self) -> bool:
        return self.squad is None or self.squad.members > 0

    def score(self, name: str) -> int:
        return self.scores[SCORES[self.detail].index(name)]

    def severe_in(self, sphere: Sphere) -> int:
        return self.severe[list(Sphere).index(sphere)]

    def with_severe(self, changed: Mapping[Sphere, int]) -> "Character":
        physical, mental, social = (changed.get(each, self.severe_in(each)) for each in Sphere)
        return replace(self, severe=(physical, mental, social))

    def descriptors_earned(self, attribute: str) -> int:
        has_it = self.detail is Detail.FULL and attribute in ATTRIBUTES
        return abs(self.score(attribute)) // POINTS_A_DESCRIPTOR if has_it else 0
