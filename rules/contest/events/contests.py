"""What happens in a contest."""

from rules.campaign import signed
from rules.contest.attributes import Sphere
from rules.contest.results import Result, spell_sum
from rules.dice import counted
from rules.events import DiceEvent, Event, Part, ShownDie, ShownRoll
from rules.polyhedra import Source, marked


def verb(acting: bool) -> str:
    return "acts" if acting else "resists"


class ContestBegun(Event):
    """Two sides meet, in a simple contest or a full one."""

    number: int
    actor: str
    opponent: str
    sphere: Sphere
    full: bool
    part = Part.OPENS_SCENE

    def words(self) -> str:
        return f"{self.heading()} begins. {self.retold()}"

    def heading(self) -> str:
        return f"Contest {self.number}"

    def retold(self) -> str:
        length = "full" if self.full else "simple"
        return f"{self.actor} against {self.opponent}: {length}, and {self.sphere}."


class PairUsed(Event):
    """A side chooses its two attributes, or one alone."""

    name: str
    acting: bool
    pair: tuple[str, ...]

    def words(self) -> str:
        used = f"{self.pair[0]} alone" if len(self.pair) == 1 else " and ".join(self.pair)
        return f"{self.name} {verb(self.acting)} with {used}."


class BonusUsed(Event):
    """A side takes up an ability or a motive, or drops it."""

    name: str
    acting: bool
    bonus: str
    used: bool

    def words(self) -> str:
        how = "with" if self.used else "without"
        return f"{self.name} {verb(self.acting)} {how} {self.bonus}."


class SituationSet(Event):
    """A side has a modifier for the situation."""

    name: str
    acting: bool
    value: int

    def words(self) -> str:
        return f"{self.name} {verb(self.acting)} at {signed(self.value)} for the situation."


class EffectSet(Event):
    """A side chooses its Effect rating."""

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
    """The actor's die, with both sides' modifiers."""

    seat: int
    name: str
    die: int
    acting: int
    resisting: int
    source: Source
    part = Part.IN_ROUND

    def words(self) -> str:
        summed = spell_sum(self.die, self.acting, self.resisting)
        verdict = Result(self.shown().total).verdict
        return f"{self.name} rolls {self.die}{marked(self.source)}: {summed}, a {verdict}."

    def retold(self) -> str:
        result = Result(self.shown().total)
        return f"{self.name} has a {result.verdict} ({result.total})."

    def topic(self) -> object:
        return self.name

    def shown(self) -> ShownRoll:
        dice = (ShownDie(12, self.die),)
        return ShownRoll(self.name, self.seat, dice, self.source, self.acting - self.resisting)


class ChecksRecovered(Event):
    """Under the Dueling variation, the opponent gains from a failure."""

    name: str
    checks: int
    part = Part.IN_ROUND

    def words(self) -> str:
        return f"{self.name} recovers {counted(self.checks, 'check')}."


class ChecksTaken(Event):
    """A side is set back by a roll."""

    name: str
    checks: int
    part = Part.IN_ROUND

    def words(self) -> str:
        return f"{self.name} takes {counted(self.checks, 'check')}."


class Beaten(Event):
    """A side can no longer succeed."""

    name: str
    wording = "{name} is beaten."
    part = Part.IN_ROUND


class RollSettled(Event):
    """A roll of a full contest can no longer be corrected. It has no words."""

    part = Part.ENDS_ROUND


class TurnPassed(Event):
    """The other side acts, with no roll made."""

    name: str
    wording = "{name} acts next."


class PlayedOn(Event):
    """The contest goes on, though a side is beaten."""

    wording = "The game master plays on."


class GaveUp(Event):
    """A side concedes."""

    name: str
    wording = "{name} gives up."
    part = Part.LINE


class ContestEnded(Event):
    """A contest is over. It has a winner if a side gave up or was beaten."""

    number: int
    winner: str | None = None
    part = Part.CLOSES_SCENE

    def words(self) -> str:
        ending = f": {self.winner} wins" if self.winner else ""
        return f"Contest {self.number} ends{ending}."

    def retold(self) -> str:
        return f"{self.winner} wins." if self.winner else ""


class GoonsLeft(Event):
    """A squad's checks cost it members."""

    name: str
    members: int
    part = Part.LINE

    def words(self) -> str:
        return f"{self.name}: {counted(self.members, 'goon')} left."


class SevereKept(Event):
    """Some of a side's checks outlast the contest."""

    name: str
    checks: int
    sphere: Sphere
    part = Part.LINE

    def words(self) -> str:
        return f"{self.name} keeps {counted(self.checks, f'severe {self.sphere} check')}."
