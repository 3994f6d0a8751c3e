"""A location and its karma."""

from dataclasses import dataclass, field, replace

from rules.dice import Pool
from rules.ids import Id, Identified
from rules.refusal import GoneError
from rules.samsara.bids import BidKind


@dataclass(frozen=True)
class Condition:
    """Something that the party may find at a place, on a roll of that kind."""

    kind: BidKind
    text: str


@dataclass(frozen=True)
class Place(Identified):
    """A place with karma dice of its own. Each problem adds a bad die."""

    name: str
    good: int = 2
    bad: int = 2  # before its problems
    problems: tuple[str, ...] = ()
    conditions: tuple[Condition, ...] = ()
    problem_ids: tuple[int, ...] = field(default=(), compare=False)  # one for each problem

    @property
    def pool(self) -> Pool:
        return Pool(self.good, self.bad + len(self.problems))

    def position_of(self, problem: Id | str) -> int:
        try:
            if isinstance(problem, Id):
                return self.problem_ids.index(problem.id)
            return self.problems.index(problem)
        except ValueError:
            raise GoneError(f"{self.name} has no such problem.") from None

    def without(self, problem: Id | str) -> tuple[str, "Place"]:
        """The problem's text, and the place that is rid of it."""
        at, problems, ids = self.position_of(problem), [*self.problems], [*self.problem_ids]
        text = problems.pop(at)
        del ids[at]
        return text, replace(self, problems=(*problems,), problem_ids=(*ids,))

    def conditions_for(self, kind: BidKind) -> list[str]:
        return [condition.text for condition in self.conditions if condition.kind is kind]
