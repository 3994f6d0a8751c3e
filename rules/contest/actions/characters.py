"""Characters come and go, and their sheets change."""

from dataclasses import dataclass, replace

from rules.action import Action, Outcome
from rules.campaign import GAME_MASTER, MOST_PLAYERS, newcomer, unused_name
from rules.campaign_events import Joined, Left, Renamed
from rules.contest.attributes import SCORES, Detail, Sphere
from rules.contest.characters import Bonus, Character, Descriptor, Grade, Squad
from rules.contest.events import characters as events
from rules.contest.table import NUMBERS, Table
from rules.edits import CHANGED_MEANWHILE, Changes, edited
from rules.events import Event
from rules.refusal import require, tidy, tidy_name


def _unused(table: Table, text: str, number: int) -> str:
    taken = (each.name for each in table.characters if each.number != number)
    return unused_name(text, (GAME_MASTER, *taken))


def _in_contest(table: Table, number: int) -> bool:
    return bool(table.contest and number in table.contest.numbers)


def _changed(table: Table, who: Character, event: Event) -> Outcome[Table]:
    rolled = _in_contest(table, who.number) and table.current().die
    require(not rolled, "Settle the roll first.")
    return edited(table, table.with_character(who), event)


@dataclass(frozen=True)
class AddCharacter(Action[Table]):
    """Adds a sheet with every score at 0, for a player or for the game master."""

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
        return Outcome(table, (Joined(name) if self.is_player else events.OpponentAdded(name),))


@dataclass(frozen=True)
class RemoveCharacter(Action[Table]):
    """Removes a sheet, and frees its seat if it had one."""

    number: int

    def apply(self, table: Table) -> Outcome[Table]:
        who = table.character(self.number)
        require(not _in_contest(table, self.number), "That must wait until the contest is over.")
        table = replace(
            table,
            characters=tuple(each for each in table.characters if each != who),
            uses=tuple(use for use in table.uses if use.number != self.number),
        )
        return Outcome(table, (Left(who.name),))


@dataclass(frozen=True)
class Rename(Action[Table]):
    """Gives a character a new name."""

    number: int
    name: str

    def apply(self, table: Table) -> Outcome[Table]:
        who, name = table.character(self.number), _unused(table, self.name, self.number)
        renamed = table.with_character(replace(who, name=name))
        return edited(table, renamed, Renamed(who.name, name))


@dataclass(frozen=True)
class SetScores(Action[Table]):
    """Sets all of a character's scores, as a campaign file does."""

    number: int
    scores: tuple[int, ...]

    def apply(self, table: Table) -> Outcome[Table]:
        before = table.character(self.number)
        require(not before.squad, "A goon squad is rated by its members.")
        who = replace(before, scores=self.scores)
        scores = zip(SCORES[who.detail], before.scores, who.scores, strict=True)
        changed = tuple((name, old, new) for name, old, new in scores if old != new)
        return _changed(table, who, events.ScoresChanged(who.name, changed))


@dataclass(frozen=True)
class ChangeScores(Action[Table]):
    """Sets some scores by name, and leaves the others as they are."""

    number: int
    scores: Changes[str]

    def apply(self, table: Table) -> Outcome[Table]:
        who, changed = table.character(self.number), dict(self.scores)
        require({*changed} <= {*SCORES[who.detail]}, f"{who.name} has no such score.")
        scores = tuple(changed.get(name, who.score(name)) for name in SCORES[who.detail])
        return SetScores(self.number, scores).apply(table)


@dataclass(frozen=True)
class SetSquad(Action[Table]):
    """Sets both the members and the grade of a goon squad."""

    number: int
    squad: Squad

    def apply(self, table: Table) -> Outcome[Table]:
        who = table.character(self.number)
        require(who.squad, f"{who.name} is no goon squad.")
        require(not _in_contest(table, self.number), "That must wait until the contest is over.")
        changed = table.with_character(replace(who, squad=self.squad))
        return edited(table, changed, events.SquadChanged(who.name, self.squad))


@dataclass(frozen=True)
class ChangeSquad(Action[Table]):
    """Sets a goon squad's members or its grade, and leaves the other as it is."""

    number: int
    members: int | None = None
    grade: Grade | None = None

    def apply(self, table: Table) -> Outcome[Table]:
        held = table.character(self.number).squad or Squad(0)  # SetSquad refuses a non-squad
        members = held.members if self.members is None else self.members
        return SetSquad(self.number, Squad(members, self.grade or held.grade)).apply(table)


@dataclass(frozen=True)
class WriteDescriptor(Action[Table]):
    """Writes a descriptor in place of the `old` one, if any. A blank text removes it."""

    number: int
    attribute: str
    old: str
    text: str

    def apply(self, table: Table) -> Outcome[Table]:
        who, text = table.character(self.number), tidy(self.text)
        require(text or self.old, "A descriptor cannot be blank.")
        kept = [each for each in who.descriptors if each != Descriptor(self.attribute, self.old)]
        if text:
            kept.append(Descriptor(self.attribute, text))
        who = replace(who, descriptors=tuple(kept))
        event = events.DescriptorWritten(who.name, self.attribute, self.old, text)
        return edited(table, table.with_character(who), event)


@dataclass(frozen=True)
class SetBonus(Action[Table]):
    """Puts a bonus in place of any of that name, as format 1 did. 0 removes it."""

    number: int
    bonus: Bonus

    def apply(self, table: Table) -> Outcome[Table]:
        who, bonus = table.character(self.number), replace(self.bonus, name=tidy(self.bonus.name))
        require(bonus.name, "A name cannot be blank.")
        listed = {each.name: each for each in (*who.bonuses, bonus)}.values()
        who = replace(who, bonuses=tuple(each for each in listed if each.value))
        return _changed(table, who, events.BonusSet(who.name, bonus))


@dataclass(frozen=True)
class AddBonus(Action[Table]):
    """Adds an ability or a motive, and never replaces one.

    Rolls use bonuses by name, so a motive named like an ability becomes "Name (motive)", and
    the other way about.
    """

    number: int
    bonus: Bonus

    def apply(self, table: Table) -> Outcome[Table]:
        who, name, kind = table.character(self.number), tidy_name(self.bonus.name), self.bonus.kind
        held = {each.name.casefold(): each.kind for each in who.bonuses}
        listed = name if held.get(name.casefold(), kind) == kind else f"{name} ({kind})"
        require(listed.casefold() not in held, f"{who.name} already has the {kind} {name}.")
        return SetBonus(self.number, replace(self.bonus, name=listed)).apply(table)


@dataclass(frozen=True)
class RateBonus(Action[Table]):
    """Changes the value of an ability or a motive that the character has. 0 removes it."""

    number: int
    name: str
    value: int

    def apply(self, table: Table) -> Outcome[Table]:
        held = [each for each in table.character(self.number).bonuses if each.name == self.name]
        require(held, CHANGED_MEANWHILE)
        return SetBonus(self.number, replace(held[0], value=self.value)).apply(table)


@dataclass(frozen=True)
class SetSevere(Action[Table]):
    """Sets the severe checks of all three spheres, as a campaign file does."""

    number: int
    severe: tuple[int, int, int]

    def apply(self, table: Table) -> Outcome[Table]:
        who = replace(table.character(self.number), severe=self.severe)
        return _changed(table, who, events.SevereChanged(who.name, self.severe))


@dataclass(frozen=True)
class ChangeSevere(Action[Table]):
    """Sets the severe checks of some spheres, and leaves the others as they are."""

    number: int
    counts: Changes[Sphere]

    def apply(self, table: Table) -> Outcome[Table]:
        who = table.character(self.number).with_severe(dict(self.counts))
        return SetSevere(self.number, who.severe).apply(table)
