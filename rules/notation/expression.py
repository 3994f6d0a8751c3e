"""A roll as a tree. As text, each part is in its standard spelling, which reads back the same."""

import operator
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from rules.polyhedra import SIDES

PERCENTILE = 100  # the sides of a d100, which is thrown as a die of tens and a d10
D66 = 66
FATE = -1  # in place of a Fate die's sides
ALL_SIDES = (*SIDES, 2, 3, D66, PERCENTILE, FATE)
MOST_EXPLOSIONS = 9  # of one die, one after another
# Those that the camera can name.
COLOURS = ("white", "black", "red", "orange", "yellow", "green", "blue", "purple", "pink", "brown")
TESTS = {">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt, "=": operator.eq}


def colour_in(label: str) -> str:
    return next((word for word in re.findall(r"\w+", label.lower()) if word in COLOURS), "")


@dataclass(frozen=True)
class Rule:
    """Picks out some values, as `>=5` does."""

    test: str
    target: int

    def __contains__(self, value: int) -> bool:
        return bool(TESTS[self.test](value, self.target))

    def __str__(self) -> str:
        return f"{self.test}{self.target}"

    @property
    def short(self) -> str:
        return str(self).removeprefix("=")


@dataclass(frozen=True)
class Keep:
    """Which of several dice, or of several rolls, count."""

    how: str  # kh, kl, dh or dl
    amount: int

    @property
    def highest(self) -> bool:
        return self.how in ("kh", "dl")

    def of(self, count: int) -> int:
        return self.amount if self.how.startswith("k") else count - self.amount

    def __str__(self) -> str:
        return f"{self.how}{self.amount}"


@dataclass(frozen=True)
class Term:
    """Dice of one kind, and what is done with them, in the order of these fields."""

    count: int
    sides: int
    bonus: int = 0  # a d100's further dice of tens. Below zero, they are penalty dice.
    reroll: Rule | None = None
    rerolls_once: bool = False
    explode: Rule | None = None
    compounds: bool = False  # the extra dice add to the die that exploded
    least: int | None = None
    most: int | None = None
    keep: Keep | None = None
    success: Rule | None = None  # with one, the term counts its successes
    failure: Rule | None = None
    label: str = ""

    @property
    def values(self) -> list[int]:
        if self.sides == D66:
            return [10 * tens + units for tens in range(1, 7) for units in range(1, 7)]
        return [-1, 0, 1] if self.sides == FATE else list(range(1, self.sides + 1))

    @property
    def kept(self) -> int:
        return self.keep.of(self.count) if self.keep else self.count

    @property
    def die(self) -> str:
        return "dF" if self.sides == FATE else f"d{self.sides}"

    @property
    def explodes_as_usual(self) -> bool:
        return self.explode == Rule("=", self.values[-1])

    def within_limits(self, value: int) -> int:
        value = value if self.least is None else max(value, self.least)
        return value if self.most is None else min(value, self.most)

    def worth(self, value: int) -> int:
        """What a kept die adds."""
        value = self.within_limits(value)
        if not self.success:
            return value
        return (value in self.success) - bool(self.failure and value in self.failure)

    def spelled(self, counting: str = "cs") -> str:
        explosion = ""
        if self.explode:
            explosion = "!" if self.explodes_as_usual else "x"
            explosion *= 1 + self.compounds
            explosion += "" if self.explodes_as_usual else self.explode.short
        parts = [
            f"{self.count if self.count > 1 else ''}{self.die}",
            f"{'b' if self.bonus > 0 else 'p'}{abs(self.bonus)}" if self.bonus else "",
            f"{'ro' if self.rerolls_once else 'rr'}{self.reroll.short}" if self.reroll else "",
            explosion,
            "" if self.least is None else f"mi{self.least}",
            "" if self.most is None else f"ma{self.most}",
            str(self.keep or ""),
            f"{counting}{self.success}" if self.success else "",
            f"f{self.failure.short}" if self.failure else "",
            f"[{self.label}]" if self.label else "",
        ]
        return "".join(parts)

    def __str__(self) -> str:
        return self.spelled()


@dataclass(frozen=True)
class Sum:
    """Parts, each after its sign, and a number. With no parts, it is only that number."""

    parts: tuple[tuple[int, "Node"], ...] = ()
    modifier: int = 0

    def __str__(self) -> str:
        signed = (("-" if s < 0 else "+") + _within(part, Comparison) for s, part in self.parts)
        modifier = f"{self.modifier:+}" if self.modifier or not self.parts else ""
        return ("".join(signed) + modifier).removeprefix("+")


@dataclass(frozen=True)
class Product:
    """A multiplication, or a division that rounds down."""

    left: "Node"
    sign: str
    right: "Node"

    def of(self, left: int, right: int) -> int:
        return left * right if self.sign == "*" else left // right

    def __str__(self) -> str:
        left = _within(self.left, Sum, Comparison)
        return f"{left}{self.sign}{_within(self.right, Sum, Comparison, Product)}"


@dataclass(frozen=True)
class Comparison:
    """A test of a total, which is worth 1 if it is passed and 0 if not."""

    left: "Node"
    test: str
    right: "Node"

    def of(self, left: int, right: int) -> int:
        return int(left in Rule(self.test, right))

    def __str__(self) -> str:
        return f"({self.left}){self.test}{_within(self.right, Sum, Comparison)}"


@dataclass(frozen=True)
class Group:
    """Several rolls, of which some count."""

    rolls: tuple["Node", ...]
    keep: Keep

    def __str__(self) -> str:
        return f"{{{','.join(map(str, self.rolls))}}}{self.keep}"


@dataclass(frozen=True)
class Labelled:
    """A part with a name, other than dice of one kind."""

    part: "Node"
    label: str

    def __str__(self) -> str:
        inner = _within(self.part, Term, Sum, Product, Comparison, Labelled)
        return f"{inner}[{self.label}]"


Node = Term | Sum | Product | Comparison | Group | Labelled


def _within(node: Node, *bracketed: type) -> str:
    is_number = isinstance(node, Sum) and not node.parts and node.modifier >= 0
    return f"({node})" if isinstance(node, bracketed) and not is_number else str(node)


def children(node: Node) -> tuple[Node, ...]:
    match node:
        case Sum():
            return tuple(part for _, part in node.parts)
        case Product() | Comparison():
            return node.left, node.right
        case Group():
            return node.rolls
        case Labelled():
            return (node.part,)
    return ()


def terms_in(node: Node, colour: str = "") -> Iterator[tuple[Term, str]]:
    """From left to right, each with the colour that its nearest label names."""
    if isinstance(node, Term | Labelled):
        colour = colour_in(node.label) or colour
    if isinstance(node, Term):
        yield node, colour
    for child in children(node):
        yield from terms_in(child, colour)


@dataclass(frozen=True)
class Expression:
    """A whole roll."""

    root: Node
    comment: str = ""

    @cached_property
    def terms(self) -> tuple[Term, ...]:
        return tuple(term for term, _ in terms_in(self.root))

    @property
    def modifier(self) -> int:
        return self.root.modifier if isinstance(self.root, Sum) else 0

    @property
    def counts_successes(self) -> bool:
        return not self.is_a_test and all(term.success for term in self.terms)

    @property
    def is_a_test(self) -> bool:
        return isinstance(self.root, Comparison)

    @property
    def needs_no_cs(self) -> bool:
        """Whether a bare comparison after its dice can only mean a count of successes."""
        first = self.terms[0]
        if not (self.counts_successes and str(self.root).startswith(str(first))):
            return False
        if len(self.terms) == 1 and first.kept == 1 and self.root != first:
            return False
        return not any(term.explode or _is_foregone(term) for term in self.terms)

    def __str__(self) -> str:
        spelled = str(self.root)
        if self.terms and self.needs_no_cs:
            for term in self.terms:
                spelled = spelled.replace(str(term), term.spelled(counting=""), 1)
        return f"{spelled} # {self.comment}" if self.comment else spelled


def _is_foregone(term: Term) -> bool:
    """Whoever writes 2d6>=7 or 3d6<=12 means the total."""
    passed = {term.worth(value) > 0 for value in term.values}
    return passed == {False} or (passed == {True} and term.count > 1)
