"""How each contestant goes about its next roll. A choice stands until it is changed."""

from dataclasses import dataclass, replace

from rules.action import Action, Outcome
from rules.contest.attributes import ATTRIBUTES, Detail, Sphere, classical
from rules.contest.characters import Character, require_score
from rules.contest.contestants import Contest, Contestant
from rules.contest.events import contests as events
from rules.contest.results import EFFECTS
from rules.contest.table import Mode, Table
from rules.dice import counted
from rules.events import Event
from rules.refusal import require


def before_the_roll(table: Table) -> Contest:
    contest = table.current()
    require(contest.die is None, "Settle the roll first.")
    require(contest.beaten is None, "End the contest, or play on, first.")
    return contest


def _with(table: Table, contestant: Contestant, event: Event) -> Outcome[Table]:
    return Outcome(replace(table, contest=table.current().with_contestant(contestant)), (event,))


def _pair_of(who: Character, names: tuple[str, ...]) -> tuple[str, ...]:
    require(who.detail is Detail.FULL, f"{who.name} has no attributes to choose from.")
    pair = tuple(name for name in ATTRIBUTES if name in names)
    require(len(pair) == len(names) <= 2, "Choose one attribute, or two different ones.")
    return pair


@dataclass(frozen=True)
class UsePair(Action[Table]):
    """Chooses two attributes, one alone, or none for the Classical pair."""

    number: int
    acting: bool
    pair: tuple[str, ...]

    def apply(self, table: Table) -> Outcome[Table]:
        contest, who = before_the_roll(table), table.character(self.number)
        contestant, usual = (
            contest.contestant(self.number),
            classical(who.detail, contest.sphere, self.acting),
        )
        pair = _pair_of(who, self.pair)
        if not set(pair) <= set(usual):
            require(table.mode is Mode.ROMANTIC, f"Classical mode uses {' and '.join(usual)} here.")
            often = counted(table.pair_cap, "time")
            require(
                not (self.acting and table.is_capped(self.number, pair)),
                f"{' and '.join(pair)}: already used {often} in this game.",
            )
        chosen = () if pair == usual else pair
        approach = replace(contestant.approach(self.acting), pair=chosen, called=False)
        event = events.PairUsed(who.name, self.acting, pair or usual)
        return _with(table, contestant.with_approach(self.acting, approach), event)


@dataclass(frozen=True)
class CallForPair(Action[Table]):
    """The game master calls for any two attributes, or one doubled, in either mode."""

    number: int
    acting: bool
    pair: tuple[str, ...]

    def apply(self, table: Table) -> Outcome[Table]:
        contestant, who = (
            before_the_roll(table).contestant(self.number),
            table.character(self.number),
        )
        require(self.pair, "Choose one attribute, or two different ones.")
        approach = replace(
            contestant.approach(self.acting), pair=_pair_of(who, self.pair), called=True
        )
        event = events.PairCalledFor(who.name, self.acting, self.pair)
        return _with(table, contestant.with_approach(self.acting, approach), event)


@dataclass(frozen=True)
class UseBonus(Action[Table]):
    """Adds an ability or a motive to a contestant's rolls, or drops it."""

    number: int
    acting: bool
    name: str
    used: bool = True

    def apply(self, table: Table) -> Outcome[Table]:
        contestant, who = (
            before_the_roll(table).contestant(self.number),
            table.character(self.number),
        )
        require(self.name in (each.name for each in who.bonuses), f"{who.name} lacks {self.name}.")
        approach = contestant.approach(self.acting)
        others = tuple(name for name in approach.bonuses if name != self.name)
        approach = replace(approach, bonuses=(*others, self.name) if self.used else others)
        event = events.BonusUsed(who.name, self.acting, self.name, self.used)
        return _with(table, contestant.with_approach(self.acting, approach), event)


@dataclass(frozen=True)
class SetSituation(Action[Table]):
    """Sets a contestant's modifier for the situation."""

    number: int
    acting: bool
    value: int

    def apply(self, table: Table) -> Outcome[Table]:
        contestant = before_the_roll(table).contestant(self.number)
        require_score(self.value)
        approach = replace(contestant.approach(self.acting), situation=self.value)
        event = events.SituationSet(table.name_of(contestant), self.acting, self.value)
        return _with(table, contestant.with_approach(self.acting, approach), event)


@dataclass(frozen=True)
class SetEffect(Action[Table]):
    """Sets a contestant's Effect rating, which multiplies the checks of its rolls."""

    number: int
    effect: int

    def apply(self, table: Table) -> Outcome[Table]:
        contestant = before_the_roll(table).contestant(self.number)
        require(self.effect in EFFECTS, f"An Effect rating runs from 1 to {EFFECTS[-1]}.")
        event = events.EffectSet(table.name_of(contestant), self.effect)
        return _with(table, replace(contestant, effect=self.effect), event)


@dataclass(frozen=True)
class MoveToSphere(Action[Table]):
    """Moves the contest to another sphere. Everyone goes back to its Classical pairs."""

    sphere: Sphere

    def apply(self, table: Table) -> Outcome[Table]:
        contest = replace(before_the_roll(table), sphere=self.sphere)
        for each in contest.contestants:
            acting = replace(each.acting, pair=(), called=False)
            resisting = replace(each.resisting, pair=(), called=False)
            contest = contest.with_contestant(replace(each, acting=acting, resisting=resisting))
        return Outcome(replace(table, contest=contest), (events.SphereChanged(self.sphere),))
