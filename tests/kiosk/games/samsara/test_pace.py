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


MOST_WITH_FIVE_BUTTONS = {
    "table round": 4,
    "table round with two damage": 8,
    "five kiosk bids, the reveal and three pushes": 36,
    "late arrival": 8,
    "earn a die": 5,
    "atone": 8,
    "heal three damage": 8,
}


def tallies_within(dicecup, journey, limits):
    status, told, error = dicecup("run", "--sim", "--script", JOURNEYS / journey)
    assert status == 0, error
    tallies = {path: int(n) for path, n in re.findall(r"^(.+): (\d+) presses$", told, re.MULTILINE)}
    assert [path for path, most in limits.items() if tallies[path] > most] == []
    return tallies


def test_each_everyday_path_takes_few_presses(dicecup):
    assert tallies_within(dicecup, "pace.txt", MOST_PRESSES)


def test_an_evening_on_five_buttons_takes_few_presses(dicecup):
    assert sum(tallies_within(dicecup, "evening.txt", MOST_WITH_FIVE_BUTTONS).values()) <= 115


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
