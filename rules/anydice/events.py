"""What happens in Any dice."""

from rules.events import Audience, DiceEvent, Event, Part, ShownDie, ShownRoll
from rules.notation.throws import TENS, spell_kinds
from rules.polyhedra import Source, marked


def titled(label: str, notation: str) -> str:
    return f"{label} ({notation})" if label else notation


class RollMade(DiceEvent):
    """A finished roll. With no notation, it was a throw of any dice."""

    seat: int | None
    name: str
    label: str
    notation: str
    dice: tuple[ShownDie, ...]
    total: int
    modifier: int
    source: Source
    secret: bool
    corrects: bool
    roll: int = 0  # its id, which a correction shares. Format 2 gave none.
    part = Part.LINE

    @property
    def audience(self) -> Audience:
        return Audience.DIRECTOR if self.secret else Audience.EVERYONE

    def words(self) -> str:
        kinds = (TENS if die.tens else f"d{die.sides}" for die in self.dice)
        what = titled(self.label, self.notation) or spell_kinds(kinds)
        values = ", ".join(str(d.value) if d.counts else f"({d.value})" for d in self.dice)
        is_bare = len(self.dice) == 1 and self.dice[0].value == self.total
        result = self.total if is_bare else f"{self.total}, from {values}"
        verb = "really rolled" if self.corrects else "rolls"
        return f"{self.name} {verb} {what}: {result}{marked(self.source)}."

    def shown(self) -> ShownRoll:
        return ShownRoll(
            self.name,
            self.seat,
            self.dice,
            self.source,
            self.modifier,
            notation=self.notation,
            label=self.label,
            worked_total=self.total,
            corrects=self.corrects,
        )


class RollCalled(Event):
    """A roll is chosen, and waits for its dice."""

    name: str
    label: str
    notation: str

    def words(self) -> str:
        return f"{self.name} is to roll {titled(self.label, self.notation)}."


class RollCalledOff(Event):
    """A roll is given up before its last die."""

    name: str
    wording = "{name}'s roll is called off."


class DiceTaken(Event):
    """From now on, a throw at the kiosk is this person's."""

    name: str
    wording = "{name} has the dice."


class RollSaved(Event):
    """A roll is saved for one seat, or a saved one is changed."""

    name: str
    label: str
    notation: str
    wording = "{name} saves {label} as {notation}."


class RollForgotten(Event):
    """A saved roll is removed."""

    name: str
    label: str
    wording = "{name} no longer has {label}."
