"""Characters come and go, and their sheets change."""

from dataclasses import dataclass, replace

from rules.action import Action, Outcome
from rules.campaign import GAME_MASTER, MOST_PLAYERS, newcomer, signed, unused_name
from rules.contest.attributes import SCORES, Detail, Sphere
from rules.contest.characters import Bonus, Character, Descriptor, Squad
from rules.contest.table import NUMBERS, Table
from rules.refusal import require, tidy


def _unused(table: Table, text: str, number: int) -> str:
    taken = (each.name for each in table.characters if each.number != number)
    return unused_name(text, (GAME_MASTER, *taken))


def _in_contest(table: Table, number: int) -> bool:
    return bool(table.contest and number in (side.number for side in table.contest.sides))


def _changed(table: Table, who: Character, told: str) -> Outcome[Table]:
    rolled = _in_contest(table, who.number) and table.current().die
    require(not rolled, "Settle the roll first.")
    return Outcome(table.with_character(who), (told,))


@dataclass(frozen=True)
class AddCharacter(Action[Table]):
    name: str
    detail: Detail
    is_player: bool
    squad: Squad | None = None

    def apply(self, table: Table) -> Outcome[Table]:
        free = sorted({*NUMBERS[MOST_PLAYERS:]} - {each.number for each in table.characters})
        require(self.is_player or free, "The game master has no room for another character.")
        require(not self.squad or self.detail is Detail.RATING, "A goon squad has one rating.")
        number = newcomer(table.seats)[0] if self.is_player else free[0]
        name, scores = _unused(table, self.name, number), (0,) * len(SCORES[self.detail])
        table = table.with_character(Character(number, name, self.detail, scores, squad=self.squad))
        table.require_mode_fits()
        return Outcome(table, (f"{name} joins.",))


@dataclass(frozen=True)
class RemoveCharacter(Action[Table]):
    number: int

    def apply(self, table: Table) -> Outcome[Table]:
        who = table.character(self.number)
        require(not _in_contest(table, self.number), "That must wait until the contest is over.")
        table = replace(
            table,
            characters=tuple(each for each in table.characters if each != who),
            uses=tuple(use for use in table.uses if use.number != self.number),
        )
        return Outcome(table, (f"{who.name} leaves the campaign.",))


@dataclass(frozen=True)
class Rename(Action[Table]):
    number: int
    name: str

    def apply(self, table: Table) -> Outcome[Table]:
        who, name = table.character(self.number), _unused(table, self.name, self.number)
        return Outcome(
            table.with_character(replace(who, name=name)), (f"{who.name} is now {name}.",)
        )


@dataclass(frozen=True)
class SetScores(Action[Table]):
    number: int
    scores: tuple[int, ...]

    def apply(self, table: Table) -> Outcome[Table]:
        before = table.character(self.number)
        require(not before.squad, "A goon squad is rated by its members.")
        who = replace(before, scores=self.scores)
        changed = (name for name in SCORES[who.detail] if who.score(name) != before.score(name))
        spelled = ", ".join(
            f"{name} {signed(who.score(name))} (was {signed(before.score(name))})"
            for name in changed
        )
        return _changed(table, who, f"{who.name} now has {spelled or 'the same scores'}.")


@dataclass(frozen=True)
class SetSquad(Action[Table]):
    number: int
    squad: Squad

    def apply(self, table: Table) -> Outcome[Table]:
        who = table.character(self.number)
        require(who.squad, f"{who.name} is no goon squad.")
        require(not _in_contest(table, self.number), "That must wait until the contest is over.")
        told = f"{who.name}: now {self.squad.members}, all {self.squad.grade}."
        return Outcome(table.with_character(replace(who, squad=self.squad)), (told,))


@dataclass(frozen=True)
class WriteDescriptor(Action[Table]):
    """In place of the `old` text, if there is one. A blank text removes it."""

    number: int
    attribute: str
    old: str
    text: str

    def apply(self, table: Table) -> Outcome[Table]:
        who, text = table.character(self.number), tidy(self.text)
        require(text or self.old, "A descriptor cannot be blank.")
        kept = (each for each in who.descriptors if each != Descriptor(self.attribute, self.old))
        who = replace(who, descriptors=(*kept, *[Descriptor(self.attribute, text)] * bool(text)))
        told = f"{who.name} is {text or f'no longer {self.old}'} ({self.attribute})."
        return Outcome(table.with_character(who), (told,))


@dataclass(frozen=True)
class SetBonus(Action[Table]):
    """Adds it, or changes the one of that name. A value of 0 removes it."""

    number: int
    bonus: Bonus

    def apply(self, table: Table) -> Outcome[Table]:
        who, bonus = table.character(self.number), replace(self.bonus, name=tidy(self.bonus.name))
        require(bonus.name, "A name cannot be blank.")
        listed = {each.name: each for each in (*who.bonuses, bonus)}.values()
        who = replace(who, bonuses=tuple(each for each in listed if each.value))
        noun = "motive" if bonus.is_motive else "ability"
        return _changed(table, who, f"{who.name}'s {noun} {bonus.name} is {signed(bonus.value)}.")


@dataclass(frozen=True)
class SetSevere(Action[Table]):
    number: int
    severe: tuple[int, int, int]

    def apply(self, table: Table) -> Outcome[Table]:
        who = replace(table.character(self.number), severe=self.severe)
        counts = ", ".join(f"{who.severe_in(sphere)} {sphere}" for sphere in Sphere)
        return _changed(table, who, f"{who.name}'s severe checks are now {counts}.")
