"""Totals and odds against brute force, and the real dice that a roll asks for."""

from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from rules.notation.expression import MOST_EXPLOSIONS
from rules.notation.odds import average, chances, chances_of_at_least
from rules.notation.one_picture import total_lying_together
from rules.notation.outcomes import chances_of, named_outcome, outcome_of
from rules.notation.parsing import parse
from rules.notation.real_dice import VALUES_OF_KIND, ThrownDie, spell_wanted
from rules.notation.tally import tally, tally_of_any
from rules.notation.throws import Pick
from rules.notation.words import meaning
from rules.refusal import RuleError
from tests.random_rolls import random_roll


def thrown(text):
    """As in d6:4 or red:d6:4."""
    words = (word.split(":") for word in text.split())
    return tuple(ThrownDie(kind, int(value), *colour) for *colour, kind, value in words)


def after(notation, throws, *picks):
    return tally(parse(notation), tuple(map(thrown, throws.split(";"))), picks)


def every_way(expression, throws=(), chance=Fraction(1)):
    """Throws the dice that the roll asks for, in every way that they can land."""
    standing = tally(expression, throws)
    if not standing.wanted:
        yield [die.value for throw in throws for die in throw], standing, chance
        return
    landings = list(product(*(VALUES_OF_KIND[die.kinds[0]] for die in standing.wanted)))
    for values in landings:
        dice = zip(standing.wanted, values, strict=True)
        throw = tuple(ThrownDie(die.kinds[0], value, die.colour) for die, value in dice)
        yield from every_way(expression, (*throws, throw), chance / len(landings))


def percentile(tens, units):
    return int(f"{tens // 10}{str(units)[-1]}") or 100


BY_HAND = {
    "2d20kh1+5": lambda v: max(v) + 5,
    "2d20kl1-1": lambda v: min(v) - 1,
    "4d6dl1": lambda v: sum(v) - min(v),
    "3d8dh1": lambda v: sum(v) - max(v),
    "d100": lambda v: percentile(*v),
    "d100-d10": lambda v: percentile(*v[:2]) - v[2],
    "d100<=45": lambda v: percentile(*v) <= 45,
    "4d6>=5": lambda v: v.count(5) + v.count(6),
    "3d4kh2>2+1": lambda v: sum(each > 2 for each in sorted(v)[1:]) + 1,
    "2d4=1-d12<3": lambda v: v[:2].count(1) - (v[2] < 3),
    "2d6kh1-d6+d4": lambda v: max(v[:2]) + v[2] - v[3],
    "2d4!": sum,
    "d6ro<3": lambda v: v[-1],
    "2d6mi2ma5": lambda v: sum(min(max(each, 2), 5) for each in v),
    "(2d6+3)*2": lambda v: 2 * sum(v) + 6,
    "(d6-4)/2": lambda v: (v[0] - 4) // 2,
    "{d4,d6}kh1": max,
    "{d4,d6,d8}dl1": lambda v: sum(v) - min(v),
    "d4x1": sum,
    "d6!!cs>=8": lambda v: sum(v) >= 8,
    "3d10>=6f1": lambda v: sum((each >= 6) - (each == 1) for each in v),
    "d20+5>=15": lambda v: v[0] >= 10,
    "d20+5 dis": lambda v: min(v) + 5,
    "4dF": sum,
    "d3": lambda v: (v[0] + 1) // 2,
    "d66": lambda v: 10 * v[0] + v[1],
    "d66[red]": lambda v: 10 * v[0] + v[1],
    "d100[red]": lambda v: percentile(v[0] % 10 * 10, v[1]),
    "d100b1": lambda v: min(percentile(tens, v[2]) for tens in v[:2]),
    "d100p1": lambda v: max(percentile(tens, v[2]) for tens in v[:2]),
    "d6[red]-d6": lambda v: v[0] - v[1],
    "d6!cs>=5": lambda v: v.count(5) + v.count(6),
    "d8-d4!": lambda v: v[0] - sum(v[1:]),
}


@pytest.mark.parametrize("notation", BY_HAND)
def test_totals_and_odds_equal_brute_force(notation):
    expression, counted = parse(notation), Counter()
    for values, standing, chance in every_way(expression):
        assert standing.total == BY_HAND[notation](values)
        counted[standing.total] += chance
    assert chances(expression) == counted
    assert average(expression) == pytest.approx(sum(t * c for t, c in counted.items()))
    for least, chance in chances_of_at_least(expression).items():
        assert chance == sum(counted[total] for total in counted if total >= least)


def thrown_piecemeal(expression, chance):
    throws = ()
    while wanted := tally(expression, throws).wanted:
        some = chance.sample(wanted, chance.randint(1, len(wanted)))
        kinds = [(chance.choice(die.kinds), die.colour) for die in some]
        throws += (tuple(ThrownDie(k, chance.choice(VALUES_OF_KIND[k]), c) for k, c in kinds),)
    return tally(expression, throws).total


@pytest.mark.parametrize("seed", range(80))
def test_any_roll_of_the_grammar_has_the_odds_of_plain_enumeration(seed):
    chance = Random(seed)
    while True:
        text, enumerated = random_roll(chance)
        try:
            expression = parse(text)
            break
        except RuleError as refusal:
            assert "too many possible" in str(refusal)
    assert chances(expression) == enumerated
    assert parse(str(expression)) == expression and meaning(expression)
    assert {thrown_piecemeal(expression, chance) for _ in range(5)} <= set(enumerated)


@pytest.mark.parametrize("notation", ["3d6kh1", "2d6kl1+1", "3d6>=5"])
def test_the_odds_of_outcomes_equal_brute_force(notation):
    named = ("critical", "2 dice show 6"), ("good", ">= 9/2"), ("bad", "otherwise")
    outcomes, counted = tuple(named_outcome(*each) for each in named), Counter()
    for _, standing, chance in every_way(parse(notation)):
        counted[outcome_of(outcomes, standing)] += chance
    assert Counter(chances_of(outcomes, parse(notation))) == counted


@pytest.mark.parametrize(
    ("notation", "throws", "total", "wanted"),
    [
        ("4d6+1", "d6:1 d6:2", 4, "2d6"),
        ("2d20kh1", "d20:3; d20:17", 17, "no dice"),
        ("3d6!", "d6:6 d6:2 d6:6", 14, "2d6"),
        ("3d6!", "d6:6 d6:2 d6:6; d6:6 d6:1; d6:3", 24, "no dice"),
        ("d6!-d6", "d6:6; d6:2; d6:3", 7, "no dice"),
        ("2d6ro<3", "d6:1 d6:5", 5, "d6"),
        ("2d6ro<3", "d6:1 d6:5; d6:2", 7, "no dice"),
        ("d8rr1", "d8:1; d8:1; d8:1", 0, "d8"),
        ("2d6!!kh1", "d6:5 d6:6; d6:1", 7, "no dice"),
        ("4dF", "d6:2 d6:3 d6:6 fate:1", 1, "no dice"),
        ("d12[yellow]-d12[purple]", "purple:d12:9 yellow:d12:2", -7, "no dice"),
        ("2d10-d10[red]", "red:d10:9 blue:d10:2", -7, "another d10"),
        ("d8[red]", "blue:d8:3", 3, "no dice"),
        ("d100[red]", "blue:d10:3 red:d10:10", 3, "no dice"),
        ("d100b1", "tens:70 tens:30 d10:4", 34, "no dice"),
        ("d100p1", "tens:70 tens:30 d10:4", 74, "no dice"),
        ("d100b1", "tens:0 tens:30 d10:10", 30, "no dice"),
    ],
)
def test_a_roll_takes_throws_until_it_has_its_dice(notation, throws, total, wanted):
    standing = after(notation, throws)
    assert (standing.total, spell_wanted(standing.wanted)) == (total, wanted)


def test_a_die_explodes_only_so_often_and_no_other_dice_are_taken():
    assert not after("d4!", ";".join(["d4:4"] * (MOST_EXPLOSIONS + 1))).wanted
    with pytest.raises(RuleError, match="Expected 2d6; saw d8"):
        after("3d6!", "d6:6 d6:2 d6:6; d8:1")
    with pytest.raises(RuleError, match="saw 2 red d6"):
        after("d6[red]-d6", "red:d6:6 red:d6:2")


def test_a_die_that_is_thrown_again_takes_its_extra_dice_with_it():
    assert after("2d6!+3", "d6:6 d6:2; d6:4; d6:1", Pick(2, (0,))).total == 6


@pytest.mark.parametrize(
    ("dice", "total"),
    [
        ("tens:0 d10:10", 100),
        ("tens:40 d10:10 d4:1", 41),
        ("tens:70", 70),
        ("d10:10 d20:3", 13),
        ("tens:70 tens:30 d10:4", 34),
        ("fate:-1 fate:0 fate:-1", -2),
    ],
)
def test_any_throw_is_summed_with_its_dice_of_tens_in_d100s(dice, total):
    assert tally_of_any((thrown(dice),)).total == total


@pytest.mark.parametrize(
    ("notation", "dice", "total"),
    [
        ("2d20kh1+5", "d20:3 d20:17", 22),
        ("2d20kh1+5", "d20:3", None),
        ("2d20kh1+5", "d20:3 d20:17 d4:1", None),
        ("d100", "d10:7 tens:0", 7),
        ("d100", "d10:7 d10:3", None),
        ("2d6!", "d6:6 d6:2", None),
        ("2d6!", "d6:6 d6:2 d6:5", 13),
        ("2d6!", "d6:1 d6:2 d6:5", None),
        ("2d6ro<3", "d6:1 d6:2 d6:5", None),
        ("d6[red]-d6", "blue:d6:5 red:d6:2", -3),
    ],
)
def test_one_picture_has_a_total_only_for_the_rolls_own_dice(notation, dice, total):
    assert total_lying_together(parse(notation), thrown(dice)) == total
