"""Everything that can happen in Karmaic Influences."""

from dataclasses import dataclass, replace

from rules.action import Action, Outcome, Undoing
from rules.campaign import DIRECTOR, newcomer, unused_name
from rules.campaign_events import Joined, Left, Renamed
from rules.edits import CHANGED_MEANWHILE, edited
from rules.ids import Id, find
from rules.karmaic import events
from rules.karmaic.gods import God, Reach, title_at
from rules.karmaic.table import Character, KarmaicEvent, NegativeTarget, Table, Trial
from rules.karmaic.trials import passes, terms_of
from rules.polyhedra import Roll, Source, require_roll_of
from rules.refusal import require, tidy, tidy_name


def _require_no_trial(table: Table, seat: int | None = None) -> None:
    """A target must not move once its roll is called for."""
    trial = table.trial
    require(
        not trial or seat not in (None, trial.seat), "That must wait until this roll is settled."
    )


@dataclass(frozen=True)
class Join(Action[Table]):
    """Seats a new character, at the starting level with every god."""

    def apply(self, table: Table) -> Outcome[Table]:
        who = Character(*newcomer(table.seats))
        return Outcome(table.with_character(who), (Joined(who.name),))


@dataclass(frozen=True)
class Leave(Action[Table]):
    """Frees a seat, and forgets its character."""

    seat: int

    def apply(self, table: Table) -> Outcome[Table]:
        who = table.character(self.seat)
        _require_no_trial(table, self.seat)
        table = replace(table, characters=tuple(each for each in table.characters if each != who))
        return Outcome(table, (Left(who.name),))


@dataclass(frozen=True)
class Rename(Action[Table]):
    """Gives a character a new name."""

    seat: int
    name: str

    def apply(self, table: Table) -> Outcome[Table]:
        who = table.character(self.seat)
        name = unused_name(self.name, (n for seat, n in table.seats.items() if seat != self.seat))
        renamed = table.with_character(replace(who, name=name))
        return edited(table, renamed, Renamed(who.name, name))


@dataclass(frozen=True)
class SetLevel(Action[Table]):
    """Sets a character's mantra level with one god."""

    seat: int
    god: God
    level: int

    def apply(self, table: Table) -> Outcome[Table]:
        who = table.character(self.seat)
        _require_no_trial(table, self.seat)
        who = who.with_devotion(self.god, replace(who.devotion(self.god), level=self.level))
        event = events.LevelSet(who.name, self.god, self.level)
        return edited(table, table.with_character(who), event)


@dataclass(frozen=True)
class NoteBonus(Action[Table]):
    """Writes the further bonus that the game master grants from one god."""

    seat: int
    god: God
    text: str

    def apply(self, table: Table) -> Outcome[Table]:
        who, text = table.character(self.seat), tidy(self.text)
        devotion = who.devotion(self.god)
        require(
            title_at(devotion.level).own > 0 or not text,
            "Only Followers and the Dedicated get one.",
        )
        who = who.with_devotion(self.god, replace(devotion, note=text))
        return edited(table, table.with_character(who), events.BonusNoted(who.name, self.god, text))


@dataclass(frozen=True)
class ClearBuffs(Action[Table]):
    """Ends buffs: with no seat, everyone's; with no god, every god's."""

    seat: int | None = None
    god: God | None = None

    def apply(self, table: Table) -> Outcome[Table]:
        before = table
        for who in table.characters if self.seat is None else [table.character(self.seat)]:
            for god in [self.god] if self.god else God:
                who = who.with_devotion(god, replace(who.devotion(god), buff=0))
            table = table.with_character(who)
        require(table != before, "There is no buff to clear.")
        name = None if self.seat is None else table.seats[self.seat]
        return Outcome(table, (events.BuffsCleared(name, self.god),))


@dataclass(frozen=True)
class SetSign(Action[Table]):
    """Makes a god count for or against every KSV."""

    god: God
    negative: bool

    def apply(self, table: Table) -> Outcome[Table]:
        _require_no_trial(table)
        negative = (g for g in God if (self.negative if g is self.god else g in table.negative))
        event = events.SignSet(self.god, self.negative)
        return Outcome(replace(table, negative=tuple(negative)), (event,))


@dataclass(frozen=True)
class SetNegativeTarget(Action[Table]):
    """Chooses how a negative issue's target is worked out."""

    rule: NegativeTarget

    def apply(self, table: Table) -> Outcome[Table]:
        _require_no_trial(table)
        event = events.NegativeTargetSet(self.rule)
        return Outcome(replace(table, negative_target=self.rule), (event,))


@dataclass(frozen=True)
class RecordEvent(Action[Table]):
    """Records a karmaic event, and how far it reaches."""

    text: str
    reach: Reach

    def apply(self, table: Table) -> Outcome[Table]:
        recorded = KarmaicEvent(tidy_name(self.text), self.reach)
        event = events.KarmaicEventRecorded(recorded.text, self.reach)
        return Outcome(replace(table, events=(*table.events, recorded)), (event,))


def _recorded(table: Table, which: Id | int, text: str) -> KarmaicEvent:
    """The text guards against a change that someone else has made meanwhile."""
    if isinstance(which, int):
        require(which in range(len(table.events)), CHANGED_MEANWHILE)
    event = table.events[which] if isinstance(which, int) else find(table.events, which, "event")
    require(event.text == text, CHANGED_MEANWHILE)
    return event


@dataclass(frozen=True)
class ChangeEvent(Action[Table]):
    """Sets a karmaic event's text or its reach, and leaves the other as it is."""

    at: Id | int
    old_text: str
    text: str | None = None
    reach: Reach | None = None

    def apply(self, table: Table) -> Outcome[Table]:
        old = _recorded(table, self.at, self.old_text)
        text = old.text if self.text is None else tidy_name(self.text)
        new = replace(old, text=text, reach=self.reach or old.reach)
        changed = tuple(new if each is old else each for each in table.events)
        return edited(table, replace(table, events=changed), events.KarmaicEventChanged(old, new))


@dataclass(frozen=True)
class RemoveEvent(Action[Table]):
    """Strikes a karmaic event from the record."""

    at: Id | int
    text: str

    def apply(self, table: Table) -> Outcome[Table]:
        gone = _recorded(table, self.at, self.text)
        kept = tuple(each for each in table.events if each is not gone)
        return Outcome(replace(table, events=kept), (events.KarmaicEventRemoved(gone.text),))


@dataclass(frozen=True)
class CallFor(Action[Table]):
    """Calls for a karmaic action or decision, before it is rolled."""

    trial: Trial

    def apply(self, table: Table) -> Outcome[Table]:
        _require_no_trial(table)
        require(not self.trial.roll, "The dice come afterwards.")
        event = events.TrialCalled(table.character(self.trial.seat).name, self.trial)
        its_id = table.last_id + 1
        return Outcome(replace(table, trial=self.trial, trial_id=its_id, last_id=its_id), (event,))


@dataclass(frozen=True)
class RollTrial(Action[Table]):
    """Gives the dice of the trial. They can be corrected until it is settled."""

    roll: Roll
    source: Source = "camera"

    @property
    def undoing(self) -> Undoing:
        return Undoing.BARRED

    def apply(self, table: Table) -> Outcome[Table]:
        trial = table.current()
        terms = terms_of(table, trial)
        require(not terms.automatic, "It passes without a roll.")
        require(not trial.roll or self.source == "corrected", "It has been rolled.")
        require_roll_of(terms.dice, self.roll)
        roll = self.roll
        if self.source != "typed":  # where the dice happen to lie means nothing
            roll = tuple(sorted(roll, key=lambda die: die.value))
        table = replace(table, trial=replace(trial, roll=roll))
        name = table.seats[trial.seat]
        event = events.TrialRolled(
            trial.seat, name, roll, terms.target, self.source, corrects=bool(trial.roll)
        )
        return Outcome(table, (event,))


@dataclass(frozen=True)
class Settle(Action[Table]):
    """Ends the trial. An action that only decides whether something succeeds leaves no buff."""

    with_buff: bool = True

    def apply(self, table: Table) -> Outcome[Table]:
        trial, passed = table.current(), passes(table)
        require(passed is not None, "Nobody has rolled.")
        who, terms = table.character(trial.seat), terms_of(table, trial)
        buff = 0
        if trial.god and self.with_buff:
            buff = terms.buff if passed else -terms.buff
            who = who.with_devotion(trial.god, replace(who.devotion(trial.god), buff=buff))
        event = events.TrialSettled(who.name, trial.god, bool(passed), buff)
        return Outcome(replace(table.with_character(who), trial=None), (event,))


@dataclass(frozen=True)
class CallOff(Action[Table]):
    """Ends a trial that has not been rolled. A player may end only one that they asked for."""

    by: int = DIRECTOR

    def apply(self, table: Table) -> Outcome[Table]:
        trial = table.current()
        require(not trial.roll, "It has been rolled.")
        require(self.by in (DIRECTOR, trial.called_by), "Only the game master can call this off.")
        return Outcome(replace(table, trial=None), (events.TrialCalledOff(),))
