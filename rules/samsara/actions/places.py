"""The karma of places."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from rules.action import Action, Outcome, Undoing
from rules.dice import Dice, Pool, Role, highest_first
from rules.edits import Changes, edited, rewritten
from rules.ids import Id
from rules.polyhedra import Source
from rules.refusal import require, tidy, tidy_name
from rules.samsara.bids import BidKind
from rules.samsara.events import places as events
from rules.samsara.place_and_trust_rolls import result_of
from rules.samsara.places import Condition, Place
from rules.samsara.table import Table


def _changed(
    table: Table, old: Place, new: Place, event: Callable[[str, Pool], events.PlaceChanged]
) -> Outcome[Table]:
    require(new.good >= 0 and new.bad >= 0, "Each problem keeps its bad die until it is solved.")
    require(new.pool.size >= 2, "A place needs at least two dice.")
    places = tuple(new if place == old else place for place in table.places)
    return edited(table, replace(table, places=places), event(new.name, new.pool))


def _unused_name(table: Table, text: str, old: Place | None = None) -> str:
    name = tidy_name(text)
    taken = {place.name.casefold() for place in table.places if place != old}
    require(name.casefold() not in taken, f"There is already a place called {name}.")
    return name


@dataclass(frozen=True)
class AddPlace(Action[Table]):
    """Adds a place, with two good dice and two bad."""

    name: str

    def apply(self, table: Table) -> Outcome[Table]:
        place = Place(_unused_name(table, self.name))
        added = events.PlaceAdded(place.name, place.pool)
        return Outcome(replace(table, places=(*table.places, place)), (added,))


@dataclass(frozen=True)
class RenamePlace(Action[Table]):
    """Gives a place a new name."""

    place: Id | str
    name: str

    def apply(self, table: Table) -> Outcome[Table]:
        place = table.place(self.place)
        renamed = replace(place, name=_unused_name(table, self.name, place))
        return _changed(table, place, renamed, partial(events.PlaceRenamed, old=place.name))


@dataclass(frozen=True)
class RemovePlace(Action[Table]):
    """Takes a place off the map."""

    place: Id | str

    def apply(self, table: Table) -> Outcome[Table]:
        gone = table.place(self.place)
        places = tuple(place for place in table.places if place != gone)
        return Outcome(replace(table, places=places), (events.PlaceRemoved(gone.name),))


@dataclass(frozen=True)
class SetPlacePool(Action[Table]):
    """Sets a place's whole pool, which includes a bad die for each problem."""

    place: Id | str
    pool: Pool

    def apply(self, table: Table) -> Outcome[Table]:
        place = table.place(self.place)
        changed = replace(place, good=self.pool.good, bad=self.pool.bad - len(place.problems))
        return _changed(table, place, changed, events.PlacePoolSet)


@dataclass(frozen=True)
class ChangePlacePool(Action[Table]):
    """Sets a place's count of good dice or of bad ones, and leaves the other as it is."""

    place: Id | str
    counts: Changes[Role]

    def apply(self, table: Table) -> Outcome[Table]:
        pool = table.place(self.place).pool.with_counts(self.counts)
        return SetPlacePool(self.place, pool).apply(table)


@dataclass(frozen=True)
class AddPlaceDie(Action[Table]):
    """Adds a good die for helping or founding something, or a bad one for chaos."""

    place: Id | str
    role: Role

    def apply(self, table: Table) -> Outcome[Table]:
        place = table.place(self.place)
        if self.role is Role.GOOD:
            return _changed(table, place, replace(place, good=place.good + 1), events.PlaceHelped)
        return _changed(table, place, replace(place, bad=place.bad + 1), events.ChaosCaused)


@dataclass(frozen=True)
class AddProblem(Action[Table]):
    """Gives a place a problem, and a bad die with it."""

    place: Id | str
    problem: str

    def apply(self, table: Table) -> Outcome[Table]:
        place, problem = table.place(self.place), tidy_name(self.problem)
        changed = replace(place, problems=(*place.problems, problem))
        return _changed(table, place, changed, partial(events.ProblemAdded, problem=problem))


@dataclass(frozen=True)
class SolveProblem(Action[Table]):
    """Turns a problem's bad die good."""

    place: Id | str
    problem: Id | str

    def apply(self, table: Table) -> Outcome[Table]:
        place = table.place(self.place)
        problem, rid = place.without(self.problem)
        solved = partial(events.ProblemSolved, problem=problem)
        return _changed(table, place, replace(rid, good=place.good + 1), solved)


@dataclass(frozen=True)
class RenameProblem(Action[Table]):
    """Puts a problem in other words."""

    place: Id
    problem: Id
    text: str

    def apply(self, table: Table) -> Outcome[Table]:
        place, text = table.place(self.place), tidy_name(self.text)
        problems = [*place.problems]
        problems[place.position_of(self.problem)] = text
        renamed = partial(events.ProblemRenamed, problem=text)
        return _changed(table, place, replace(place, problems=(*problems,)), renamed)


@dataclass(frozen=True)
class RemoveProblem(Action[Table]):
    """Takes a problem away unsolved, and its bad die with it."""

    place: Id
    problem: Id

    def apply(self, table: Table) -> Outcome[Table]:
        place = table.place(self.place)
        problem, rid = place.without(self.problem)
        return _changed(table, place, rid, partial(events.ProblemRemoved, problem=problem))


@dataclass(frozen=True)
class ListConditions(Action[Table]):
    """Sets all of a place's conditions, as a campaign file does."""

    place: Id | str
    conditions: tuple[Condition, ...]

    def apply(self, table: Table) -> Outcome[Table]:
        place = table.place(self.place)
        written = (
            Condition(each.kind, text) for each in self.conditions if (text := tidy(each.text))
        )
        changed = replace(place, conditions=tuple(written))
        return _changed(table, place, changed, events.ConditionsListed)


@dataclass(frozen=True)
class WriteCondition(Action[Table]):
    """Writes one condition. A blank `old` adds it, and a blank `text` removes it."""

    place: Id | str
    kind: BidKind
    old: str
    text: str

    def apply(self, table: Table) -> Outcome[Table]:
        old, new = (
            Condition(self.kind, text) if text else None for text in (self.old, tidy(self.text))
        )
        conditions = rewritten(table.place(self.place).conditions, old, new)
        return ListConditions(self.place, conditions).apply(table)


@dataclass(frozen=True)
class RollPlace(Action[Table]):
    """Rolls a place's pool in the open, for the kind of condition that is found there."""

    place: Id | str | None  # none for a quick roll
    dice: Dice
    typed: bool = False  # how format 1 stored a source of "typed"
    source: Source = "camera"
    call: int | None = None

    @property
    def undoing(self) -> Undoing:
        return Undoing.BARRED

    def apply(self, table: Table) -> Outcome[Table]:
        pool = Pool.of(self.dice)
        require(pool.size >= 2 and not pool.trouble, "Roll at least two good or bad dice.")
        place = None if self.place is None else table.place(self.place)
        require(place is None or pool == place.pool, "Roll the whole pool.")
        dice, source = highest_first(self.dice), "typed" if self.typed else self.source
        rolled = events.PlaceRolled(place.name if place else None, dice, result_of(dice), source)
        return Outcome(table.without_call(self.call), (rolled,))


@dataclass(frozen=True)
class RollNewPlace(Action[Table]):
    """Adds a place with its first roll, so that a roll that is called off adds none."""

    name: str
    dice: Dice
    source: Source
    call: int

    @property
    def undoing(self) -> Undoing:
        return Undoing.BARRED

    def apply(self, table: Table) -> Outcome[Table]:
        added = AddPlace(self.name).apply(table)
        place = Id(added.state.places[-1].id)
        rolled = RollPlace(place, self.dice, source=self.source, call=self.call).apply(added.state)
        return Outcome(rolled.state, added.events + rolled.events)


@dataclass(frozen=True)
class PickCondition(Action[Table]):
    """The Director picks one of a place's listed conditions."""

    place: Id | str
    condition: str

    def apply(self, table: Table) -> Outcome[Table]:
        place = table.place(self.place)
        listed = any(each.text == self.condition for each in place.conditions)
        require(listed, f"{place.name} does not list that condition.")
        return Outcome(table, (events.ConditionPicked(place.name, self.condition),))
