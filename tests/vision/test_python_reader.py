import json
import runpy
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import FrozenInstanceError
from pathlib import Path

import cv2
import numpy as np
import pytest

import dicecup
from kiosk.cli.main import main
from tests.trays import FACES, tray_picture

ROOT = Path(__file__).parents[2]
PICTURE = tray_picture()


@pytest.fixture(scope="module")
def reader():
    return dicecup.Reader()


@pytest.fixture
def photo(tmp_path):
    cv2.imwrite(str(tmp_path / "roll.png"), PICTURE)
    return tmp_path / "roll.png"


def test_a_path_its_bytes_and_an_array_read_alike(reader, photo):
    reading = reader.read(photo)
    assert (sorted((die.colour, die.value) for die in reading.dice), reading.sure) == (
        sorted(FACES),
        True,
    )
    rgb = PICTURE[..., ::-1].copy()
    for same in (str(photo), photo.read_bytes(), PICTURE, rgb[..., ::-1]):
        assert reader.read(same, " Pips") == reading
    with pytest.raises(FrozenInstanceError):
        reading.dice[0].value = 1


def test_to_dict_is_what_the_command_prints(reader, photo, capsys):
    main(["read", "--json", str(photo)])
    printed = json.loads(capsys.readouterr().out)
    assert printed == reader.read(photo).to_dict() | {"file": str(photo), "ms": printed["ms"]}


def test_threads_may_share_a_reader(reader):
    pictures = [PICTURE, tray_picture(FACES[:3], seed=1)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(reader.read, pictures * 4)) == list(map(reader.read, pictures)) * 4


@pytest.mark.parametrize(
    ("photo", "kind", "cause"),
    [
        ("no-such.jpg", "pips", "no such file"),
        (ROOT, "pips", "directory"),
        (b"", "pips", "the file is empty"),
        (b"hello", "pips", "not an image"),
        (cv2.imencode(".png", PICTURE)[1].tobytes()[:900], "pips", "damaged"),
        (None, "pips", "a photo is a path"),
        (PICTURE[..., 0], "pips", "shape"),
        (PICTURE[:0], "pips", "no pixels"),
        (PICTURE / 255, "pips", "float64"),
        (PICTURE, "d7", "kind must be one of"),
        (PICTURE, [], "kind must be one of"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_bad_input_is_refused_with_its_cause(reader, photo, kind, cause):
    with pytest.raises(dicecup.InputError, match=cause):
        reader.read(photo, kind)


@pytest.mark.parametrize("shape", [(1, 1), (2, 900), (900, 3)])
def test_a_sliver_of_a_picture_has_no_dice(reader, shape):
    assert reader.read(np.full((*shape, 3), 128, np.uint8)).dice == ()


def test_the_example_runs_and_is_the_one_in_the_manual(photo, monkeypatch, capsys):
    example = ROOT / "docs/examples/read_a_photo.py"
    monkeypatch.setattr(sys, "argv", [str(example), str(photo), "missing.jpg"])
    runpy.run_path(example)
    manual = (ROOT / "docs/python.md").read_text()
    assert example.read_text().partition("\n\n")[2] in manual
    assert capsys.readouterr().out in manual


def test_any_kind_and_a_roll_of_fate_dice_can_be_expected():
    picture, reader = tray_picture([("white", value) for value in (1, 3, 5, 6)]), dicecup.Reader()
    assert sorted(die.value for die in reader.read(picture, kind="any").dice) == [1, 3, 5, 6]
    assert reader.read(picture, roll="4dF").total == 1
