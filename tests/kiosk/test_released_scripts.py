"""The first release's demo scripts, which every later release must play. Never edit them."""

from pathlib import Path

import pytest

from kiosk.cli.main import main

RELEASED = Path(__file__).parents[1] / "fixtures" / "scripts-1"


@pytest.mark.parametrize("game", ["samsara", "contest", "unistat", "karmaic"])
def test_a_released_script_still_tells_each_of_its_lines_in_order(game, capsys):
    assert main(["run", "--sim", "--script", str(RELEASED / game / "demo.txt")]) == 0

    told = iter(capsys.readouterr().out.splitlines())
    for line in (RELEASED / game / "transcript.txt").read_text().splitlines():
        assert line in told
