import getpass
import json
import os
import shutil

import pytest

from kiosk.games.registry import GAMES
from kiosk.storage import sticks
from tests.kit import FIRST_HAND, TWO_PLAYERS

STICK = "menu\nchoose Campaigns\nchoose USB stick\n"
NEW = "menu\nchoose Campaigns\nchoose New campaign\n"
EXAMPLE = GAMES.example("samsara")


@pytest.fixture
def stick(tmp_path, monkeypatch):
    """A folder that passes for a mounted stick, beside one that a stick has left behind."""
    place = tmp_path / "media" / getpass.getuser() / "sda1"
    place.mkdir(parents=True)
    place.with_name("sdb1").mkdir()
    monkeypatch.setattr(sticks, "MOUNT_ROOTS", (tmp_path / "media",))
    monkeypatch.setattr(os.path, "ismount", lambda path: path == place)
    return place


def copies(stick):
    return sorted(file.name for file in stick.glob("Dicecup/*"))


def test_every_campaign_goes_to_the_stick_and_comes_back_whole_on_a_new_card(kiosk, stick):
    old = kiosk(f"campaign {EXAMPLE}\n{STICK}choose Copy every\nexpect 2 campaigns are in")
    name = old.table.name
    new = kiosk(f"{STICK}choose Bring\nchoose {name}\nexpect is added as campaign 2", "new card")
    assert new.page == "campaigns"
    assert new.play(f"choose {name}").table == old.table


def test_no_copy_replaces_another_and_the_newest_is_offered_first(kiosk, stick):
    table = kiosk(STICK + "ok 11\nchoose Bring")
    offered = [choice.label for choice in table.host.screen().view.choices]
    assert offered == [f"Campaign 1 - copy {number}.json" for number in range(11, 0, -1)]


def test_the_stick_is_behind_the_directors_code(kiosk, stick):
    table = kiosk()
    table.folder.code.set(["ok", "ok", "left", "left"])
    table.play(STICK + "ok 4\nexpect not the Director's code")
    assert (table.page, copies(stick)) == ("campaigns", [])


def test_a_copy_without_secrets_is_the_public_export(kiosk, stick, dicecup):
    table = kiosk(f"campaign {EXAMPLE}\n{STICK}choose Copy this one\nchoose Copy every")
    (public,) = stick.glob("Dicecup/*no secrets*")
    exported = dicecup("campaigns", "export", "--data", table.folder.path)[1]
    secret = stick / f"Dicecup/{table.table.name} - copy 1.json"
    assert (
        json.loads(exported) == json.loads(public.read_bytes()) != json.loads(secret.read_bytes())
    )


def test_a_live_hand_stays_off_the_stick_and_the_table_is_told(kiosk, stick):
    table = kiosk(TWO_PLAYERS + FIRST_HAND + NEW + STICK + "ok\nexpect 1: Round 1 is unfinished")
    table.play("choose Bring\nok")
    assert table.folder.campaigns.summaries()[2].table.round.hands == ()


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("../a/b: c?*", "a b c"),
        ("Соль & Zoë", "Соль & Zoë"),
        ("???", "Campaign"),
        ("x" * 99, "x" * 60),
    ],
)
def test_any_title_gives_a_name_that_fat_allows(stick, title, name):
    assert sticks.Stick(stick).save(title, b"") == stick / f"Dicecup/{name} - copy 1.json"


def test_files_are_found_as_other_computers_leave_them_and_a_bad_one_is_named(kiosk, stick):
    (stick / "DICECUP").mkdir()
    for name in "DICECUP/A.TOML", "b.toml.txt", "._b.toml", "photo.jpg":
        shutil.copy(EXAMPLE, stick / name)
    (stick / "notes.json").write_text("{")
    table = kiosk(STICK + "choose Bring\nexpect Which campaign? | A.TOML | b.toml.txt | notes.json")
    assert len(table.host.screen().view.choices) == 3
    assert table.play("choose notes").host.screen().notice.startswith("notes.json")
    table.play("expect cut short or damaged")
    assert table.play("choose b.toml").folder.campaigns.numbers() == [1, 2]


def test_the_chronicle_goes_to_the_partition_that_has_the_folder(kiosk, stick, monkeypatch):
    monkeypatch.setattr(os.path, "ismount", lambda path: True)
    table = kiosk(TWO_PLAYERS + STICK + "choose Copy its chronicle\nexpect 2 sticks or partitions")
    (stick / "Dicecup").mkdir()
    table.play("ok")
    assert "# Campaign 1" in (stick / "Dicecup/Campaign 1 (chronicle) - copy 1.md").read_text()


def test_a_file_that_cannot_be_saved_names_the_stick_and_no_path(kiosk, stick):
    (stick / "Dicecup").mkdir()
    (stick / "Dicecup/.Campaign 1 - copy 1.json.draft").symlink_to(stick / "gone/file")
    notice = kiosk(STICK + "ok").host.screen().notice
    assert notice == "The stick could not be written: no such file or directory"


def test_a_damaged_campaign_does_not_stop_the_others(kiosk, stick):
    table = kiosk(NEW)
    (table.folder.path / "campaigns/1.sqlite").write_text("damaged")
    table.play(STICK + "ok\nexpect Campaign 1 cannot be opened")
    assert copies(stick) == ["Campaign 2 - copy 1.json"]


def test_an_empty_unwritable_or_missing_stick_is_explained(kiosk, stick):
    table = kiosk(STICK + "choose Bring\nexpect no .json or .toml file")
    (stick / "Dicecup").touch()
    table.play("choose Copy every\nexpect could not be written")
    shutil.rmtree(stick)
    table.play("ok\nexpect No stick was found")


def test_the_csv_of_dice_goes_to_a_stick_that_is_plugged_in(kiosk, stick):
    table = kiosk("choose Play another game\nchoose Any dice\nroll d20:3")
    table.play("menu\nchoose Are my dice fair\nchoose Save the throws\nexpect Dice - copy 1.csv")
    (copy,) = stick.rglob("*.csv")
    assert copy.read_bytes() == (table.folder.path / "dice.csv").read_bytes()
