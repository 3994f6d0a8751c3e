"""Dice notation: what it reads, and its totals and odds against brute force."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.notation.expression import MOST_EXPLOSIONS, parse
from rules.notation.odds import average, chances, chances_of_at_least
from rules.notation.throws import (
    VALUES_OF_KIND,
    ThrownDie,
    tally,
    tally_of_any,
    total_lying_together,
)
from rules.refusal import RuleError


def thrown(text):
    return tuple(
        ThrownDie(kind, int(value)) for kind, value in (w.split(":") for w in text.split())
    )


@pytest.mark.parametrize(
    ("typed", "standard"),
    [
        (" 2 D20 KH 1 + 5\r\n", "2d20kh1+5"),
        ("2d20k", "2d20kh1"),
        ("4D6DL", "4d6dl1"),
        ("1d%", "d100"),
        ("8d6 ≥ 5", "8d6>=5"),
        ("3 d 6 !", "3d6!"),
        ("d20\u00a0\u2212 1", "d20-1"),
        ("\uff12\uff44\uff16", "2d6"),
        ("5+d6+2+2d6+-1", "3d6+6"),
        ("+d8-d4", "d8-d4"),
        ("2d6\u20111", "2d6-1"),
        ("8d6 => 5", "8d6>=5"),
        ("1d100 =< 110", "d100<=110"),
    ],
)
def test_any_case_and_spacing_is_the_same_roll(typed, standard):
    assert str(parse(typed)) == standard and parse(typed) == parse(standard)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "Write a roll"),
        ("5", "needs dice"),
        ("d7", "no d7"),
        ("0d6", "no dice"),
        ("d20+", "missing"),
        ("d6 2d8", "Put . or -"),
        ("d20+1 2", "Put . or -"),
        ("2d6+STR", "not dice notation"),
        ("2d6*2", "not multiply"),
        ("4d6d1", "Write dl"),
        ("2d6 d8", "put . between"),
        ("d20+5 adv", "2d20kh1 for advantage"),
        ("2d6>=7", "can never succeed"),
        ("3d6<=12", "cannot fail"),
        ("d100<=45+10", "into the target"),
        ("5+d20>=15", "into the target"),
        ("2d20kh3", "more dice than"),
        ("2d20dl2", "keeps no dice"),
        ("4d6!kh3", "cannot also"),
        ("d20+5>=15", "follows dice"),
        ("999999999d999999999", "no d999"),
        ("999999999d20", "too many dice"),
        ("20d6+20d8", "too many dice"),
        ("6d100", "at most 5"),
        ("30d20kh29", "among 20"),
        ("30d20!", "120 sides"),
        ("d6+99999999", "modifier"),
        ("d6+" * 400 + "1", "60 characters"),
        ("9" * 100_000, "2,000 characters"),
    ],
    ids=lambda text: text[:20],
)
def test_what_cannot_be_thrown_is_refused_with_its_cause(typed, cause):
    with pytest.raises(RuleError, match=cause):
        parse(typed)


@given(st.lists(st.sampled_from([*"0123456+-!<>= %dk", "d6", "d20", "kh", "dl", "d100"])))
def test_any_text_is_refused_or_reads_back_the_same(parts):
    try:
        expression = parse("".join(parts))
    except RuleError:
        return
    assert parse(str(expression)) == expression


def every_way(expression, throws=(), chance=Fraction(1)):
    """Throws the dice that the roll asks for, in every way that they can land."""
    standing = tally(expression, throws)
    if not standing.wanted:
        yield [die.value for throw in throws for die in throw], standing.total, chance
        return
    landings = list(product(*(VALUES_OF_KIND[kind] for kind in standing.wanted)))
    for values in landings:
        throw = tuple(map(ThrownDie, standing.wanted, values))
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
    "d6!>=5": lambda v: v.count(5) + v.count(6),
    "d8-d4!": lambda v: v[0] - sum(v[1:]),
}


@pytest.mark.parametrize("notation", BY_HAND)
def test_totals_and_odds_equal_brute_force(notation):
    expression, counted = parse(notation), Counter()
    for values, total, chance in every_way(expression):
        assert total == BY_HAND[notation](values)
        counted[total] += chance
    assert chances(expression) == counted
    assert average(expression) == pytest.approx(sum(t * c for t, c in counted.items()))
    for least, chance in chances_of_at_least(expression).items():
        assert chance == sum(counted[total] for total in counted if total >= least)


def test_exploding_dice_ask_for_more_until_their_limit():
    roll, first = parse("3d6!"), thrown("d6:6 d6:2 d6:6")
    assert tally(roll, [first]).wanted == ("d6", "d6")
    assert tally(roll, [first, thrown("d6:6 d6:1"), thrown("d6:3")]).total == 24
    assert not tally(parse("d4!"), [thrown("d4:4")] * (MOST_EXPLOSIONS + 1)).wanted
    with pytest.raises(RuleError, match="Expected 2d6; saw d8"):
        tally(roll, [first, thrown("d8:1")])


@pytest.mark.parametrize(
    ("dice", "total"),
    [("tens:0 d10:10", 100), ("tens:40 d10:10 d4:1", 41), ("tens:70", 70), ("d10:10 d20:3", 13)],
)
def test_any_throw_is_summed_with_a_lone_pair_as_a_d100(dice, total):
    assert tally_of_any(thrown(dice)).total == total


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
    ],
)
def test_one_picture_has_a_total_only_for_the_rolls_own_dice(notation, dice, total):
    assert total_lying_together(parse(notation), thrown(dice)) == total
