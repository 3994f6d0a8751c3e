"""The reader's scores may not fall below these floors."""

import pytest

from tests.photos import POOLS, labels, total_score
from tests.trays import reader
from vision.kinds import ANY_KIND
from vision.photos import open_photo
from vision.watch.files import read_file


@pytest.mark.parametrize(
    ("pool", "dice", "sure", "sure_but_wrong"),
    [
        ("pips", 0.978, 0.5, 0),
        ("crowded pips", 0.996, 0.78, 0),
        ("numerals", 0.951, 0.6, 1),  # an ornate 9 that passes for a 7
        ("numerals from a seat", 0.93, 0.3, 0),
        ("Fate dice", 0.95, 0, 0),
    ],
)
def test_the_photo_score_holds(photos, pool, dice, sure, sure_but_wrong):
    total = total_score(photos / name for name in POOLS[pool])
    assert total["sure_but_wrong"] <= sure_but_wrong
    assert total["dice_right"] >= dice * total["dice"] > 0
    assert total["colour_right"] >= 0.995 * total["coloured"]
    assert total["sure"] >= sure * total["rolls"]


def test_photos_that_invite_a_confident_mistake_get_none(photos):
    total = total_score([photos / "once-silent"])
    assert total["sure_but_wrong"] == 0
    assert total["dice_right"] >= 0.8 * total["dice"] > 0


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
