"""`dicecup.odds`, and the command that prints it."""

import json
from fractions import Fraction

import pytest

import dicecup as api


def test_odds_are_exact_and_the_command_gives_the_same(dicecup):
    odds = api.odds("1d20+5 adv")
    assert (odds.roll, odds.mean, odds.chances[25]) == ("2d20kh1+5", 18.825, Fraction(39, 400))
    status, out, _ = dicecup("odds", "1d20+5", "adv", "--json")
    assert (status, json.loads(out)["mean"], json.loads(out)["chances"]["25"]) == (
        0,
        18.825,
        0.0975,
    )
    assert api.odds("-d4").words in dicecup("odds", "-d4")[1]


@pytest.mark.parametrize("roll", ["2d6r1", "", "99d6"])
def test_a_refused_roll_names_its_cause(dicecup, roll):
    with pytest.raises(api.InputError) as refusal:
        api.odds(roll)
    status, out, err = dicecup("odds", roll)
    assert (status, out) == (2, "") and str(refusal.value) in err
