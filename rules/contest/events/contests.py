"""What happens in a contest."""

from collections.abc import Sequence

from rules.campaign import signed
from rules.contest.attributes import Sphere
from rules.contest.results import Result, spell_sum
from rules.dice import counted
from rules.events import DiceEvent, Event, Part, ShownDie, ShownRoll
from rules.polyhedra import Source, marked


def verb(acting: bool) -> str:
    return "acts" if acting else "resists"


def in_a_list(names: Sequence[str]) -> str:
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else "".join(names)


def _pair_in_words(pair: tuple[str, ...]) -> str:
    return f"{pair[0]} alone" if len(pair) == 1 else " and ".join(pair)


class PairUsed(Event):
    """A contestant chooses its two attributes, or one alone."""

    name: str
    acting: bool
    pair: tuple[str, ...]

    def words(self) -> str:
        return f"{self.name} {verb(self.acting)} with {_pair_in_words(self.pair)}."


class PairCalledFor(Event):
    """The game master calls for attributes where the Classical pair does not fit."""

    name: str
    acting: bool
    pair: tuple[str, ...]

    def words(self) -> str:
        doing = "act" if self.acting else "resist"
        return f"The game master has {self.name} {doing} with {_pair_in_words(self.pair)}."


class BonusUsed(Event):
    """A contestant takes up an ability or a motive, or drops it."""

    name: str
    acting: bool
    bonus: str
    used: bool

    def words(self) -> str:
        how = "with" if self.used else "without"
        return f"{self.name} {verb(self.acting)} {how} {self.bonus}."


class SituationSet(Event):
    """A contestant has a modifier for the situation."""

    name: str
    acting: bool
    value: int

    def words(self) -> str:
        return f"{self.name} {verb(self.acting)} at {signed(self.value)} for the situation."


class EffectSet(Event):
    """A contestant chooses its Effect rating."""

    name: str
    effect: int
    wording = "{name} uses Effect {effect}."


class SphereChanged(Event):
    """The contest moves to another sphere."""

    sphere: Sphere
    wording = "The contest is now {sphere}."
    part = Part.LINE

    def topic(self) -> object:
        return "sphere"


class D12Rolled(DiceEvent):
    """The actor's die, with their modifier and the opponent's."""

    seat: int
    name: str
    die: int
    acting: int
    resisting: int
    source: Source
    target: str = ""  # named only where there are more than two
    corrects: bool = False
    part = Part.IN_ROUND

    def words(self) -> str:
        summed = spell_sum(self.die, self.acting, self.resisting)
        verdict = Result(self.shown().total).verdict
        rolled = f"{self.die}{marked(self.source)}{self._against()}"
        return f"{self.name} rolls {rolled}: {summed}, a {verdict}."

    def retold(self) -> str:
        result = Result(self.shown().total)
        return f"{self.name} has a {result.verdict} ({result.total}){self._against()}."

    def _against(self) -> str:
        return f" against {self.target}" if self.target else ""

    def topic(self) -> object:
        return self.name

    def shown(self) -> ShownRoll:
        dice, modifier = (ShownDie(12, self.die),), self.acting - self.resisting
        return ShownRoll(self.name, self.seat, dice, self.source, modifier, corrects=self.corrects)


class ChecksRecovered(Event):
    """Under the Dueling variation, the opponent gains from a failure."""

    name: str
    checks: int
    part = Part.IN_ROUND

    def words(self) -> str:
        return f"{self.name} recovers {counted(self.checks, 'check')}."


class ChecksTaken(Event):
    """A contestant is set back by a roll."""

    name: str
    checks: int
    part = Part.IN_ROUND

    def words(self) -> str:
        return f"{self.name} takes {counted(self.checks, 'check')}."


def defeat_in_words(name: str, is_squad: bool) -> str:
    """A squad's name may be singular or plural, so it takes no verb."""
    return f"Defeat for {name}" if is_squad else f"{name} is beaten"


class Beaten(Event):
    """A contestant can no longer succeed."""

    name: str
    is_squad: bool = False
    part = Part.IN_ROUND

    def words(self) -> str:
        return f"{defeat_in_words(self.name, self.is_squad)}."


class DroppedOut(Beaten):
    """A contestant is beaten, and the others fight on. A recap keeps it, unlike the roll."""

    part = Part.LINE


class RollSettled(Event):
    """A roll of a full contest can no longer be corrected. It has no words."""

    part = Part.ENDS_ROUND


class TurnPassed(Event):
    """The next in the order acts, with no roll made."""

    name: str
    wording = "{name} acts next."


class PlayedOn(Event):
    """The contest goes on, though a side is beaten."""

    wording = "The game master plays on."


class GaveUp(Event):
    """A contestant concedes."""

    name: str
    wording = "{name} gives up."
    part = Part.LINE


class ContestEnded(Event):
    """A contest is over. It has a winner if a side gave up or was beaten."""

    number: int
    winner: str | None = None
    allies: tuple[str, ...] = ()  # who win with them
    part = Part.CLOSES_SCENE

    def words(self) -> str:
        ends = f"Contest {self.number} ends"
        return f"{ends}: {self.retold()}" if self.winner else f"{ends}."

    def retold(self) -> str:
        if self.winner is None:
            return ""
        return f"{in_a_list((self.winner, *self.allies))} {'win' if self.allies else 'wins'}."


class GoonsLeft(Event):
    """A squad's checks cost it members."""

    name: str
    members: int
    part = Part.LINE

    def words(self) -> str:
        return f"{self.name}: {counted(self.members, 'goon')} left."


class SevereKept(Event):
    """Some of a contestant's checks outlast the contest."""

    name: str
    checks: int
    sphere: Sphere
    part = Part.LINE

    def words(self) -> str:
        return f"{self.name} keeps {counted(self.checks, f'severe {self.sphere} check')}."
