import pytest

from rules.samsara.characters import Aim
from tests.advised import seats
from tests.rules.samsara.test_own_story import most_given_up, most_to_gain


@pytest.mark.parametrize(
    ("pools", "director"),
    [("3/2 3/2", 5), ("3/2 " * 4, 10), ("4/1 2/2/2", 6)],
)
def test_nobody_gains_by_straying_and_few_hands_give_up_a_real_chance(pools, director):
    party = seats(pools, director, Aim())
    gain, given_up = most_to_gain(party), most_given_up(party)
    print(f"{pools} against {director}: {gain:.4f} to gain, {given_up:.1%} given up")
    assert gain < 0.005
    assert given_up <= 0.1
