"""How each side goes about its next roll. A choice stands until it is changed."""

from dataclasses import dataclass, replace

from rules.action import Action, Outcome
from rules.contest.attributes import ATTRIBUTES, Detail, Sphere, classical
from rules.contest.characters import require_score
from rules.contest.events import contests as events
from rules.contest.events.contests import verb as verb
from rules.contest.results import EFFECTS
from rules.contest.table import Contest, Mode, Side, Table
from rules.dice import counted
from rules.events import Event
from rules.refusal import require


def before_the_roll(table: Table) -> Contest:
    contest = table.current()
    require(contest.die is None, "Settle the roll first.")
    require(contest.beaten is None, "End the contest, or play on, first.")
    return contest


def _with(table: Table, side: Side, event: Event) -> Outcome[Table]:
    return Outcome(replace(table, contest=table.current().with_side(side)), (event,))


@dataclass(frozen=True)
class UsePair(Action[Table]):
    """Chooses two attributes, one alone, or none for the Classical pair."""

    number: int
    acting: bool
    pair: tuple[str, ...]

    def apply(self, table: Table) -> Outcome[Table]:
        contest, who = before_the_roll(table), table.character(self.number)
        side, usual = contest.side(self.number), classical(who.detail, contest.sphere, self.acting)
        require(who.detail is Detail.FULL, f"{who.name} has no attributes to choose from.")
        pair = tuple(name for name in ATTRIBUTES if name in self.pair)
        require(len(pair) == len(self.pair) <= 2, "Choose one attribute, or two different ones.")
        if not set(pair) <= set(usual):
            require(table.mode is Mode.ROMANTIC, f"Classical mode uses {' and '.join(usual)} here.")
            often = counted(table.pair_cap, "time")
            require(
                not (self.acting and table.is_capped(self.number, pair)),
                f"{' and '.join(pair)}: already used {often} in this game.",
            )
        approach = replace(side.approach(self.acting), pair=() if pair == usual else pair)
        event = events.PairUsed(who.name, self.acting, pair or usual)
        return _with(table, side.with_approach(self.acting, approach), event)


@dataclass(frozen=True)
class UseBonus(Action[Table]):
    """Adds an ability or a motive to a side's rolls, or drops it."""

    number: int
    acting: bool
    name: str
    used: bool = True

    def apply(self, table: Table) -> Outcome[Table]:
        side, who = before_the_roll(table).side(self.number), table.character(self.number)
        require(self.name in (each.name for each in who.bonuses), f"{who.name} lacks {self.name}.")
        approach = side.approach(self.acting)
        others = tuple(name for name in approach.bonuses if name != self.name)
        approach = replace(approach, bonuses=(*others, self.name) if self.used else others)
        event = events.BonusUsed(who.name, self.acting, self.name, self.used)
        return _with(table, side.with_approach(self.acting, approach), event)


@dataclass(frozen=True)
class SetSituation(Action[Table]):
    """Sets a side's modifier for the situation."""

    number: int
    acting: bool
    value: int

    def apply(self, table: Table) -> Outcome[Table]:
        side = before_the_roll(table).side(self.number)
        require_score(self.value)
        approach = replace(side.approach(self.acting), situation=self.value)
        event = events.SituationSet(table.name_of(side), self.acting, self.value)
        return _with(table, side.with_approach(self.acting, approach), event)


@dataclass(frozen=True)
class SetEffect(Action[Table]):
    """Sets a side's Effect rating, which multiplies the checks of its rolls."""

    number: int
    effect: int

    def apply(self, table: Table) -> Outcome[Table]:
        side = before_the_roll(table).side(self.number)
        require(self.effect in EFFECTS, f"An Effect rating runs from 1 to {EFFECTS[-1]}.")
        event = events.EffectSet(table.name_of(side), self.effect)
        return _with(table, replace(side, effect=self.effect), event)


@dataclass(frozen=True)
class MoveToSphere(Action[Table]):
    """Moves the contest to another sphere. Both sides go back to its Classical pairs."""

    sphere: Sphere

    def apply(self, table: Table) -> Outcome[Table]:
        contest = replace(before_the_roll(table), sphere=self.sphere)
        for side in contest.sides:
            acting, resisting = (replace(each, pair=()) for each in (side.acting, side.resisting))
            contest = contest.with_side(replace(side, acting=acting, resisting=resisting))
        return Outcome(replace(table, contest=contest), (events.SphereChanged(self.sphere),))
