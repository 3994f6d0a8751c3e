"""What happens to characters' sheets."""

from rules.campaign import signed
from rules.contest.attributes import Sphere
from rules.contest.characters import Bonus, Squad
from rules.events import Event, Part


class OpponentAdded(Event):
    """The game master has a new character, goon squad or obstacle."""

    name: str
    wording = "{name} joins."


class ScoresChanged(Event):
    """Some scores have changed: each is its name, its old value and its new one."""

    name: str
    scores: tuple[tuple[str, int, int], ...]

    def words(self) -> str:
        scores = (f"{score} {signed(new)} (was {signed(old)})" for score, old, new in self.scores)
        return f"{self.name} now has {', '.join(scores)}."


class SquadChanged(Event):
    """A goon squad has a new size or grade."""

    name: str
    squad: Squad
    wording = "{name}: now {squad.members}, all {squad.grade}."


class DescriptorWritten(Event):
    """A descriptor is added or rewritten or, with a blank text, removed."""

    name: str
    attribute: str
    old: str
    text: str
    part = Part.ASIDE

    def words(self) -> str:
        return f"{self.name} is {self.text or f'no longer {self.old}'} ({self.attribute})."


class BonusSet(Event):
    """An ability or a motive has a new value."""

    name: str
    bonus: Bonus

    def words(self) -> str:
        kind = self.bonus.kind
        called = self.bonus.name.removesuffix(f" ({kind})")
        return f"{self.name}'s {kind} {called} is {signed(self.bonus.value)}."


class SevereChanged(Event):
    """A character's severe checks are set outside a contest, as when they heal."""

    name: str
    severe: tuple[int, int, int]
    part = Part.ASIDE

    def words(self) -> str:
        counts = (f"{count} {sphere}" for count, sphere in zip(self.severe, Sphere, strict=True))
        return f"{self.name}'s severe checks are now {', '.join(counts)}."

    def topic(self) -> object:
        return self.name
