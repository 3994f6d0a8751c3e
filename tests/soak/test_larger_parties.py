from dataclasses import astuple

import pytest

from rules.samsara.characters import Intent
from tests.advised import seats
from tests.rules.samsara.test_party_advice import game_of, guarantee_of, team


@pytest.mark.parametrize(
    ("pools", "director", "aim"),
    [
        ("5/0 0/5", 5, team(Intent.GOOD)),
        ("4/1 1/4/1", 4, team(Intent.BAD, 0.5)),
        ("4/1 3/2/1 1/4", 7, team(Intent.MIXED, 1.0)),
        ("4/1 3/2/1 2/3/2 1/4", 10, team(Intent.GOOD)),
        ("4/1 3/2/1 2/3/2 1/4", 10, team(wound=0.5)),
    ],
)
def test_unlike_parties_do_as_well_as_a_long_search_over_whole_hands(pools, director, aim):
    party = seats(pools, director, aim)
    searched = game_of(party[0]).fictitious_play([astuple(seat.pool) for seat in party], 300)
    guarantee = guarantee_of(party)
    print(f"{pools} against {director}: {guarantee:.4f}, and {searched:.4f} by the search")
    assert guarantee >= searched - 0.0002
