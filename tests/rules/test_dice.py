import pytest

from rules.dice import Pool, parse_dice, parse_pool, spell
from rules.refusal import RuleError


@pytest.mark.parametrize(
    "typed", ["g6 b4 t3", "G6, B4,T3", " g6\tb4\r\nt3 ", "g6b4t3", "g 6; b 4; t 3", "g6\u00a0b4 t3"]
)
def test_a_hand_may_be_typed_as_people_type(typed):
    assert spell(parse_dice(typed)) == "g6 b4 t3"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("g7 g1", "g7 is not a die"),
        ("g0", "1 to 6"),
        ("g66", "g66"),
        ("x3", "'x3'"),
        ("6 4", "'6'"),
        ("g1 " * 31, "31 dice"),
        ("g" * 2001, "2,000"),
    ],
)
def test_a_bad_hand_is_refused_by_cause(typed, cause):
    with pytest.raises(RuleError, match=cause):
        parse_dice(typed)


def test_pools():
    assert parse_pool(" 3 / 2 ") == parse_pool("3/2/0") == Pool(3, 2)
    for typed in ("3", "3/2/1/0", "-1/2", "20/20"):
        with pytest.raises(RuleError):
            parse_pool(typed)
