import json
import subprocess
import sys

import cv2
import numpy as np
import pytest
from PIL import Image

from tests.paths import JOURNEYS
from tests.trays import FACES, tray_picture, write_video
from tests.vision.test_numerals import thrown

HAND = "g6 g3 g3 g1 b4 b2"


@pytest.fixture
def photo(tmp_path):
    cv2.imwrite(str(tmp_path / "dice.png"), tray_picture())
    return tmp_path / "dice.png"


def faces(line):
    return sorted((die["colour"], die["value"]) for die in json.loads(line)["dice"])


def test_the_demo_plays_the_published_scene_through_the_real_reader(dicecup, tmp_path):
    (tmp_path / "data").mkdir()
    status, transcript, _ = dicecup("demo", "--screenshots", tmp_path / "screens")
    assert status == 0
    assert [
        line
        for line in transcript.splitlines()
        if line.startswith("Round") or "narrates" in line or "succumbs" in line
    ] == [
        "Player 2 narrates.",
        "Round 1 ends: Player 1 3/2/0, Player 2 3/2/0, Director 6.",
        "Director narrates.",
        "Round 1 ends: Player 1 3/2/1, Player 2 3/2/0, Director 5.",
        "Player 1 narrates.",
        "Round 2 ends: Player 1 3/2/2, Player 2 3/2/1, Director 3.",
        "Player 1 narrates.",
        "Player 1 succumbs and leaves the scene.",
        "Round 3 ends: Player 1 3/2/2, Player 2 3/2/1, Director 3.",
    ]
    assert len(list((tmp_path / "screens").glob("*-reveal.png"))) == 4
    assert not (tmp_path / "home").exists()


def test_a_round_from_real_photos(dicecup, photos):
    status, transcript, error = dicecup("run", "--script", JOURNEYS / "real-round.txt")
    assert (status, error) == (0, "")
    assert transcript.splitlines()[-12:] == [
        "Player 1 bids g5 g5: 10, good.",
        "Player 2 bids t6 t5: 11, mixed, forced.",
        "Player 3 bids g4 g4: 8, good.",
        "Director bids t2 t2: 4.",
        "Player 2 narrates.",
        "Director pushes 5 at Player 3.",
        "Player 3 takes the 5 as damage.",
        "Director pushes 3 at Player 3.",
        "Player 3 counters with 4.",
        "The push is cancelled.",
        "Player 2 succumbs and leaves the scene.",
        "Round 1 ends: Player 1 2/2/2, Player 2 2/2/2, Player 3 5/0/1, Director 4.",
    ]


def test_read_keeps_going_past_a_bad_file(dicecup, photo, tmp_path):
    status, output, error = dicecup(
        "read", "--json", "--annotate", tmp_path / "drawn", photo, tmp_path / "gone.jpg", photo
    )
    first, missing, last = map(json.loads, output.splitlines())
    assert (status, missing["error"], first["dice"]) == (
        2,
        "no such file or directory",
        last["dice"],
    )
    assert (faces(output.splitlines()[0]), first["sure"]) == (sorted(FACES), True)
    assert set(first["dice"][0]) == {"sides", "kind", "value", "colour", "x", "y", "sure"}
    assert error.count("\n") == 1
    assert [cv2.imread(str(file)).shape[1] for file in (tmp_path / "drawn").iterdir()] == [
        1280,
        1280,
    ]


def test_photos_as_people_save_them_read_alike(dicecup, photo, tmp_path):
    upright, turned = Image.open(photo), Image.Exif()
    turned[0x0112] = 6
    upright.convert("RGBA").save(tmp_path / "alpha.png")
    upright.save(tmp_path / "Würfel кости 🎲.WEBP", quality=90)
    upright.convert("CMYK").save(tmp_path / "print.jpg", quality=95)
    upright.rotate(90, expand=True).save(tmp_path / "phone.JPG", exif=turned, quality=92)
    cv2.imwrite(str(tmp_path / "deep.png"), tray_picture().astype(np.uint16) * 257)
    upright.convert("L").save(tmp_path / "grey.png")
    cv2.imwrite(
        str(tmp_path / "grey-deep.png"), np.asarray(upright.convert("L")).astype(np.uint16) * 257
    )
    clean = json.loads(dicecup("read", "--json", photo)[1])["dice"]
    for file in sorted(tmp_path.glob("*.*")):
        dice = json.loads(dicecup("read", "--json", file)[1])["dice"]
        for one, other in zip(dice, clean, strict=True):
            assert (one["value"], one["x"], one["y"]) == (
                other["value"],
                pytest.approx(other["x"], abs=3),
                pytest.approx(other["y"], abs=3),
            )
            assert one["colour"] == other["colour"] or file.name.startswith("grey")


def test_numerals_read_as_pips_point_to_the_kind_flag(dicecup, photo, tmp_path):
    cv2.imwrite(str(d20 := tmp_path / "d20.png"), thrown([("d20", 17)]))
    assert "add --kind any" in dicecup("read", d20)[2]
    for quiet in ([photo], [d20, "--kind", "pips"], [d20, "--json"]):
        assert dicecup("read", *quiet)[2] == ""


def test_a_video_gives_each_roll_once(dicecup, tmp_path):
    rolls = [FACES, [("red", 6), ("red", 6)]]
    status, output, _ = dicecup("read", "--json", write_video(tmp_path / "rolls.avi", rolls))
    assert (status, list(map(faces, output.splitlines()))) == (0, list(map(sorted, rolls)))
    assert json.loads(output.splitlines()[0])["frame"] < json.loads(output.splitlines()[1])["frame"]


def test_bad_files_are_named_by_cause(dicecup, tmp_path):
    jpeg = cv2.imencode(".jpg", tray_picture())[1].tobytes()
    Image.new("1", (9000, 8000)).save(tmp_path / "huge.png")
    for name, content in {
        "text.jpg": b"hello",
        "half.jpg": jpeg[: len(jpeg) // 2],
        "text.mp4": b"hello",
    }.items():
        (tmp_path / name).write_bytes(content)
    causes = {
        "text.jpg": "not an image",
        "half.jpg": "truncated",
        "huge.png": "65 megapixels",
        "text.mp4": "or a video",
        "": "directory",
    }
    for name, cause in causes.items():
        status, output, error = dicecup("read", tmp_path / name)
        assert (status, output, cause in error, error.count("\n")) == (2, "", True, 1)


@pytest.mark.parametrize("size", [(1, 1), (3, 2000), (2000, 1)])
def test_a_sliver_of_a_picture_has_no_dice(dicecup, tmp_path, size):
    Image.new("RGB", size, "green").save(tmp_path / "sliver.png")
    assert "no dice" in dicecup("read", tmp_path / "sliver.png")[1]


def test_advise_as_the_contract_has_it(dicecup):
    advice = json.loads(
        dicecup("advise", "G6, g3, G3,g1 B4 b2", "--director", 4, "--intent", "Good", "--json")[1]
    )
    assert (advice["forced"], advice["suggested"], advice["game_value"], len(advice["bids"])) == (
        False,
        ["g6", "g3"],
        0.51721,
        11,
    )
    expected = {
        "dice": ["g6", "g3"],
        "total": 9,
        "kind": "good",
        "spare": ["b4", "g3", "b2", "g1"],
        "win": 0.478395,
        "block": 0.6875,
        "play": 1.0,
    }
    assert any(expected.items() <= bid.items() for bid in advice["bids"])


def test_advise_with_allies_and_from_a_photo(dicecup, photo):
    assert "narrate" in dicecup("advise", *HAND.split(), "--director", 6, "--ally", "3/2/0")[1]
    assert dicecup("advise", "--photo", photo, "--director", 3)[1].startswith("Hand: ")
    assert sorted(
        json.loads(dicecup("advise", "--photo", photo, "--director", 3, "--json")[1])["hand"]
    ) == ["b2", "b4", "g1", "g6", "t3", "t5"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["advise", "g7 g1", "--director", 3], "g7"),
        (["advise", "g6", "--director", 3], "two dice"),
        (["advise", HAND], "--director"),
        (["advise", HAND, "--director", 31], "31"),
        (["advise", HAND, "--director", 3, "--ally", "many"], "not a pool"),
        (["advise", HAND, "--director", 3, "--wound", "nan"], "wound"),
        (["read", "--kind", "d7", "a.jpg"], "pips"),
        (["run", "--camera", "nowhere.mp4"], "no such video"),
        (["run", "--script", "nowhere.txt"], "no such file"),
        (["roll"], "No such command"),
    ],
)
def test_bad_input_exits_2_with_one_line(dicecup, arguments, cause):
    status, output, error = dicecup(*arguments)
    assert (status, output, cause in error, error.count("\n")) == (2, "", True, 1)


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("[display]\nrotaton = 90", "line 2: rotaton is unknown: did you mean rotation?"),
        ("[colors]", "line 1: colors is unknown: did you mean colours?"),
        ("\n[display]\nrotation = 45", "line 3: rotation should be 0, 90, 180 or 270"),
        ('[colours]\ngood = "red"', "red is there twice"),
        ("[pins]\nok = 5", "5 is there twice"),
        ("[house]\ntied_bids = director", "line 2"),
    ],
)
def test_a_bad_setting_is_named(dicecup, tmp_path, setting, cause):
    (tmp_path / "settings.toml").write_text(setting)
    status, _, error = dicecup("run", "--sim", "--data", tmp_path)
    assert (status, cause in error) == (2, True)


def test_a_script_may_be_typed_loosely_and_fails_by_line(dicecup, tmp_path):
    script = tmp_path / "script.txt"
    script.write_bytes(b"\xef\xbb\xbf OK # start\r\n\r\nChoose\t4 Good\r\nchoose Player 9\r\n")
    status, output, error = dicecup("run", "--script", script)
    assert (status, output) == (2, "Player 1 joins with 4/1/0.\n")
    assert "line 4: choose Player 9: no such choice" in error


def test_a_command_that_opens_no_campaign_does_not_load_storage():
    program = "import sys, kiosk.cli.main; print({'pydantic', 'sqlite3'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"


def test_the_first_screen_needs_no_large_library():
    program = (
        "import sys, kiosk.cli.main; kiosk.cli.play._import_pygame_alone();"
        "import kiosk.app.rescue;"
        "print({'cv2', 'gpiozero', 'numpy', 'scipy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).endswith("set()\n")


def test_each_roll_of_a_script_has_its_screenshot_even_if_the_script_fails(dicecup, tmp_path):
    def totals_saved(*rolls):
        script, screens = tmp_path / "script.txt", tmp_path / f"screens-{len(rolls)}"
        lines = "choose Play another game", "choose Any dice", *rolls, "expect nothing like this"
        script.write_text("\n".join(lines))
        assert dicecup("run", "--sim", "--script", script, "--screenshots", screens)[0] != 0
        return len(list(screens.iterdir()))

    assert totals_saved("roll g3", "clear", "roll g5 g1") >= totals_saved() + 2
