"""Reads dice notation, in any letter case and spacing."""

import operator
import re
import unicodedata
from dataclasses import dataclass, replace

from rules.dice import MOST_DICE
from rules.polyhedra import SIDES
from rules.refusal import RuleError, as_seen, require

PERCENTILE = 100  # the sides of a d100, which is thrown as a die of tens and a d10
MOST_EXPLOSIONS = 9  # of one die, one after another
MOST_LENGTH = 60
_MOST_MODIFIER = 9999
# Past these, exact odds would keep the table waiting.
_MOST_PERCENTILES, _MOST_TO_KEEP_FROM, _MOST_EXPLODING_SIDES = 5, 20, 120
_TESTS = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}
# What phones and word processors type in place of the plain signs.
_DASHES = "\u2010\u2012\u2013\u2014\u2212"
_PLAIN = str.maketrans(dict.fromkeys(_DASHES, "-") | {"≥": ">=", "≤": "<="})
_OTHER_SPELLINGS = {"+-": "-", "=>": ">=", "=<": "<=", "==": "="}
# What other dice rollers take, and what to do here instead.
_HINTS = {
    r"^[0-9]+[<>=]": "A comparison counts successes, so it follows dice, as in 8d6>=5.",
    r"d[0-9]+d[0-9]": "Write dl to drop dice, as in 4d6dl1, or put + between two kinds of dice.",
    r"adv|dis": "Write 2d20kh1 for advantage, and 2d20kl1 for disadvantage.",
    r"[0-9][*/x\u00d7][0-9]": "A roll can add and subtract, but not multiply or divide.",
}
_DICE = re.compile(
    r"(?P<count>[0-9]*)d(?P<sides>[0-9]+|%)(?P<explodes>!?)"
    r"(?:(?P<keeping>k[hl]?|d[hl])(?P<amount>[0-9]*))?"
    r"(?:(?P<test>[<>]=?|=)(?P<target>[0-9]+))?"
)


@dataclass(frozen=True)
class Term:
    """Dice of one kind, and what is done with them."""

    count: int
    sides: int
    sign: int = 1
    explodes: bool = False
    keeping: str = ""  # kh, kl, dh or dl
    amount: int = 0  # how many are kept or dropped
    test: str = ""  # with one, the term counts its successes
    target: int = 0

    @property
    def kept(self) -> int:
        return self.amount if self.keeping.startswith("k") else self.count - self.amount

    @property
    def keeps_highest(self) -> bool:
        return self.keeping in ("kh", "dl")

    @property
    def is_plain(self) -> bool:
        return not (self.explodes or self.keeping or self.test)

    def worth(self, value: int) -> int:
        """What a kept die adds, before the term's sign."""
        return int(_TESTS[self.test](value, self.target)) if self.test else value

    def __str__(self) -> str:
        parts = [
            f"{self.count if self.count > 1 else ''}d{self.sides}",
            "!" if self.explodes else "",
            f"{self.keeping}{self.amount}" if self.keeping else "",
            f"{self.test}{self.target}" if self.test else "",
        ]
        return "".join(parts)


@dataclass(frozen=True)
class Expression:
    """A whole roll. As text it is in its standard spelling, which reads back the same."""

    terms: tuple[Term, ...]
    modifier: int = 0

    @property
    def counts_successes(self) -> bool:
        return all(term.test for term in self.terms)

    def __str__(self) -> str:
        dice = "".join(f"{'-' if term.sign < 0 else '+'}{term}" for term in self.terms)
        return dice.removeprefix("+") + (f"{self.modifier:+}" if self.modifier else "")


def _term(text: str, sign: int) -> Term:
    found = _DICE.fullmatch(text)
    if not found:
        for mistake, hint in _HINTS.items():
            require(not re.search(mistake, text), hint)
        raise RuleError(f"'{text[:20]}' is not dice notation: write it as in 2d20kh1+5.")
    keeping = "kh" if found["keeping"] == "k" else found["keeping"] or ""
    term = Term(
        int(found["count"] or 1),
        PERCENTILE if found["sides"] == "%" else int(found["sides"]),
        sign,
        bool(found["explodes"]),
        keeping,
        int(found["amount"] or 1) if keeping else 0,
        found["test"] or "",
        int(found["target"] or 0),
    )
    require(
        term.sides in (*SIDES, PERCENTILE),
        f"There is no d{term.sides}: dice have 4, 6, 8, 10, 12, 20 or 100 sides.",
    )
    require(term.count, f"{text} has no dice in it.")
    require(not (term.explodes and keeping), "Dice that explode cannot also be kept or dropped.")
    require(term.kept <= term.count, f"{text} keeps more dice than it throws.")
    require(term.kept > 0, f"{text} keeps no dice.")
    return term


def _with_term(terms: list[Term], new: Term) -> list[Term]:
    """Plain dice of one kind become one term, so that they can be thrown together."""
    for index, old in enumerate(terms):
        if old.is_plain and replace(old, count=new.count) == new:
            return [*terms[:index], replace(old, count=old.count + new.count), *terms[index + 1 :]]
    return [*terms, new]


def _require_within_limits(terms: list[Term]) -> None:
    percentiles = sum(term.count for term in terms if term.sides == PERCENTILE)
    require(
        sum(term.count for term in terms) + percentiles <= MOST_DICE,
        f"That is too many dice: the most in one roll is {MOST_DICE}.",
    )
    require(percentiles <= _MOST_PERCENTILES, f"A roll has at most {_MOST_PERCENTILES} d100s.")
    require(
        sum(term.count for term in terms if term.keeping) <= _MOST_TO_KEEP_FROM,
        f"Dice can be kept or dropped from among {_MOST_TO_KEEP_FROM} at most.",
    )
    summed = [term for term in terms if term.explodes and not term.test]
    require(
        sum(term.count * term.sides for term in summed) <= _MOST_EXPLODING_SIDES,
        f"Exploding dice may have {_MOST_EXPLODING_SIDES} sides in all, as 20d6! has.",
    )


def _require_plain_comparisons(terms: list[Term], modifier: int) -> None:
    """Whoever writes 2d6>=7 or d100<=45+10 means something other than a count of successes."""
    for term in (each for each in terms if each.test):
        successes = sum(map(term.worth, range(1, term.sides + 1)))
        each_die = "A comparison tests each die, not the total"
        require(successes, f"{each_die}, so {term} can never succeed.")
        require(successes < term.sides or term.count == 1, f"{each_die}, so {term} cannot fail.")
        require(
            not (modifier and term.count == len(terms) == 1),
            f"{modifier:+} would change the count of successes: work it into the target instead.",
        )


def parse(text: str) -> Expression:
    """Raises RuleError, with the cause, for anything that cannot be thrown."""
    spaced = as_seen(unicodedata.normalize("NFKC", text)).translate(_PLAIN).lower()
    plain = spaced.replace(" ", "")
    require(plain, "Write a roll, such as 2d20kh1+5.")
    require(len(plain) <= MOST_LENGTH, f"A roll has at most {MOST_LENGTH} characters.")
    # Without its space, "d6 2d8" would read as a d62.
    require(not re.search(r"[0-9] [0-9]", spaced), "Put + or - between the parts of a roll.")
    for other, usual in _OTHER_SPELLINGS.items():
        plain = plain.replace(other, usual)
    terms: list[Term] = []
    modifier = 0
    for part in filter(None, re.split(r"(?=[+-])", plain)):
        sign, body = -1 if part[0] == "-" else 1, part.lstrip("+-")
        require(body, "Something is missing after a + or a -.")
        if re.fullmatch(r"[0-9]+", body):
            modifier += sign * int(body)
        else:
            terms = _with_term(terms, _term(body, sign))
    require(terms, "A roll needs dice, as in d20+5.")
    require(abs(modifier) <= _MOST_MODIFIER, f"A modifier is at most {_MOST_MODIFIER}.")
    _require_within_limits(terms)
    _require_plain_comparisons(terms, modifier)
    return Expression(tuple(terms), modifier)
