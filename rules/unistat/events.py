"""Everything that Unistat's actions report. No event shows a pick before the reveal."""

from dataclasses import replace

from rules.events import DiceEvent, Event, Part, ShownRoll, polyhedral_dice
from rules.polyhedra import Pile, Roll, Source, marked, spell_pile


class RenamedAbout(Event):
    """How format 2 stored a new name for a character who is about something."""

    old: str
    name: str
    about: str
    wording = "{old} is now {name}, about {about}."
    part = Part.ASIDE


class AboutSet(Event):
    """What a character is about is written, or cleared."""

    name: str
    about: str
    part = Part.ASIDE

    def words(self) -> str:
        return f"{self.name} is about {self.about or 'nothing yet'}."

    def topic(self) -> object:
        return self.name


class CountedIn(Event):
    """A starting pile so far, and the sum that it must reach."""

    name: str
    pile: Pile
    wanted: int

    def words(self) -> str:
        return f"{self.name} has {spell_pile(self.pile)}: {sum(self.pile)} of {self.wanted}."


class PileChanged(Event):
    """A pile is changed outside a conflict."""

    name: str
    old: Pile
    pile: Pile

    def words(self) -> str:
        sums = f"{sum(self.pile)} (was {sum(self.old)})"
        return f"{self.name}'s pile is now {spell_pile(self.pile)}: {sums}."


class TopUpForgone(Event):
    """The game master does without extra dice for a late player."""

    owed: int
    wording = "The game master does without the extra {owed}."


class ConflictBegun(Event):
    """Two people disagree about the story."""

    number: int
    one: str
    other: str
    part = Part.OPENS_SCENE

    def words(self) -> str:
        return f"{self.heading()} begins. {self.retold()}"

    def heading(self) -> str:
        return f"Conflict {self.number}"

    def retold(self) -> str:
        return f"{self.one} and {self.other} disagree."


class StakeNoted(Event):
    """The story or the side stake is written, or cleared."""

    is_story: bool
    text: str
    part = Part.LINE

    def words(self) -> str:
        return f"{'The story' if self.is_story else 'The side stake'}: {self.text or 'none noted'}"

    def retold(self) -> str:
        return self.words() if self.text else ""

    def topic(self) -> object:
        return self.is_story


class RollingForAbout(Event):
    """A player says whether the conflict touches what they are about."""

    name: str
    for_about: bool

    def words(self) -> str:
        rolling = "rolling" if self.for_about else "not rolling"
        return f"{self.name} is {rolling} for what they are about."


class Picked(Event):
    """A side has chosen its dice, in secret."""

    name: str
    wording = "{name} has picked."


class PickReopened(Event):
    """A side takes its pick back."""

    name: str
    wording = "{name} picks again."


class PickShown(Event):
    """One side's pick, at the reveal."""

    name: str
    pick: Pile

    def words(self) -> str:
        return f"{self.name} picked {spell_pile(self.pick)}."


class PickRolled(DiceEvent):
    """One side's roll, highest first."""

    seat: int
    name: str
    roll: Roll
    source: Source
    corrects: bool = False
    part = Part.IN_ROUND

    def words(self) -> str:
        values = ", ".join(str(die.value) for die in self.roll)
        return f"{self.name} rolls {values}{marked(self.source)}."

    def topic(self) -> object:
        return self.seat

    def shown(self) -> ShownRoll:
        dice = polyhedral_dice(self.roll)
        highest = max(die.value for die in dice)
        roll = ShownRoll(self.name, self.seat, dice, self.source, corrects=self.corrects)
        return replace(roll, worked_total=highest, outcome="highest die" if len(dice) > 1 else "")


class RollsIdentical(Event):
    """Neither roll counts."""

    wording = "The rolls are identical, so both roll again."
    part = Part.VOIDS_ROUND


class StakeDecided(Event):
    """Who decides the story, or the side stake. Equal picks leave no side stake."""

    is_story: bool
    winner: str | None
    stake: str = ""  # as it was named after the roll
    part = Part.IN_ROUND

    def verdict(self) -> str:
        if self.winner:
            return f"{self.winner} decides the {'story' if self.is_story else 'side stake'}"
        return "The rolls are identical" if self.is_story else "There is no side stake"

    def words(self) -> str:
        return f"{self.verdict()}."

    def retold(self) -> str:
        if self.winner and self.stake:
            return f"{self.verdict()}: {self.stake.rstrip('.')}."
        return self.words() if self.winner else ""


class SideStakeNamed(Event):
    """Whoever rolled more dice names the side stake, in the light of the result."""

    name: str
    text: str

    def words(self) -> str:
        return f"{self.name} names the side stake: {self.text or 'none noted'}"


class SideStakeNamedLate(SideStakeNamed):
    """It is named after the swap, so the conflict's own line lacks it."""

    part = Part.LINE


class DiceGiven(Event):
    """A side hands over the dice that it rolled, but for any that it keeps."""

    name: str
    given: Pile
    kept: Pile

    def words(self) -> str:
        keeps = f", and keeps {spell_pile(self.kept)}" if self.kept else ""
        return f"{self.name} gives {spell_pile(self.given)}{keeps}."


class ConflictEnded(Event):
    """A conflict is over, with the sum of each side's pile after it."""

    number: int
    sums: tuple[tuple[str, int], ...]
    part = Part.CLOSES_SCENE

    def words(self) -> str:
        sums = ", ".join(f"{name} {total}" for name, total in self.sums)
        return f"Conflict {self.number} ends: {sums}."

    def retold(self) -> str:
        return ""


class ConflictCalledOff(Event):
    """A conflict ends with nothing decided."""

    number: int
    wording = "Conflict {number} is called off."
    part = Part.CLOSES_SCENE
