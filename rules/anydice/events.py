"""What happens in Any dice."""

from rules.dice import count_dice
from rules.events import Audience, DiceEvent, Event, Part, ShownDie, ShownRoll
from rules.notation.real_dice import spell_kinds
from rules.polyhedra import Source, marked


def titled(label: str, notation: str) -> str:
    return f"{label} ({notation})" if label else notation


def spell_parts(parts: tuple[tuple[str, int], ...]) -> str:
    return ", ".join(f"{label} {total}" for label, total in parts)


def _in_words(die: ShownDie) -> str:
    value = f"less {die.value}" if die.subtracted else str(die.value)
    return value if die.counts else f"({die.value})"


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
    again: bool = False  # some of its dice were thrown again
    outcome: str = ""
    parts: tuple[tuple[str, int], ...] = ()
    part = Part.LINE

    @property
    def audience(self) -> Audience:
        return Audience.DIRECTOR if self.secret else Audience.EVERYONE

    def words(self) -> str:
        what = titled(self.label, self.notation) or spell_kinds((d.kind, "") for d in self.dice)
        values = ", ".join(map(_in_words, self.dice))
        is_bare = len(self.dice) == 1 and self.dice[0].value == self.total
        result = self.total if is_bare else f"{self.total}, from {values}"
        verb = "really rolled" if self.corrects else "rerolls" if self.again else "rolls"
        remarks = filter(None, (spell_parts(self.parts), self.outcome))
        said = "".join(f" {remark[0].upper()}{remark[1:]}." for remark in remarks)
        return f"{self.name} {verb} {what}: {result}{marked(self.source)}.{said}"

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
            again=self.again,
            outcome=self.outcome,
            id=self.roll,
        )


class RollCalled(Event):
    """A roll is chosen, and waits for its dice."""

    name: str
    label: str
    notation: str

    def words(self) -> str:
        return f"{self.name} is to roll {titled(self.label, self.notation)}."


class DicePicked(Event):
    """Some dice of a finished roll are to be thrown again."""

    name: str
    count: int

    def words(self) -> str:
        return f"{self.name} is to throw {count_dice(self.count)} again."


class RollCalledOff(Event):
    """A roll is given up before its last die."""

    name: str
    wording = "{name}'s roll is called off."


class RollStands(Event):
    """Dice that were picked are not thrown again after all."""

    name: str
    wording = "{name}'s roll stands."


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
