"""Everything that the actions of Karmaic Influences report."""

from rules.campaign import DIRECTOR, signed
from rules.events import DiceEvent, Event, Part, ShownRoll, polyhedral_dice
from rules.karmaic.gods import God, Reach, title_at
from rules.karmaic.table import KarmaicEvent, NegativeTarget, Trial
from rules.karmaic.trials import roll_in_words, trial_in_words, verdict_on
from rules.polyhedra import Roll, Source, marked


class LevelSet(Event):
    """A character's mantra level with one god has changed."""

    name: str
    god: God
    level: int
    part = Part.ASIDE

    def words(self) -> str:
        title = title_at(self.level).name
        return f"{self.name} is at level {self.level} with {self.god.title()}: {title}."

    def topic(self) -> object:
        return self.name, self.god


class BonusNoted(Event):
    """The game master's further bonus from a god is written, or cleared."""

    name: str
    god: God
    text: str
    part = Part.ASIDE

    def words(self) -> str:
        return f"{self.name}'s further bonus from {self.god.title()}: {self.text or 'none'}"

    def topic(self) -> object:
        return self.name, self.god


class BuffsCleared(Event):
    """Buffs end: with no name, everyone's; with no god, every god's."""

    name: str | None
    god: God | None

    def words(self) -> str:
        which = f"buff from {self.god.title()} is" if self.god else "buffs are"
        return f"{self.name or 'Everyone'}'s {which} cleared."


class SignSet(Event):
    """A god counts for or against a character's KSV."""

    god: God
    negative: bool

    def words(self) -> str:
        return f"{self.god.title()} is a {'negative' if self.negative else 'positive'} god."


class NegativeTargetSet(Event):
    """The table chooses how a negative issue's target is worked out."""

    rule: NegativeTarget

    def words(self) -> str:
        target = "20 - KSV" if self.rule is NegativeTarget.MIRRORED else "KSV - 20"
        return f"A negative issue's target is {self.rule}: {target}."


class KarmaicEventRecorded(Event):
    """The game master records something that the party brought about."""

    text: str
    reach: Reach
    part = Part.LINE

    def words(self) -> str:
        return f"A {self.reach.title()} event: {self.text}"


class KarmaicEventChanged(Event):
    """A recorded event has a new text or a new reach."""

    old: KarmaicEvent
    new: KarmaicEvent
    part = Part.LINE

    def words(self) -> str:
        if self.old.text == self.new.text:
            return f"“{self.new.text}” is now a {self.new.reach.title()} event."
        return f"The event “{self.old.text}” now reads: {self.new.text}"


class KarmaicEventRemoved(Event):
    """An event is struck from the record."""

    text: str
    wording = "The event “{text}” is struck out."
    part = Part.LINE


class TrialCalled(Event):
    """A karmaic action or decision is called for."""

    name: str
    trial: Trial
    part = Part.IN_ROUND

    def words(self) -> str:
        return f"{self.name} takes {trial_in_words(self.trial)}."

    def retold(self) -> str:
        if self.trial.called_by == DIRECTOR:
            return f"The game master has {self.name} take {trial_in_words(self.trial)}."
        return self.words()


class TrialRolled(DiceEvent):
    """The dice of a trial, and the target that they must not pass."""

    seat: int
    name: str
    roll: Roll
    target: int
    source: Source
    corrects: bool = False

    def words(self) -> str:
        return f"{self.name} rolls{marked(self.source)}: {roll_in_words(self.roll, self.target)}."

    def shown(self) -> ShownRoll:
        dice = polyhedral_dice(self.roll)
        return ShownRoll(self.name, self.seat, dice, self.source, corrects=self.corrects)


class TrialSettled(Event):
    """How a trial came out, and the buff that it left, if any."""

    name: str
    god: God | None
    passed: bool
    buff: int = 0
    part = Part.ENDS_ROUND

    def words(self) -> str:
        return f"{self.name}: {self._result()}."

    def retold(self) -> str:
        return f"The result: {self._result()}."

    def _result(self) -> str:
        verdict = verdict_on(self.god, self.passed)
        if self.god and self.buff:
            return f"{verdict}, and {signed(self.buff)} from {self.god.title()}"
        return verdict


class TrialCalledOff(Event):
    """A trial ends before it is rolled."""

    wording = "The roll is called off."
    part = Part.VOIDS_ROUND
