"""A damaged small file is named, and never opens what was closed."""

import pytest

from kiosk.app.rescue import Rescue
from kiosk.games.registry import GAMES
from kiosk.signals import Button, Press
from kiosk.storage.campaigns import UnchosenError
from kiosk.storage.folder import DataFolder
from kiosk.storage.settings_file import SettingsError, last_good_settings, load_settings
from tests.kit import BID, FIRST_HAND, TWO_PLAYERS

SECRETS = "menu\nchoose Director's secrets"
CALIBRATE = "menu\nchoose Calibrate\nroll g3 b5 t4\nok\nclear\nok\n"
CALIBRATE += "roll g1 g4\nok\nroll b2 b3\nok\nroll t2 t6\nok\n"


def cut_short(file, kept=0.5):
    content = file.read_bytes()
    file.write_bytes(content[: int(len(content) * kept)])


@pytest.mark.parametrize("kept", [0, 0.5])
def test_a_damaged_phones_file_closes_joining_and_says_so(kiosk, dicecup, kept):
    table = kiosk(TWO_PLAYERS)
    table.host.phones.switch("joining", False)
    cut_short(table.folder.path / "phones.json", kept)
    table = kiosk("expect phones.json is damaged")
    assert not table.host.phones.seating.is_open
    table.host.phones.seating.link(1)
    assert not kiosk().host.phones.seating.is_open


def test_a_feed_token_that_was_cut_short_opens_nothing(kiosk):
    kiosk().host.phones.sharing.renew()
    cut_short(file := kiosk().folder.path / "feed-token", 0.1)
    token = kiosk("expect feed-token is damaged").host.phones.sharing.token
    assert not token.admits(file.read_text())


@pytest.mark.parametrize("left", ["", "\ufeff\r\n", "# Dicecup's sett"])
def test_emptied_settings_are_refused_and_leave_the_last_good_ones(tmp_path, left):
    (tmp_path / "settings.toml").write_text("[display]\nrotation = 90")
    load_settings(tmp_path)
    (tmp_path / "settings.toml").write_text(left)
    with pytest.raises(SettingsError, match="is empty"):
        load_settings(tmp_path)
    assert last_good_settings(tmp_path).display.rotation == 90


@pytest.mark.parametrize("damage", [b"", b"\0\0", b"\xff", b"7\n"])
def test_a_damaged_note_of_the_campaign_in_play_has_the_table_choose(kiosk, dicecup, damage):
    data = kiosk("menu\nchoose Campaigns\nchoose New campaign").folder.path
    (data / "current-campaign").write_bytes(damage)
    with pytest.raises(UnchosenError) as refusal:
        kiosk()
    assert dicecup("campaigns", "export", "--data", data)[:2] == (2, "")
    assert "*" not in dicecup("campaigns", "list", "--data", data)[1]
    rescue = Rescue(data, refusal.value, "Quit")
    for button in (Button.RIGHT, Button.OK):
        rescue.handle(Press(button))
    assert kiosk().viewer.campaign.number == 2


def test_the_empty_code_of_the_first_release_is_no_code(kiosk, dicecup, tmp_path):
    folder = DataFolder(tmp_path / "data", GAMES)
    folder.campaigns.add()
    (file := folder.path / "director-code").write_text("")
    assert dicecup("campaigns", "export", "--data", folder.path)[0] == 0
    assert (kiosk(SECRETS).page, file.read_text()) == ("private", "none")


@pytest.mark.parametrize("damage", ["", " \r\n", "\ufeff", "left ok", "no"])
def test_since_then_a_damaged_code_guards_everything_and_stops_no_play(kiosk, dicecup, damage):
    data = kiosk(TWO_PLAYERS).folder.path
    (data / "director-code").write_text(damage, encoding="utf-8")
    table = kiosk(FIRST_HAND + BID + SECRETS)
    assert (table.page, "delete director-code" in table.words) == ("menu", True)
    assert table.table.hand_of(1).bid
    status, exported, error = dicecup("campaigns", "export", "--code", damage, "--data", data)
    assert (status, exported, "delete director-code" in error) == (2, "", True)
    (data / "director-code").unlink()
    assert table.play("choose Director's secrets").page == "private"


def test_a_code_that_is_removed_stays_removed(kiosk):
    table = kiosk("menu\nchoose Director's code\nchoose Set a new code\nok 8")
    table.play("choose Director's code\nok 4\nchoose Remove the code")
    assert kiosk(SECRETS).page == "private"


def test_the_simulators_throws_and_calibration_stay_apart_from_the_cameras(dicecup, tmp_path):
    data, script = tmp_path / "data", tmp_path / "script.txt"
    throw = "menu\nchoose Places\nchoose Quick roll\nroll g6 b2"
    script.write_text(f"{CALIBRATE}clear\nok\nok\nexpect calibration is saved\n{throw}")
    assert dicecup("run", "--script", script, "--data", data)[::2] == (0, "")
    real, simulated = (DataFolder(data, GAMES, simulated=each) for each in (False, True))
    assert simulated.calibration.load() and simulated.dice_log.counts()
    assert (real.calibration.load(), real.dice_log.counts()) == (None, {})
