"""Everything that can happen in Karmaic Influences."""

from dataclasses import dataclass, replace

from rules.action import Action, Outcome, Undoing
from rules.campaign import newcomer, signed, unused_name
from rules.karmaic.gods import God, Reach, title_at
from rules.karmaic.table import Character, Event, NegativeTarget, Table, Trial
from rules.karmaic.trials import passes, sum_in_words, terms_of, trial_in_words
from rules.polyhedra import Roll, Source, marked, require_roll_of
from rules.refusal import require, tidy, tidy_name


def _require_no_trial(table: Table, seat: int | None = None) -> None:
    """A target must not move once its roll is called for."""
    trial = table.trial
    require(
        not trial or seat not in (None, trial.seat), "That must wait until this roll is settled."
    )


@dataclass(frozen=True)
class Join(Action[Table]):
    def apply(self, table: Table) -> Outcome[Table]:
        who = Character(*newcomer(table.seats))
        return Outcome(table.with_character(who), (f"{who.name} joins.",))


@dataclass(frozen=True)
class Leave(Action[Table]):
    seat: int

    def apply(self, table: Table) -> Outcome[Table]:
        who = table.character(self.seat)
        _require_no_trial(table, self.seat)
        table = replace(table, characters=tuple(each for each in table.characters if each != who))
        return Outcome(table, (f"{who.name} leaves the campaign.",))


@dataclass(frozen=True)
class Rename(Action[Table]):
    seat: int
    name: str

    def apply(self, table: Table) -> Outcome[Table]:
        who = table.character(self.seat)
        name = unused_name(self.name, (n for seat, n in table.seats.items() if seat != self.seat))
        return Outcome(
            table.with_character(replace(who, name=name)), (f"{who.name} is now {name}.",)
        )


@dataclass(frozen=True)
class SetLevel(Action[Table]):
    seat: int
    god: God
    level: int

    def apply(self, table: Table) -> Outcome[Table]:
        who = table.character(self.seat)
        _require_no_trial(table, self.seat)
        who = who.with_devotion(self.god, replace(who.devotion(self.god), level=self.level))
        title = title_at(self.level).name
        told = f"{who.name} is at level {self.level} with {self.god.title()}: {title}."
        return Outcome(table.with_character(who), (told,))


@dataclass(frozen=True)
class NoteBonus(Action[Table]):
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
        told = f"{who.name}'s further bonus from {self.god.title()}: {text or 'none'}"
        return Outcome(table.with_character(who), (told,))


@dataclass(frozen=True)
class ClearBuffs(Action[Table]):
    """With no seat, everyone's; with no god, every god's."""

    seat: int | None = None
    god: God | None = None

    def apply(self, table: Table) -> Outcome[Table]:
        before = table
        for who in table.characters if self.seat is None else [table.character(self.seat)]:
            for god in [self.god] if self.god else God:
                who = who.with_devotion(god, replace(who.devotion(god), buff=0))
            table = table.with_character(who)
        require(table != before, "There is no buff to clear.")
        whose = "Everyone" if self.seat is None else table.seats[self.seat]
        which = f"buff from {self.god.title()} is" if self.god else "buffs are"
        return Outcome(table, (f"{whose}'s {which} cleared.",))


@dataclass(frozen=True)
class SetSign(Action[Table]):
    god: God
    negative: bool

    def apply(self, table: Table) -> Outcome[Table]:
        _require_no_trial(table)
        negative = (g for g in God if (self.negative if g is self.god else g in table.negative))
        told = f"{self.god.title()} is a {'negative' if self.negative else 'positive'} god."
        return Outcome(replace(table, negative=tuple(negative)), (told,))


@dataclass(frozen=True)
class SetNegativeTarget(Action[Table]):
    rule: NegativeTarget

    def apply(self, table: Table) -> Outcome[Table]:
        _require_no_trial(table)
        target = "20 - KSV" if self.rule is NegativeTarget.MIRRORED else "KSV - 20"
        told = f"A negative issue's target is {self.rule}: {target}."
        return Outcome(replace(table, negative_target=self.rule), (told,))


@dataclass(frozen=True)
class RecordEvent(Action[Table]):
    text: str
    reach: Reach

    def apply(self, table: Table) -> Outcome[Table]:
        event = Event(tidy_name(self.text), self.reach)
        told = f"A {self.reach.title()} event: {event.text}"
        return Outcome(replace(table, events=(*table.events, event)), (told,))


@dataclass(frozen=True)
class CallFor(Action[Table]):
    trial: Trial

    def apply(self, table: Table) -> Outcome[Table]:
        _require_no_trial(table)
        require(not self.trial.roll, "The dice come afterwards.")
        told = f"{table.character(self.trial.seat).name} takes {trial_in_words(self.trial)}."
        return Outcome(replace(table, trial=self.trial), (told,))


@dataclass(frozen=True)
class RollTrial(Action[Table]):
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
        table = replace(table, trial=replace(trial, roll=self.roll))
        told = f"{table.seats[trial.seat]} rolls{marked(self.source)}: {sum_in_words(table)}."
        return Outcome(table, (told,))


@dataclass(frozen=True)
class Settle(Action[Table]):
    """An action that only decides whether something succeeds leaves no buff."""

    with_buff: bool = True

    def apply(self, table: Table) -> Outcome[Table]:
        trial, passed = table.current(), passes(table)
        require(passed is not None, "Nobody has rolled.")
        who, terms = table.character(trial.seat), terms_of(table, trial)
        told = f"{who.name}: {terms.words[not passed]}"
        if trial.god and self.with_buff:
            buff = terms.buff if passed else -terms.buff
            who = who.with_devotion(trial.god, replace(who.devotion(trial.god), buff=buff))
            told += f", and {signed(buff)} from {trial.god.title()}"
        return Outcome(replace(table.with_character(who), trial=None), (f"{told}.",))


@dataclass(frozen=True)
class CallOff(Action[Table]):
    def apply(self, table: Table) -> Outcome[Table]:
        require(not table.current().roll, "It has been rolled.")
        return Outcome(replace(table, trial=None), ("The roll is called off.",))
