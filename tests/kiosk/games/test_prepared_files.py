"""Mistakes in the prepared files of each game."""

import pytest

from kiosk.games.registry import GAMES


@pytest.mark.parametrize(
    ("game", "old", "new", "cause"),
    [
        ("contest", "STR = 1", "STR = 1, strength = 2", "line 14: STR is given twice"),
        ("contest", "STR = 1", "Attack = 1", "line 14: These scores are from different levels"),
        ("contest", "STR = 1", "STR = 11", "line 14: A score runs from -10 to +10"),
        ("contest", "DEX = [", "STA = [", "line 18: STA needs 2 points"),
        ("contest", '"contest"', '"chess"', "line 3: game should be one of"),
        ("unistat", "2d4", "d4", "line 11: This pile sums to 56, not 60"),
        ("unistat", "2d4", "2d5", "line 11: Dice have 4, 6, 8, 10, 12 or 20 sides"),
        ("karmaic", "kindness = 6", "kindnes = 6", "line 14: 'kindnes' is no god"),
        ("karmaic", "discipline = 10", "discipline = 4", "line 16: Only Followers"),
    ],
)
def test_a_mistake_in_a_prepared_file_is_named(dicecup, tmp_path, game, old, new, cause):
    (file := tmp_path / "mine.toml").write_text(
        GAMES.example(game).read_text().replace(old, new, 1)
    )
    status, _, error = dicecup("campaigns", "import", file, "--data", tmp_path / "data")
    assert status == 2 and cause in error
    assert not (tmp_path / "data").exists()
