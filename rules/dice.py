"""Karma dice and pools, and the notation for them: `g6 b4 t3` and `4/1/0`."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from rules.refusal import RuleError, as_seen, require

MOST_DICE = 30
VALUES = range(1, 7)


class Role(StrEnum):
    """What a die stands for, which its colour shows."""

    GOOD = "good"
    BAD = "bad"
    TROUBLE = "trouble"


_ROLE_OF_LETTER = {role[0]: role for role in Role}
_ORDER = {role: index for index, role in enumerate(Role)}


@dataclass(frozen=True)
class Die:
    """A six-sided karma or trouble die, as it was rolled."""

    role: Role
    value: int

    def __post_init__(self) -> None:
        require(self.value in VALUES, f"{self} is not a die: values run from 1 to 6.")

    def __str__(self) -> str:
        return f"{self.role[0]}{self.value}"


Dice = tuple[Die, ...]


def require_within_limit(count: int) -> None:
    require(count <= MOST_DICE, f"{count} dice is too many: the most in one roll is {MOST_DICE}.")


@dataclass(frozen=True)
class Pool:
    """How many dice of each role someone rolls."""

    good: int = 0
    bad: int = 0
    trouble: int = 0

    def __post_init__(self) -> None:
        require(min(self.good, self.bad, self.trouble) >= 0, "There is no such die to remove.")
        require_within_limit(self.size)

    @classmethod
    def of(cls, dice: Iterable[Die]) -> "Pool":
        counts = Counter(die.role for die in dice)
        return cls(*(counts[role] for role in Role))

    @property
    def size(self) -> int:
        return self.good + self.bad + self.trouble

    @property
    def roles(self) -> list[Role]:
        """One for each die."""
        return [role for role in Role for _ in range(self[role])]

    @property
    def counts(self) -> dict[Role, int]:
        return {role: self[role] for role in Role}

    def with_counts(self, changed: Iterable[tuple[Role, int]]) -> "Pool":
        return Pool(*(self.counts | dict(changed)).values())

    def __getitem__(self, role: Role) -> int:
        return (self.good, self.bad, self.trouble)[_ORDER[role]]

    def __str__(self) -> str:
        return f"{self.good}/{self.bad}/{self.trouble}"


def highest_first(dice: Iterable[Die]) -> Dice:
    return tuple(sorted(dice, key=lambda die: (-die.value, _ORDER[die.role])))


def without(dice: Iterable[Die], taken: Iterable[Die]) -> Dice:
    return highest_first((Counter(dice) - Counter(taken)).elements())


def spell(dice: Iterable[Die]) -> str:
    return " ".join(map(str, dice))


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def count_dice(count: int, adjective: str = "") -> str:
    return " ".join(filter(None, (str(count), adjective, "die" if count == 1 else "dice")))


def parse_dice(text: str) -> Dice:
    dice = []
    for word in re.findall(r"[gbt] ?\d+(?![^\s,;gbt])|[^\s,;]+", as_seen(text).lower()):
        if not re.fullmatch(r"[gbt] ?[0-9]+", word):
            raise RuleError(f"'{word[:20]}' is not a die: write g, b or t and a value, as in g6.")
        dice.append(Die(_ROLE_OF_LETTER[word[0]], int(word[1:])))
    require_within_limit(len(dice))
    return tuple(dice)


def parse_pool(text: str) -> Pool:
    counts = as_seen(text).replace(" ", "")
    require(
        re.fullmatch(r"[0-9]+(/[0-9]+){1,2}", counts),
        f"'{text[:20]}' is not a pool: write good/bad/trouble, as in 3/2/0.",
    )
    return Pool(*map(int, counts.split("/")))
