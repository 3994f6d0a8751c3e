"""The dice that lie in a tray, and how each die of the notation is read from them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.notation.expression import D66, FATE, PERCENTILE, Expression, Term, terms_in
from rules.polyhedra import SIDES
from rules.refusal import require

TENS, FATE_DIE = "tens", "fate"
VALUES_OF_KIND = {f"d{sides}": range(1, sides + 1) for sides in SIDES} | {
    TENS: range(0, 100, 10),
    FATE_DIE: range(-1, 2),
}


@dataclass(frozen=True)
class ThrownDie:
    """One real die as it landed. Its kind is d4, d6, d8, d10, d12, d20, tens or fate."""

    kind: str
    value: int
    colour: str = ""  # if that is sure

    def __post_init__(self) -> None:
        require(self.kind in VALUES_OF_KIND, f"There is no {self.kind[:20]} here.")
        require(self.value in VALUES_OF_KIND[self.kind], f"A {self.kind} has no {self.value}.")


Throw = tuple[ThrownDie, ...]


class WantedDie(NamedTuple):
    """A real die that is still to be thrown."""

    kinds: tuple[str, ...]  # the usual one first
    colour: str = ""  # if that tells it from the roll's other dice
    other_than: frozenset[str] = frozenset()  # the colours that those have

    @property
    def goes_by_colour(self) -> bool:
        return bool(self.colour or self.other_than)

    def fits(self, die: ThrownDie) -> bool:
        is_its_colour = die.colour == self.colour if self.colour else True
        return die.kind in self.kinds and is_its_colour and die.colour not in self.other_than

    def could_be(self, other: "WantedDie") -> bool:
        """Whether one die could fit both."""
        colours = self.colour, other.colour, ""
        dice = (ThrownDie(k, VALUES_OF_KIND[k][-1], c) for k in self.kinds for c in colours)
        return any(self.fits(die) and other.fits(die) for die in dice)


def _pieces(term: Term, colour: str) -> list[WantedDie]:
    """Of a d100 or a d66, the tens come first. A colour says which die bears them."""
    if term.sides == PERCENTILE:
        tens = WantedDie(("d10", TENS), colour) if colour else WantedDie((TENS,))
        return [tens] * (1 + abs(term.bonus)) + [WantedDie(("d10",))]
    if term.sides == D66:
        return [WantedDie(("d6",), colour), WantedDie(("d6",))]
    kinds = {FATE: (FATE_DIE, "d6"), 2: ("d6",), 3: ("d6",)}.get(term.sides, (term.die,))
    return [WantedDie(kinds, colour)]


def pieces_by_term(expression: Expression) -> list[list[WantedDie]]:
    """The real dice that make one die of each term. Colour matters only between dice of a kind."""
    by_term = [_pieces(term, colour) for term, colour in terms_in(expression.root)]
    every = [piece for pieces in by_term for piece in pieces]

    def told_apart(piece: WantedDie) -> WantedDie:
        alike = (other for other in every if set(other.kinds) & set(piece.kinds))
        colours = {other.colour for other in alike}
        if len(colours) == 1:
            return WantedDie(piece.kinds)
        return piece if piece.colour else WantedDie(piece.kinds, "", frozenset(colours - {""}))

    return [list(map(told_apart, pieces)) for pieces in by_term]


def percentile(tens: Iterable[int], units: int, bonus: int = 0) -> int:
    """The d10's 10 is printed as 0, and 00 with 0 is 100. A bonus die gives the lower result."""
    results = [each + units % 10 or PERCENTILE for each in tens]
    return min(results) if bonus > 0 else max(results)


def tens_of(die: ThrownDie) -> int:
    return die.value if die.kind == TENS else die.value % 10 * 10


def value_of(term: Term, dice: Sequence[ThrownDie]) -> int:
    """What one die of the term shows."""
    last = dice[-1]
    if term.sides == PERCENTILE:
        return percentile(map(tens_of, dice[:-1]), last.value, term.bonus)
    if term.sides == D66:
        return 10 * dice[0].value + last.value
    if last.kind == "d6":  # its faces are shared out evenly, from the lowest up
        return term.values[(last.value - 1) * len(term.values) // 6]
    return last.value


def spell_kinds(dice: Iterable[tuple[str, str]]) -> str:
    """Each die is a kind, and a colour or none."""

    def spelled(kind: str, colour: str, count: int) -> str:
        noun = "die" if count == 1 else "dice"
        name = {TENS: f"{noun} of tens", FATE_DIE: f"Fate {noun}"}.get(kind)
        if name or colour:
            return " ".join(filter(None, ("a" if count == 1 else str(count), colour, name or kind)))
        return f"{count if count > 1 else ''}{kind}"

    words = " + ".join(spelled(*die, count) for die, count in Counter(dice).items())
    return words.replace("a orange", "an orange") or "no dice"


def spell_wanted(wanted: Iterable[WantedDie]) -> str:
    def colour(die: WantedDie) -> str:
        return die.colour or ("other" if die.other_than else "")

    return spell_kinds((die.kinds[0], colour(die)) for die in wanted).replace("a other", "another")


def places_of(dice: Sequence[ThrownDie], wanted: Sequence[WantedDie]) -> list[int | None]:
    """Which wanted die each is. They are matched in the order given, whatever their values."""
    free, places = dict(enumerate(wanted)), []
    for die in dice:
        place = next((at for at, each in free.items() if each.fits(die)), None)
        places.append(place)
        free = {at: each for at, each in free.items() if at != place}
    return places


def mismatch(wanted: Sequence[WantedDie], dice: Sequence[ThrownDie]) -> str:
    """Why these are not some or all of the wanted dice, if they are not."""
    if dice and None not in places_of(dice, wanted):
        return ""
    by_colour = {kind for each in wanted if each.goes_by_colour for kind in each.kinds}
    seen = spell_kinds((die.kind, die.colour if die.kind in by_colour else "") for die in dice)
    lacks_tens = WantedDie((TENS,)) in wanted and [die.kind for die in dice] == ["d10", "d10"]
    hint = " To use two d10s, name the colour of the tens: d100[red]." if lacks_tens else ""
    return f"Expected {spell_wanted(wanted)}; saw {seen}.{hint}"
