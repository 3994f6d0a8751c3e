"""What a roll's dice come to, and the part that each plays in that."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from rules.dice import MOST_DICE
from rules.events import ShownDie
from rules.notation.expression import (
    PERCENTILE,
    Comparison,
    Expression,
    Group,
    Keep,
    Labelled,
    Node,
    Product,
    Sum,
    Term,
)
from rules.notation.real_dice import (
    FATE_DIE,
    TENS,
    Throw,
    ThrownDie,
    WantedDie,
    percentile,
    pieces_by_term,
    tens_of,
)
from rules.notation.throws import Filled, Landed, Pick, Place, Step, play, play_any, steps_of
from rules.refusal import require

_MOST_STEPS = 1000  # of one die, for numbering places
Parts = tuple[tuple[str, int], ...]  # each label, with what its part comes to


@dataclass(frozen=True)
class Tally:
    """How a roll stands. Its total is final once it wants no more dice."""

    dice: tuple[ShownDie, ...]
    total: int
    wanted: tuple[WantedDie, ...] = ()  # for the next throw
    lying: tuple[Landed, ...] = ()  # the real dice that may be thrown again
    parts: Parts = ()
    remark: str = ""


class _Result(NamedTuple):
    total: int
    dice: tuple[ShownDie, ...] = ()
    parts: Parts = ()

    def left_out(self) -> "_Result":
        return _Result(0, tuple(replace(die, counts=False) for die in self.dice))

    def subtracted(self) -> "_Result":
        dice = tuple(replace(die, subtracted=not die.subtracted) for die in self.dice)
        return _Result(-self.total, dice, tuple((label, -total) for label, total in self.parts))

    def labelled(self, label: str) -> "_Result":
        dice = tuple(replace(die, label=die.label or label) for die in self.dice)
        return _Result(self.total, dice, (*self.parts, (label, self.total))) if label else self


def _together(total: int, results: Sequence[_Result]) -> _Result:
    dice = tuple(die for each in results for die in each.dice)
    return _Result(total, dice, tuple(part for each in results for part in each.parts))


def _added(results: Sequence[_Result], modifier: int = 0) -> _Result:
    return _together(sum(each.total for each in results) + modifier, results)


def _ranked(results: Sequence[_Result], keep: Keep) -> list[_Result]:
    return sorted(results, key=lambda each: each.total, reverse=keep.highest)


def _shown(die: ThrownDie) -> ShownDie:
    sides = {TENS: 10, FATE_DIE: 6}.get(die.kind) or int(die.kind[1:])
    tens, fate = die.kind == TENS, die.kind == FATE_DIE
    return ShownDie(sides, die.value, tens=tens, fate=fate, colour=die.colour)


def _d100(dice: Sequence[ThrownDie], value: int) -> list[ShownDie]:
    """One die, and beside it any die of tens that lost."""
    *tens, units = dice
    tens.sort(key=lambda die: percentile([tens_of(die)], units.value) != value)
    whole = ShownDie(PERCENTILE, value, colour=units.colour, tens_colour=tens[0].colour)
    return [whole, *(replace(_shown(die), counts=False) for die in tens[1:])]


def _of_step(term: Term, step: Step, place: int) -> _Result:
    real = [each.die for each in step.dice]
    dice = list(map(_shown, real))
    if term.sides == PERCENTILE and step.value is not None:
        dice = _d100(real, step.value)
    return _Result(step.value or 0, tuple(replace(die, place=place) for die in dice))


def _at_its_worth(term: Term, die: _Result) -> _Result:
    worth = term.worth(die.total)
    if term.success and worth < 0:
        return _Result(1, die.dice).subtracted()
    return die.left_out() if term.success and not worth else _Result(worth, die.dice)


def _of_term(term: Term, index: int, pieces: int, filled: Filled) -> _Result:
    chains = [steps_of(term, Place(index, die), pieces, filled) for die in range(term.count)]
    thrown: list[_Result] = []
    others: list[_Result] = []
    for die, steps in enumerate(chains):
        counted = []
        for number, step in enumerate(steps):
            result = _of_step(term, step, (index * _MOST_STEPS + number) * MOST_DICE + die)
            if step.value is None or step.is_rerolled:
                others.append(result.left_out() if step.is_rerolled else result)
            else:
                counted.append(result)
        thrown += [_added(counted)] if term.compounds and counted else counted
    thrown.sort(key=lambda each: each.dice[0].place or 0)
    if term.keep:
        thrown = _ranked(thrown, term.keep)
        thrown, others = (
            thrown[: term.kept],
            [*(d.left_out() for d in thrown[term.kept :]), *others],
        )
    return _added([*(_at_its_worth(term, die) for die in thrown), *others]).labelled(term.label)


def _of_node(node: Node, terms: Iterator[_Result]) -> _Result:
    match node:
        case Term():
            return next(terms)
        case Sum(parts, modifier):
            signed = [(sign, _of_node(part, terms)) for sign, part in parts]
            return _added([r if sign > 0 else r.subtracted() for sign, r in signed], modifier)
        case Product() | Comparison():
            left, right = _of_node(node.left, terms), _of_node(node.right, terms)
            if isinstance(node, Comparison):
                left = left._replace(parts=(*left.parts, ("total", left.total)))
            return _together(node.of(left.total, right.total), [left, right])
        case Group(rolls, keep):
            ranked, kept = _ranked([_of_node(r, terms) for r in rolls], keep), keep.of(len(rolls))
            return _added([*ranked[:kept], *(each.left_out() for each in ranked[kept:])])
        case Labelled(part, label):
            return _of_node(part, terms).labelled(label)


def _natural(dice: Sequence[ShownDie]) -> str:
    """Only a d20 that decides alone has one."""
    values = [die.value for die in dice if die.sides == 20 and die.counts and not die.subtracted]
    return f"natural {values[0]}" if values in ([1], [20]) else ""


@lru_cache(maxsize=128)
def tally(expression: Expression, throws: tuple[Throw, ...], picks: tuple[Pick, ...] = ()) -> Tally:
    """Raises RuleError if a throw has a die that was not wanted at that point."""
    filled, wanted = play(expression, throws, picks)
    terms = list(
        enumerate(zip(expression.terms, map(len, pieces_by_term(expression)), strict=True))
    )
    results = (_of_term(term, index, pieces, filled) for index, (term, pieces) in terms)
    total, dice, parts = _of_node(expression.root, results)
    lying = (
        landed
        for index, (term, pieces) in terms
        for die in range(term.count)
        for step in steps_of(term, Place(index, die), pieces, filled)
        for landed in step.dice
        if not step.is_rerolled
    )
    remark = "" if wanted or expression.counts_successes else _natural(dice)
    return Tally(dice, total, wanted, tuple(lying), parts, remark)


def _with_d100s(dice: Sequence[ThrownDie]) -> tuple[list[ShownDie], str]:
    """Each die of tens pairs with a d10, of its own colour if there is one."""
    tens, units = ([die for die in dice if die.kind == kind] for kind in (TENS, "d10"))
    if len(units) == 1 < len(tens):
        better, worse = (percentile(map(tens_of, tens), units[0].value, by) for by in (1, -1))
        shown, remark = _d100([*tens, *units], better), f"{worse} with a penalty die"
        remark = f"{better} with a bonus die, {remark}"
    elif len(units) == len(tens):
        pairs = zip(
            *(sorted(each, key=lambda die: die.colour) for each in (tens, units)), strict=True
        )
        shown = [_d100([t, u], percentile([t.value], u.value))[0] for t, u in pairs]
        remark = ""
    else:
        return list(map(_shown, dice)), ""
    return [*shown, *(_shown(die) for die in dice if die.kind not in (TENS, "d10"))], remark


@lru_cache(maxsize=128)
def tally_of_any(throws: tuple[Throw, ...], picks: tuple[Pick, ...] = ()) -> Tally:
    """The sum of whatever was thrown."""
    require(0 < len(throws[0]) <= MOST_DICE, f"A throw has from 1 to {MOST_DICE} dice.")
    filled, wanted = play_any(throws, picks)
    lying = tuple(filled[place] for place in sorted(filled))
    shown, remark = _with_d100s([each.die for each in lying])
    dice = [replace(die, place=place) for place, die in enumerate(shown)]
    dice.sort(key=lambda die: (-die.sides, -die.value))
    total = sum(die.value for die in dice if die.counts)
    return Tally(tuple(dice), total, wanted, lying, (), "" if wanted else remark or _natural(dice))
