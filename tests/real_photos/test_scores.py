"""The reader's scores may not fall below these floors."""

import pytest

from tests.photos import labels, total_score
from tests.trays import reader
from vision.kinds import ANY_KIND
from vision.photos import open_photo
from vision.watch.files import read_file


@pytest.mark.parametrize(
    ("name", "dice", "exact", "sure"),
    [
        ("pips", 0.995, 0.96, 0.73),
        ("pips-plain", 0.98, 0.95, 0.65),
        ("pips-wild", 0.96, 0.89, 0.51),
        ("pips-slanted", 0.95, 0.88, 0.46),
        ("pips-crowded", 0.997, 0.98, 0.87),
        ("numerals", 0.94, 0.93, 0.6),
        ("numerals-wild", 0.9, 0.85, 0.65),
        ("handfuls", 0.96, 0.86, 0.66),
        ("tens", 0.96, 0.8, 0.8),
        ("numerals-slanted", 0.94, 0.94, 0.41),
        ("handfuls-slanted", 0.96, 0.66, 0.05),
        ("fate", 0.95, 0.75, 0),
        ("once-silent", 0.85, 0.5, 0),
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
    total = total_score(photos / "pips-wild", ANY_KIND)
    assert total["sure_but_wrong"] == 0 < total["sure"]
    assert total["dice_right"] >= 0.96 * total["dice"]


def test_no_roll_of_symbols_is_sure(photos):
    pictures = [
        open_photo(photos / "symbols" / each["file"]) for each in labels(photos / "symbols")
    ]
    assert {reader(kinds=ANY_KIND).read(picture).sure for picture in pictures} == {False}


@pytest.mark.parametrize("index", range(4))
def test_a_filmed_throw_gives_its_one_roll_promptly_and_surely(photos, index):
    label = labels(photos / "videos")[index]
    (roll,) = read_file(photos / "videos" / label["file"], reader())
    assert roll.reading.faces == sorted((die["colour"], die["value"]) for die in label["dice"])
    assert (roll.frame <= label["settled_frame"] + 10, roll.reading.problems) == (True, [])


@pytest.mark.parametrize("index", range(2))
def test_each_throw_of_a_hand_held_video_is_reported_once(photos, index):
    label = labels(photos / "videos-wild")[index]
    rolls = read_file(photos / "videos-wild" / label["file"], reader())
    assert [sorted(die.value for die in roll.reading.dice) for roll in rolls] == [
        sorted(die["value"] for die in roll["dice"]) for roll in label["rolls"]
    ]
