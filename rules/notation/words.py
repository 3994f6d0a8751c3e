"""Says what a roll means, so that its roller can check it before the throw."""

from collections.abc import Iterator
from dataclasses import replace

from rules.notation.expression import (
    D66,
    FATE,
    PERCENTILE,
    Comparison,
    Expression,
    Group,
    Keep,
    Labelled,
    Node,
    Product,
    Rule,
    Sum,
    Term,
)
from rules.notation.real_dice import WantedDie, pieces_by_term

_TESTS = {">=": "{} or more", "<=": "{} or less", ">": "over {}", "<": "under {}", "=": "{}"}
_FROM_D6S = {
    2: " (a d6 shows 1 on 1-3, and 2 on 4-6)",
    3: " (half a d6, rounded up)",
    FATE: " (Fate dice, or d6s read as 1-2, 3-4 and 5-6)",
}


def _values(rule: Rule, term: Term) -> str:
    """A few values are named, since rollers disagree about whether > includes its number."""
    met = [str(value) for value in term.values if value in rule]
    if 0 < len(met) <= 2 and not term.compounds:
        return " or ".join(met)
    return _TESTS[rule.test].format(rule.target)


def _kept(keep: Keep) -> str:
    end = "highest" if keep.how.endswith("h") else "lowest"
    amount = f" {keep.amount}" if keep.amount > 1 else ""
    return f"{'keeping' if keep.how.startswith('k') else 'dropping'} the {end}{amount}"


def _dice(term: Term, first: WantedDie) -> str:
    dice = f"{term.count if term.count > 1 else ''}{term.die}{_FROM_D6S.get(term.sides, '')}"
    if term.sides in (PERCENTILE, D66) and first.colour:
        return f"{dice} ({first.colour} is the tens)"
    dice += " (the tens first, then the units)" if term.sides == D66 else ""
    return f"{dice} ({term.label})" if term.label else dice


def _steps(term: Term) -> Iterator[str]:
    if term.bonus:
        kind, taken = ("bonus", "lowest") if term.bonus > 0 else ("penalty", "highest")
        dice = f"a {kind} die" if abs(term.bonus) == 1 else f"{abs(term.bonus)} {kind} dice"
        yield f"with {dice} of tens, taking the {taken} result"
    if term.reroll:
        how_often = "once" if term.rerolls_once else "until it is not"
        yield f"throwing each {_values(term.reroll, term)} again {how_often}"
    if term.explode:
        extra = "adding another die to" if term.compounds else "with another die for"
        yield f"{extra} each {_values(term.explode, replace(term, compounds=False))}"
    if term.least is not None:
        yield f"counting a lower die as {term.least}"
    if term.most is not None:
        yield f"counting a higher die as {term.most}"
    if term.keep:
        yield _kept(term.keep)
    if term.success:
        yield f"counting each {_values(term.success, term)} as a success"
    if term.failure:
        yield f"less one for each {_values(term.failure, term)}"


def _in_words(node: Node, pieces: Iterator[list[WantedDie]]) -> str:
    def within(part: Node) -> str:
        words = _in_words(part, pieces)
        return f"({words})" if "," in words or " plus " in words or " minus " in words else words

    match node:
        case Term():
            return ", ".join([_dice(node, next(pieces)[0]), *_steps(node)])
        case Sum((), modifier):
            return str(modifier)
        case Sum(parts, modifier):
            said = [(sign, _in_words(part, pieces)) for sign, part in parts]
            said += [(modifier, str(abs(modifier)))] if modifier else []
            gap = ", " if any("," in words for _, words in said) else " "
            signed = (f"{'plus' if sign > 0 else 'minus'} {words}" for sign, words in said)
            return gap.join(signed).removeprefix("plus ")
        case Product(left, "*", right):
            return f"{within(left)} times {within(right)}"
        case Product(left, _, right):
            return f"{within(left)} divided by {within(right)}, rounded down"
        case Comparison(left, test, right):
            total = _in_words(left, pieces)
            return f"{total}, which succeeds on a total of {_TESTS[test].format(within(right))}"
        case Group(rolls, keep):
            return f"{' and '.join(map(within, rolls))}, {_kept(keep)}"
        case Labelled(part, label):
            return f"{within(part)} ({label})"


def meaning(expression: Expression) -> str:
    return f"Roll {_in_words(expression.root, iter(pieces_by_term(expression)))}."
