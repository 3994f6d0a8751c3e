import json
from dataclasses import replace

import cv2
import pytest

from kiosk.games.registry import GAMES
from kiosk.storage.folder import DataFolder
from tests.kit import TWO_PLAYERS
from tests.paths import FIXTURES
from tests.trays import NETWORKS, cubes, reader
from tests.vision.test_numerals import thrown
from vision.kinds import Kind
from vision.lessons import Lesson
from vision.render.tray import picture_of
from vision.tray.recall import Recall

TEACH = "menu\nchoose Kiosk\nchoose Teach\n"
HAND = [("white", 6), ("white", 3), ("white", 1), ("black", 4), ("black", 2)]


def with_logo(path, faces, seed, logo=5):
    """The first die bears a logo in place of its pips."""
    first, *rest = cubes(faces, seed)
    first = replace(first, look=replace(first.look, emblem=True, seed=logo))
    cv2.imwrite(str(path), picture_of([first, *rest]))
    return path


def read(dicecup, *arguments):
    reading = json.loads(dicecup("read", "--json", *arguments)[1])
    return sorted(die["value"] for die in reading["dice"]), reading["sure"]


def test_a_logo_taught_from_a_folder_is_read_and_another_logo_is_not(dicecup, tmp_path):
    (tmp_path / "photos").mkdir()
    with_logo(tmp_path / "photos" / "6 (logo).PNG", HAND[:1], seed=1)
    roll, data = with_logo(tmp_path / "roll.png", HAND, seed=2), ("--data", tmp_path / "data")
    assert dicecup("teach", tmp_path / "photos", "--kind", "Pips", *data)[0] == 0
    assert (read(dicecup, roll)[1], read(dicecup, roll, *data)) == (False, ([1, 2, 3, 4, 6], True))
    assert not read(dicecup, with_logo(roll, HAND, seed=2, logo=9), *data)[1]
    assert dicecup("teach", "--forget", "all", *data)[1] == "Lessons forgotten: 1.\n"


@pytest.mark.parametrize(
    ("name", "faces", "cause"),
    [
        ("13.png", [("d12", 3)], "from 1 to 12"),
        ("three.png", [("d12", 3)], "begin its name"),
        ("3.png", [("d12", 3), ("d12", 4)], "one die, alone"),
        ("3.png", [], "No die"),
    ],
)
def test_one_bad_photo_teaches_nothing(dicecup, tmp_path, name, faces, cause):
    cv2.imwrite(str(tmp_path / "1.png"), thrown([("d12", 1)]))
    cv2.imwrite(str(tmp_path / name), thrown(faces))
    status, _, error = dicecup("teach", tmp_path, "--kind", "d12", "--data", tmp_path)
    assert (status, cause in error, DataFolder(tmp_path, GAMES).lessons.load()) == (2, True, ())


def test_forgetting_in_a_mistyped_data_folder_is_refused(dicecup, tmp_path):
    status, _, error = dicecup("teach", "--forget", "all", "--data", tmp_path / "dtaa")
    assert (status, "no such data folder" in error) == (2, True)
    assert not (tmp_path / "dtaa").exists()


def test_the_kiosk_asks_for_each_face_and_questions_one_that_looks_wrong(kiosk):
    table = kiosk(TEACH + "choose A d8\nwait 0.5\nok\nexpect No die is seen", real=True)
    table.play("roll d8:1\nok\nexpect Show the 2\nok\nexpect This looks like a 1\nroll d8:2\nok")
    assert [(each.kind, each.value) for each in kiosk().viewer.kiosk.tray.lessons] == [
        (Kind.D8, 1),
        (Kind.D8, 2),
    ]


def test_a_wrong_lesson_never_makes_a_sure_reading_wrong_and_a_damaged_one_is_skipped(
    dicecup, tmp_path
):
    cv2.imwrite(str(tmp_path / "5.png"), thrown([("d12", 3)]))
    dicecup("teach", tmp_path, "--kind", "d12", "--data", tmp_path)
    (tmp_path / "lessons" / "00002.json").write_text("{")
    assert read(dicecup, tmp_path / "5.png", "--kind", "d12") == ([3], True)
    assert not read(dicecup, tmp_path / "5.png", "--kind", "d12", "--data", tmp_path)[1]


def test_a_die_taught_as_another_kind_is_questioned_and_never_sure(dicecup, tmp_path):
    cv2.imwrite(str(tmp_path / "3.png"), thrown([("d20", 17)]))
    for _ in range(2):
        error = dicecup("teach", tmp_path, "--kind", "d6", "--data", tmp_path)[2]
    assert "looks like a d20's 17" in error and len(DataFolder(tmp_path, GAMES).lessons.load()) == 1
    assert not read(dicecup, tmp_path / "3.png", "--kind", "d6", "--data", tmp_path)[1]


def test_a_correction_is_offered_by_likelihood_and_is_then_the_first_guess_but_never_sure(
    kiosk, tmp_path
):
    first, second = (with_logo(tmp_path / f"{seed}.png", HAND, seed, logo=9) for seed in (1, 2))
    table = kiosk(TWO_PLAYERS + f"photo {first}\npeek\nchoose Correct it\nok", real=True)
    (doubtful,) = [die for die in table.viewer.shared.seen[1].sighting.reading.dice if not die.sure]
    screen = table.viewer.screen()
    offered = [choice.dice[0].value for choice in screen.view.choices[:6]]
    assert (offered, screen.selected) == (list(doubtful.likeliest), 1)
    meant = doubtful.likeliest[1]
    table.play("ok\nchoose Done\nrelease\nclear\nmenu\nchoose Void\nchoose Void")
    for photo in (second, first):
        lessons = table.folder.lessons.load()
        reading = reader(recall=Recall(lessons, NETWORKS).study()).read(cv2.imread(str(photo)))
        assert [die.value for die in reading.dice if not die.sure] == [meant]
    table.play(TEACH + "choose Forget corrections\nchoose Forget corrections")
    assert table.folder.lessons.load() == table.viewer.kiosk.tray.lessons == ()


def logos(tmp_path, seeds):
    pictures = [cv2.imread(str(with_logo(tmp_path / "a.png", HAND[:1], seed))) for seed in seeds]
    return pictures, [reader().read(picture).dice[0].portrait for picture in pictures]


def test_two_corrections_that_agree_settle_a_doubt_and_two_that_differ_do_not(tmp_path):
    pictures, portraits = logos(tmp_path, (1, 3, 2))
    for values, sure in (((6, 6), True), ((6, 5), False)):
        lessons = [Lesson(Kind.PIPS, *each, True) for each in zip(values, portraits, strict=False)]
        assert reader(recall=Recall(lessons, NETWORKS).study()).read(pictures[2]).sure is sure


def test_one_more_lesson_does_not_have_the_others_studied_again(tmp_path, monkeypatch):
    lessons = [Lesson(Kind.PIPS, 6, each) for each in logos(tmp_path, (1, 2, 3))[1]]
    recall, studied = Recall(lessons[:2], NETWORKS).study(), []
    monkeypatch.setattr("vision.tray.recall.traits", lambda _, shown, turns: studied.append(shown))
    recall.relearn(lessons)
    recall.study()
    assert studied == [lessons[2].portrait]


def test_lessons_of_format_1_still_teach(dicecup, tmp_path):
    stored, roll = FIXTURES / "lessons-1", tmp_path / "roll.png"
    assert read(dicecup, with_logo(roll, HAND, seed=2), "--data", stored) == ([1, 2, 3, 4, 6], True)
