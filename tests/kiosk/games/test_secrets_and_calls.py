"""Nothing public depends on a secret die, and each throw counts once, for its own call."""

from contextlib import closing

import pytest

from kiosk.games.registry import GAMES
from tests.twins import HOLDERS, Twins


@pytest.mark.parametrize("game", GAMES.listed)
def test_random_play_keeps_secrets_and_counts_each_throw_once(game, tmp_path):
    with closing(Twins(game, tmp_path, seed=1)) as twins:
        tally = twins.play(400).tally
    assert tally["photos"] and tally["late photos"], tally
    assert game not in HOLDERS or tally["moves with a secret"] > 10, tally
