import re

import pytest

from tests.paths import JOURNEYS

MOST_PRESSES = {
    "table round": 3,
    "table round with damage": 6,
    "one consults": 6,
    "all consult": 12,
    "unanswered push": 4,
    "ally counters": 8,
    "correct a die": 5,
    "suggested name": 10,
    "typed name": 35,
    "new place and its roll": 3,
    "contact and trust roll": 10,
    "undo": 3,
}


def test_each_everyday_path_takes_few_presses(dicecup):
    status, told, error = dicecup("run", "--sim", "--script", JOURNEYS / "pace.txt")
    assert status == 0, error
    tallies = dict(re.findall(r"^(.+): (\d+) presses$", told, re.MULTILINE))
    assert set(tallies) >= set(MOST_PRESSES)
    assert [path for path, most in MOST_PRESSES.items() if int(tallies[path]) > most] == []


@pytest.mark.parametrize(
    ("script", "presses"),
    [
        ("right 2\nleft", 3),
        ("choose Play another game", 2),
        ("menu\nseat 1\npeek\nrelease\nwait 1", 3),
        ("hold ok", 1),
    ],
)
def test_a_tally_counts_what_a_person_would_press(kiosk, script, presses):
    table = kiosk(f"right 2\ntally\n{script}\ntally this\ntally none")
    assert table.told == [f"this: {presses} presses", "none: 0 presses"]
