from contextlib import closing

import pytest

from kiosk.games.registry import GAMES
from tests.twins import Twins


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("game", GAMES.listed)
def test_long_random_play_keeps_secrets_and_counts_each_throw_once(game, seed, tmp_path):
    with closing(Twins(game, tmp_path, seed)) as twins:
        twins.play(1500)
