"""The reader's scores may not fall below these floors."""

import pytest

from tests.photos import labels, read_any_kind, total_score
from tests.trays import reader
from vision.files import read_file


@pytest.mark.parametrize(
    ("name", "dice", "exact", "sure"),
    [
        ("pips", 0.995, 0.98, 0.85),
        ("pips-crowded", 0.995, 0.98, 0.83),
        ("pips-wild", 0.96, 0.89, 0.7),
        ("pips-slanted", 0.93, 0.84, 0.6),
        ("numerals-wild", 0.93, 0.9, 0.65),
        ("tens", 0.86, 0.2, 0),
        ("once-silent", 0.8, 0, 0),
    ],
)
def test_the_photo_score_holds(photos, name, dice, exact, sure):
    total = total_score(photos / name)
    assert total["sure_but_wrong"] == 0
    assert total["dice_right"] >= dice * total["dice"] > 0
    assert total["colour_right"] >= 0.995 * total["coloured"]
    assert total["exact"] >= exact * total["rolls"]
    assert total["sure"] >= sure * total["rolls"]


def test_pips_are_not_overlooked_when_any_kind_is_expected(photos):
    total = total_score(photos / "pips", read_any_kind)
    assert total["sure_but_wrong"] == 0
    assert total["dice_right"] >= 0.98 * total["dice"] > 0


def test_crowded_pips_are_mostly_sure_when_any_kind_is_expected(photos):
    total = total_score(photos / "pips-crowded", read_any_kind)
    assert total["sure_but_wrong"] == 0
    assert total["sure"] >= 0.78 * total["rolls"] > 0


def test_no_hand_held_roll_is_sure_and_wrong_when_any_kind_is_expected(photos):
    total = total_score(photos / "pips-wild", read_any_kind)
    assert total["sure_but_wrong"] == 0 < total["sure"]


def test_the_score_for_numerals_holds(photos):
    total = total_score(photos / "numerals")
    assert total["sure_but_wrong"] == 0
    assert total["exact"] >= 0.96 * total["rolls"] > 0
    assert total["sure"] >= 0.78 * total["rolls"]


@pytest.mark.parametrize("index", range(4))
def test_a_filmed_throw_gives_its_one_roll_promptly(photos, index):
    label = labels(photos / "videos")[index]
    (roll,) = read_file(photos / "videos" / label["file"], reader())
    assert roll.reading.faces == sorted((die["colour"], die["value"]) for die in label["dice"])
    assert roll.frame <= label["settled_frame"] + 10


@pytest.mark.parametrize("index", range(2))
def test_each_throw_of_a_hand_held_video_is_reported_once(photos, index):
    label = labels(photos / "videos-wild")[index]
    rolls = read_file(photos / "videos-wild" / label["file"], reader())
    assert [sorted(die.value for die in roll.reading.dice) for roll in rolls] == [
        sorted(die["value"] for die in roll["dice"]) for roll in label["rolls"]
    ]
