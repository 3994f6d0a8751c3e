"""A location and its karma."""

from dataclasses import dataclass

from rules.dice import Pool
from rules.samsara.bids import BidKind


@dataclass(frozen=True)
class Condition:
    """Something that the party may find at a place, on a roll of that kind."""

    kind: BidKind
    text: str


@dataclass(frozen=True)
class Place:
    """A place with karma dice of its own. Each problem adds a bad die."""

    name: str
    good: int = 2
    bad: int = 2  # before its problems
    problems: tuple[str, ...] = ()
    conditions: tuple[Condition, ...] = ()

    @property
    def pool(self) -> Pool:
        return Pool(self.good, self.bad + len(self.problems))

    def conditions_for(self, kind: BidKind) -> list[str]:
        return [condition.text for condition in self.conditions if condition.kind is kind]
