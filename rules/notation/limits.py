"""Refuses a roll that cannot be thrown, or whose exact odds would keep the table waiting."""

from typing import NamedTuple

from rules.dice import MOST_DICE
from rules.notation.expression import (
    D66,
    MOST_EXPLOSIONS,
    PERCENTILE,
    Comparison,
    Expression,
    Group,
    Labelled,
    Node,
    Product,
    Sum,
    Term,
    children,
)
from rules.refusal import require

_MOST_NUMBER, _MOST_TOTAL, _MOST_BONUS = 9999, 10_000_000, 2
_MOST_PERCENTILES, _MOST_TO_KEEP_FROM, _MOST_EXPLODING_SIDES = 5, 20, 120
_MOST_TOTALS, _MOST_STEPS = 2500, 2_500_000
_MOST_IN_A_POOL = 200  # different values, of which icepool takes each one call deeper
_TOO_SLOW = "That roll has too many possible results for exact odds: use fewer or smaller dice."


def require_dice(expression: Expression) -> None:
    terms = expression.terms
    require(terms, "A roll needs dice, as in d20+5.")
    pairs = sum(term.count for term in terms if term.sides in (PERCENTILE, D66))
    require(
        sum(term.count * (1 + abs(term.bonus)) for term in terms) + pairs <= MOST_DICE,
        f"That is too many dice: the most in one roll is {MOST_DICE}.",
    )
    require(pairs <= _MOST_PERCENTILES, f"A roll has at most {_MOST_PERCENTILES} d100s and d66s.")
    require(
        sum(term.count for term in terms if term.keep) <= _MOST_TO_KEEP_FROM,
        f"Dice can be kept or dropped from among {_MOST_TO_KEEP_FROM} at most.",
    )
    summed = [term for term in terms if term.explode and not term.success]
    require(
        sum(term.count * len(term.values) for term in summed) <= _MOST_EXPLODING_SIDES,
        f"Exploding dice may have {_MOST_EXPLODING_SIDES} sides in all, as 20d6! has.",
    )


def _require_sound_term(term: Term) -> None:
    require(term.count, f"0{term.die} has no dice in it.")
    require(term.kept <= term.count, f"{term} keeps more dice than it throws.")
    require(term.kept > 0, f"{term} keeps no dice.")
    require(
        not (term.explode and term.keep) or term.compounds,
        "Dice that explode cannot also be kept or dropped, unless !! adds each to its own die.",
    )
    require(not term.bonus or term.sides == PERCENTILE, "Only a d100 has bonus or penalty dice.")
    require(abs(term.bonus) <= _MOST_BONUS, f"A d100 has at most {_MOST_BONUS} such dice.")
    require(term.success or not term.failure, "Failures need successes, as in 5d10>=6f1.")
    if term.least is not None and term.most is not None:
        require(term.least <= term.most, f"{term} has its least above its most.")
    require(max(term.least or 0, term.most or 0) <= _MOST_NUMBER, "That number is too large.")
    for rule, verb in ((term.reroll, "be thrown again"), (term.explode, "explode")):
        if rule:
            met = {value in rule for value in term.values}
            require(True in met, f"{term} would never {verb}.")
            require(False in met, f"{term} would always {verb}.")


def _require_sound(node: Node) -> None:
    match node:
        case Term():
            _require_sound_term(node)
        case Sum():
            require(abs(node.modifier) <= _MOST_NUMBER, f"A modifier is at most {_MOST_NUMBER}.")
        case Product(_, "/", by):
            is_number = isinstance(by, Sum) and not by.parts and by.modifier > 0
            require(is_number, "Divide by a number above 0.")
        case Group(rolls, keep):
            require(0 < keep.of(len(rolls)) <= len(rolls), f"{keep} does not fit its group.")
    for child in children(node):
        _require_sound(child)


def _largest(node: Node) -> int:
    """No total is further from zero."""
    parts = list(map(_largest, children(node)))
    match node:
        case Term():
            most_dice = node.count * (1 + MOST_EXPLOSIONS * bool(node.explode))
            return most_dice * max(node.values[-1], node.least or 0)
        case Sum():
            return sum(parts) + abs(node.modifier)
        case Product(_, "*", _):
            return parts[0] * parts[1]
    return sum(parts)


def require_sound(expression: Expression) -> None:
    _require_sound(expression.root)
    require(_largest(expression.root) <= _MOST_TOTAL, f"A total is at most {_MOST_TOTAL:,}.")


class _Cost(NamedTuple):
    """About how many totals a part has, and how many steps it takes to count their ways."""

    totals: int
    steps: int
    spread: int  # from its lowest total to its highest, at most


def _of_keeping(values: int, spread: int, count: int, kept: int) -> int:
    if kept == 1:
        return 20 * values * count
    require(values <= _MOST_IN_A_POOL, _TOO_SLOW)
    return values * count * (count + kept * kept * spread // 3)


def _cost_of_term(term: Term) -> _Cost:
    chain = 1 + MOST_EXPLOSIONS * bool(term.explode)
    reach = chain * max(term.values[-1] - term.values[0] + 1, term.least or 0)
    spread = reach
    if term.success:
        spread = (1 + bool(term.failure)) * (1 if term.compounds else chain)
    totals = term.kept * spread + 1
    steps = _of_keeping(reach, spread, term.count, term.kept) if term.keep else 0
    steps += totals * totals // 2 * (term.count > 1 and not term.keep)
    exploding = sum(value in term.explode for value in term.values) if term.explode else 0
    return _Cost(totals, steps + 80 * exploding * reach, totals)


def _cost(node: Node) -> _Cost:
    if isinstance(node, Term):
        return _cost_of_term(node)
    costs = list(map(_cost, children(node)))
    totals, steps, spread = 1, sum(cost.steps for cost in costs), 0
    match node:
        case Labelled():
            return costs[0]
        case Sum():
            for cost in costs:
                steps, spread = steps + totals * cost.totals, spread + cost.spread
                totals = min(totals * cost.totals, spread + 1)
        case Comparison():
            totals, steps, spread = 2, steps + costs[0].totals * costs[1].totals, 1
        case Product(_, "/", _):
            totals, _, spread = costs[0]
        case Product():
            totals = costs[0].totals * costs[1].totals
            steps, spread = steps + totals, 2 * _largest(node)
        case Group(rolls, keep):
            kept, values = keep.of(len(rolls)), sum(cost.totals for cost in costs)
            spread = sum(cost.spread for cost in costs)
            totals = values if kept == 1 else spread
            steps += _of_keeping(values, spread * 2 ** len(rolls), len(rolls), kept)
    require(totals <= _MOST_TOTALS, _TOO_SLOW)
    return _Cost(totals, steps, spread)


def require_quick_odds(expression: Expression) -> None:
    require(_cost(expression.root).steps <= _MOST_STEPS, _TOO_SLOW)
