"""How each side goes about its next roll. A choice stands until it is changed."""

from dataclasses import dataclass, replace

from rules.action import Action, Outcome
from rules.campaign import signed
from rules.contest.attributes import ATTRIBUTES, Detail, Sphere, classical
from rules.contest.characters import require_score
from rules.contest.results import EFFECTS
from rules.contest.table import Contest, Mode, Side, Table
from rules.dice import counted
from rules.refusal import require


def before_the_roll(table: Table) -> Contest:
    contest = table.current()
    require(contest.die is None, "Settle the roll first.")
    require(contest.beaten is None, "End the contest, or play on, first.")
    return contest


def _with(table: Table, side: Side, told: str) -> Outcome[Table]:
    changed = replace(table, contest=table.current().with_side(side))
    return Outcome(changed, (f"{table.name_of(side)} {told}.",))


def verb(acting: bool) -> str:
    return "acts" if acting else "resists"


@dataclass(frozen=True)
class UsePair(Action[Table]):
    """Two attributes, one alone, or none for the Classical pair."""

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
        told = (
            f"{verb(self.acting)} with {' and '.join(pair or usual)}{' alone' * (len(pair) == 1)}"
        )
        return _with(table, side.with_approach(self.acting, approach), told)


@dataclass(frozen=True)
class UseBonus(Action[Table]):
    number: int
    acting: bool
    name: str
    used: bool = True

    def apply(self, table: Table) -> Outcome[Table]:
        side, who = before_the_roll(table).side(self.number), table.character(self.number)
        require(self.name in (each.name for each in who.bonuses), f"{who.name} lacks {self.name}.")
        approach = side.approach(self.acting)
        others = (name for name in approach.bonuses if name != self.name)
        approach = replace(approach, bonuses=(*others, *[self.name] * self.used))
        told = f"{verb(self.acting)} {'with' if self.used else 'without'} {self.name}"
        return _with(table, side.with_approach(self.acting, approach), told)


@dataclass(frozen=True)
class SetSituation(Action[Table]):
    number: int
    acting: bool
    value: int

    def apply(self, table: Table) -> Outcome[Table]:
        side = before_the_roll(table).side(self.number)
        require_score(self.value)
        approach = replace(side.approach(self.acting), situation=self.value)
        told = f"{verb(self.acting)} at {signed(self.value)} for the situation"
        return _with(table, side.with_approach(self.acting, approach), told)


@dataclass(frozen=True)
class SetEffect(Action[Table]):
    number: int
    effect: int

    def apply(self, table: Table) -> Outcome[Table]:
        side = before_the_roll(table).side(self.number)
        require(self.effect in EFFECTS, f"An Effect rating runs from 1 to {EFFECTS[-1]}.")
        return _with(table, replace(side, effect=self.effect), f"uses Effect {self.effect}")


@dataclass(frozen=True)
class MoveToSphere(Action[Table]):
    """Both sides go back to its Classical pairs."""

    sphere: Sphere

    def apply(self, table: Table) -> Outcome[Table]:
        contest = replace(before_the_roll(table), sphere=self.sphere)
        for side in contest.sides:
            acting, resisting = (replace(each, pair=()) for each in (side.acting, side.resisting))
            contest = contest.with_side(replace(side, acting=acting, resisting=resisting))
        return Outcome(replace(table, contest=contest), (f"The contest is now {self.sphere}.",))
