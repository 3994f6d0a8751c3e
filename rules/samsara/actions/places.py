"""Location karma."""

from dataclasses import dataclass, replace

from rules.action import Action, Outcome, Undoing
from rules.dice import Dice, Pool, Role, highest_first, spell
from rules.refusal import require, tidy, tidy_name
from rules.samsara.omens import read_omen
from rules.samsara.places import Condition, Place
from rules.samsara.table import Table


def _changed(table: Table, old: Place, new: Place, told: str) -> Outcome[Table]:
    require(new.good >= 0 and new.bad >= 0, "Each problem keeps its bad die until it is solved.")
    require(new.pool.size >= 2, "A place needs at least two dice.")
    places = tuple(new if place == old else place for place in table.places)
    line = f"{new.name} {told} ({new.pool.good} good, {new.pool.bad} bad)."
    return Outcome(replace(table, places=places), (line,))


def _unused_name(table: Table, text: str, old: Place | None = None) -> str:
    name = tidy_name(text)
    taken = {place.name.casefold() for place in table.places if place != old}
    require(name.casefold() not in taken, f"There is already a place called {name}.")
    return name


@dataclass(frozen=True)
class AddPlace(Action[Table]):
    name: str

    def apply(self, table: Table) -> Outcome[Table]:
        place = Place(_unused_name(table, self.name))
        return _changed(
            replace(table, places=(*table.places, place)), place, place, "is on the map"
        )


@dataclass(frozen=True)
class RenamePlace(Action[Table]):
    place: str
    name: str

    def apply(self, table: Table) -> Outcome[Table]:
        place = table.place(self.place)
        renamed = replace(place, name=_unused_name(table, self.name, place))
        return _changed(table, place, renamed, f"is the new name of {place.name}")


@dataclass(frozen=True)
class RemovePlace(Action[Table]):
    place: str

    def apply(self, table: Table) -> Outcome[Table]:
        gone = table.place(self.place)
        places = tuple(place for place in table.places if place != gone)
        return Outcome(replace(table, places=places), (f"{gone.name} is removed.",))


@dataclass(frozen=True)
class SetPlacePool(Action[Table]):
    place: str
    pool: Pool

    def apply(self, table: Table) -> Outcome[Table]:
        place = table.place(self.place)
        changed = replace(place, good=self.pool.good, bad=self.pool.bad - len(place.problems))
        return _changed(table, place, changed, "has a new pool")


@dataclass(frozen=True)
class AddPlaceDie(Action[Table]):
    """Good for helping or founding, bad for chaos."""

    place: str
    role: Role

    def apply(self, table: Table) -> Outcome[Table]:
        place = table.place(self.place)
        if self.role is Role.GOOD:
            return _changed(table, place, replace(place, good=place.good + 1), "is helped")
        return _changed(table, place, replace(place, bad=place.bad + 1), "suffers chaos")


@dataclass(frozen=True)
class AddProblem(Action[Table]):
    place: str
    problem: str

    def apply(self, table: Table) -> Outcome[Table]:
        place, problem = table.place(self.place), tidy_name(self.problem)
        changed = replace(place, problems=(*place.problems, problem))
        return _changed(table, place, changed, f"has a problem: {problem}")


@dataclass(frozen=True)
class SolveProblem(Action[Table]):
    place: str
    problem: str

    def apply(self, table: Table) -> Outcome[Table]:
        place = table.place(self.place)
        require(self.problem in place.problems, f"{place.name} has no such problem.")
        problems = list(place.problems)
        problems.remove(self.problem)
        changed = replace(place, good=place.good + 1, problems=tuple(problems))
        return _changed(table, place, changed, f"is rid of {self.problem}")


@dataclass(frozen=True)
class ListConditions(Action[Table]):
    place: str
    conditions: tuple[Condition, ...]

    def apply(self, table: Table) -> Outcome[Table]:
        place = table.place(self.place)
        written = (
            Condition(each.kind, text) for each in self.conditions if (text := tidy(each.text))
        )
        changed = replace(place, conditions=tuple(written))
        return _changed(table, place, changed, "has new lists of conditions")


@dataclass(frozen=True)
class RollPlace(Action[Table]):
    place: str | None  # none for a quick roll
    dice: Dice
    typed: bool = False

    @property
    def undoing(self) -> Undoing:
        return Undoing.BARRED

    def apply(self, table: Table) -> Outcome[Table]:
        pool = Pool.of(self.dice)
        require(pool.size >= 2 and not pool.trouble, "Roll at least two good or bad dice.")
        require(self.place is None or pool == table.place(self.place).pool, "Roll the whole pool.")
        dice = spell(highest_first(self.dice)) + ", typed" * self.typed
        return Outcome(
            table, (f"{self.place or 'A place'} rolls {read_omen(self.dice)} ({dice}).",)
        )


@dataclass(frozen=True)
class PickCondition(Action[Table]):
    place: str
    condition: str

    def apply(self, table: Table) -> Outcome[Table]:
        place = table.place(self.place)
        listed = any(each.text == self.condition for each in place.conditions)
        require(listed, f"{place.name} does not list that condition.")
        return Outcome(table, (f"At {place.name}: {self.condition}",))
