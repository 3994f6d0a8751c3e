"""The grammar of a roll, and how each piece of it becomes a part of the tree."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, Any

from rules.notation.expression import (
    ALL_SIDES,
    FATE,
    PERCENTILE,
    Comparison,
    Group,
    Keep,
    Labelled,
    Node,
    Product,
    Rule,
    Sum,
    Term,
)
from rules.refusal import RuleError, require

if TYPE_CHECKING:
    from lark import Lark

Parsed = Any  # a tree of lark's, whose shape only the grammar knows

# A comparison that follows dice is theirs, since the parser shifts where it could reduce.
_GRAMMAR = r"""
    roll: test [ADVANTAGE]
    ?test: sum | sum TEST sum -> comparison
    ?sum: product | sum SIGN product -> added
    ?product: signed | product TIMES signed -> multiplied
    ?signed: dice | labelled | SIGN signed -> negated
    ?labelled: atom | atom LABEL -> label
    ?atom: NUMBER -> number
        | ("(" | "floor(") test ")"
        | "(" test ("," test)+ ")" [keep] -> group
        | "{" test ("," test)* "}" [keep] -> group

    dice: [NUMBER] "d" SIDES _option*
    _option: bonus | reroll | explode | least | most | keep | success | failure | name
    bonus: BONUS [NUMBER]
    reroll: REROLL rule
    explode: EXPLODE [rule]
    least: ("mi" | "min") NUMBER
    most: ("ma" | "max") NUMBER
    keep: KEEP [NUMBER]
    success: "cs" rule | TEST NUMBER -> bare
    failure: "f" rule
    name: LABEL
    rule: [TEST] NUMBER

    ADVANTAGE.2: /adv(antage)?|dis(advantage)?/
    BONUS: "b" | "p"
    EXPLODE: "!!" | "!" | "xx" | "x" | "e"
    KEEP: /[kdp][hl]|k|d/
    LABEL: /\[[^][]+\]/
    NUMBER: /[0-9]+/
    REROLL: "ro" | "rr" | "r"
    SIDES: /[0-9]+|%|f/
    SIGN: "+" | "-"
    TEST: /[<>]=?|=/
    TIMES: "*" | "/"
"""
_STEPS = ("bonus", "reroll", "explode", "least", "most", "keep", "success", "failure")
_KEEPS = {"k": "kh", "d": "dl", "pl": "dl", "ph": "dh"}


@cache
def parser() -> "Lark":
    from lark import Lark  # here, since the first screen does not need it

    return Lark(_GRAMMAR, start="roll", parser="lalr", propagate_positions=True)


def summed(parts: Iterable[tuple[int, Node]]) -> Node:
    """Numbers are gathered at the end, and plain dice of one kind become one term."""
    flat: list[tuple[int, Node]] = []
    modifier = 0
    for sign, part in parts:
        inner = part if isinstance(part, Sum) else Sum(((1, part),))
        modifier += sign * inner.modifier
        for inner_sign, new in inner.parts:
            flat = _with_part(flat, sign * inner_sign, new)
    if len(flat) == 1 and flat[0][0] > 0 and not modifier:
        return flat[0][1]
    return Sum(tuple(flat), modifier)


def _with_part(parts: list[tuple[int, Node]], sign: int, new: Node) -> list[tuple[int, Node]]:
    if isinstance(new, Term) and new == Term(new.count, new.sides):
        for at, (old_sign, old) in enumerate(parts):
            if old_sign == sign and isinstance(old, Term) and old == replace(new, count=old.count):
                both = replace(old, count=old.count + new.count)
                return [*parts[:at], (sign, both), *parts[at + 1 :]]
    return [*parts, (sign, new)]


def _rule(tree: Parsed) -> Rule:
    test, target = tree.children
    return Rule(str(test or "="), int(target))


def _keep(tree: Parsed) -> Keep:
    how, amount = tree.children
    return Keep(_KEEPS.get(how, str(how)), int(amount or 1))


def _label(token: str) -> str:
    require(label := token[1:-1].strip(), "A label cannot be blank.")
    return label


def _with_option(term: Term, option: Parsed) -> Term:
    first, *rest = option.children
    match option.data:
        case "bonus":
            return replace(term, bonus=int(rest[0] or 1) * (1 if first == "b" else -1))
        case "reroll":
            return replace(term, reroll=_rule(rest[0]), rerolls_once=first == "ro")
        case "explode":
            rule = _rule(rest[0]) if rest[0] else Rule("=", term.values[-1])
            return replace(term, explode=rule, compounds=len(first) == 2)
        case "least":
            return replace(term, least=int(first))
        case "most":
            return replace(term, most=int(first))
        case "keep":
            return replace(term, keep=_keep(option))
        case "success":
            return replace(term, success=_rule(first))
        case "bare":
            return replace(term, success=_rule(option))
        case "failure":
            return replace(term, failure=_rule(first))
    require(not term.label, "Dice have one label.")
    return replace(term, label=_label(first))


def _term(count: str | None, written: str, *options: Parsed) -> Term:
    sides = {"%": PERCENTILE, "f": FATE}.get(written) or int(written)
    require(
        sides in ALL_SIDES,
        f"There is no d{sides}: use d2, d3, d4, d6, d8, d10, d12, d20, d66, d100 or dF.",
    )
    steps = ["success" if each.data == "bare" else each.data for each in options]
    order = [_STEPS.index(step) for step in steps if step != "name"]
    require(
        order == sorted(set(order)),
        "Write each of these once, in this order: ro or rr, !, mi, ma, kh or dl, cs, f.",
    )
    term = Term(int(count or 1), sides)
    for option in options:
        term = _with_option(term, option)
    return term


def built(tree: Parsed) -> Node:
    """Raises RuleError for what the grammar admits, and no table could throw."""
    match tree.data, tree.children:
        case "number", [digits]:
            return Sum((), int(digits))
        case "dice", [count, sides, *options]:
            return _term(count, sides, *options)
        case "label", [part, label]:
            return Labelled(built(part), _label(label))
        case "negated", [sign, part]:
            return summed([(int(f"{sign}1"), built(part))])
        case "added", [left, sign, right]:
            return summed([(1, built(left)), (int(f"{sign}1"), built(right))])
        case "multiplied", [left, sign, right]:
            return Product(built(left), str(sign), built(right))
        case "comparison", [left, test, right]:
            return Comparison(built(left), str(test), built(right))
        case "group", [*rolls, keep] if keep and len(rolls) > 1:
            return Group(tuple(map(built, rolls)), _keep(keep))
    raise RuleError("A group has several rolls and says which to keep, as in {d4,d6}kh1.")
