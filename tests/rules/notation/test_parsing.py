"""Dice notation as people type it, as it is refused, and as it was stored."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.notation.expression import COLOURS
from rules.notation.odds import average
from rules.notation.parsing import parse, stored
from rules.notation.words import meaning
from rules.refusal import RuleError
from vision import kinds

AVERAGES = {
    "2d6ro<3": 8.333,
    "d8rr1": 5,
    "2d6mi2; 2d6min2": 7.333,
    "2d6ma5; 2d6max5": 6.667,
    "4d6d1; 4d6k3; 4d6pl1": 12.245,
    "(2d6+3)*2; 2 \u00d7 (2d6 + 3)": 20,
    "d6/2; floor(d6/2)": 1.5,
    "{d4,d6}kh1; (d4,d6)kh1": 3.917,
    "{d8!,d6!}kh1": 6.479,
    "d6x; d6e6; d6!!; d6!": 4.2,
    "d6x>4": 5.25,
    "4d6!!cs>=7": 0.667,
    "5d10cs>=6; 5d10>=6": 2.5,
    "5d10>=6f1": 2,
    "d20+5>=15": 0.55,
    "(2d6)>=7": 0.583,
    "1d20+5 adv; 1D20 + 5 Advantage": 18.825,
    "1d20+5 dis": 12.175,
    "4dF": 0,
    "d2": 1.5,
    "d3": 2,
    "d66": 38.5,
    "1d8[slashing]+2d6[fire] # axe": 11.5,
    "3d10[black]+2d10[red]": 27.5,
    "/r d20; /roll d20; !r d20; `/rd20`": 10.5,
}


@pytest.mark.parametrize("spellings", AVERAGES)
def test_each_form_means_what_it_does_in_other_rollers(spellings):
    for typed in spellings.split(";"):
        assert average(parse(typed)) == pytest.approx(AVERAGES[spellings], abs=0.0005)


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
        ("1D8 [Cold Iron] + 1d6 [fire]#  My Axe", "d8[Cold Iron]+d6[fire] # My Axe"),
    ],
)
def test_any_case_and_spacing_is_the_same_roll(typed, standard):
    assert str(parse(typed)) == standard and parse(typed) == parse(standard)


@pytest.mark.parametrize(
    ("typed", "one", "other"),
    [
        ("2d6!>4", "2d6x>4", "2d6!cs>4"),
        ("2d6r1", "2d6ro1", "2d6rr1"),
        ("2d6+1d8>=8", "(2d6+1d8)>=8", "2d6+1d8cs>=8"),
        ("2d20kh1>=15+5", "(2d20kh1)>=15+5", "2d20kh1cs>=15+5"),
        ("2d6>=7", "(2d6)>=7", "2d6cs>=7"),
        ("3d6<=12", "(3d6)<=12", "3d6cs<=12"),
        ("d100<=45+10", "(d100)<=45+10", "d100cs<=45+10"),
        ("5+d20>=15", "(5+d20)>=15", "5+d20cs>=15"),
        ("2d6!!>4", "2d6xx>4", "2d6!!cs>4"),
    ],
)
def test_what_rollers_disagree_about_is_refused_with_both_spellings(typed, one, other):
    with pytest.raises(RuleError, match=f"{re.escape(one)} .* {re.escape(other)} "):
        parse(typed)
    assert meaning(parse(one)) != meaning(parse(other))


@pytest.mark.parametrize(
    ("saved", "means"),
    [
        ("2d6!>4", "2d6!cs>4"),
        ("2d6+d8>=8", "2d6+d8cs>=8"),
        ("2d20kh1>=15+5", "2d20kh1cs>=15+5"),
        ("2d4=1-d12<3", "2d4cs=1-d12cs<3"),
        ("-2d6!=6+1", "-2d6!cs6+1"),
    ],
)
def test_a_roll_that_was_saved_earlier_keeps_its_meaning(saved, means):
    assert stored(saved) == parse(means) == parse(str(stored(saved)))


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "Write a roll"),
        ("5", "needs dice"),
        ("d7", "no d7"),
        ("0d6", "no dice"),
        ("d20+", "missing"),
        ("d6 2d8", "Put . or -"),
        ("8d6 d4", "Put . or -"),
        ("d20+1 2", "Put . or -"),
        ("2d6+STR", "not dice notation"),
        ("2d6 adv", "one d20"),
        ("2d20kh3", "more dice than"),
        ("2d20dl2", "keeps no dice"),
        ("4d6!kh3", "cannot also"),
        ("4d6kh3ro1", "in this order"),
        ("d6rr<7", "always"),
        ("2d6x10", "never"),
        ("d6/0", "Divide by"),
        ("d6/d4", "Divide by"),
        ("{4d6}kh3", "several rolls"),
        ("999999999d999999999", "no d999"),
        ("999999999d20", "too many dice"),
        ("20d6+20d8", "too many dice"),
        ("6d100", "at most 5"),
        ("30d20kh29", "among 20"),
        ("30d20!", "120 sides"),
        ("d100*d100*d100", "too many possible"),
        ("d6*9999*9999", "total is at most"),
        ("d100xx>2", "too many possible"),
        ("d6+99999999", "modifier"),
        ("d6+" * 400 + "1", "120 characters"),
        ("9" * 100_000, "2,000 characters"),
    ],
    ids=lambda text: text[:20],
)
def test_what_cannot_be_thrown_is_refused_with_its_cause(typed, cause):
    with pytest.raises(RuleError, match=cause):
        parse(typed)


@given(
    st.lists(st.sampled_from([*"0123456+-*/!<>=(){},[]# %dkfx", "d6", "kh", "ro", "cs", "d100"]))
)
def test_any_text_is_refused_or_reads_back_the_same(parts):
    try:
        expression = parse("".join(parts))
    except RuleError:
        return
    assert parse(str(expression)) == expression


def test_a_label_can_name_each_colour_that_the_reader_can():
    assert COLOURS == kinds.COLOURS
