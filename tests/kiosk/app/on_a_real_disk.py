"""Root ignores permissions, so these mount a small disk. test_bad_night.py runs them."""

import shutil
import subprocess
from contextlib import closing, suppress

import pytest

from kiosk.faults import FaultError
from tests.kit import FIRST_HAND, TWO_PLAYERS
from tests.live import Live
from tests.web import Served


@pytest.fixture
def disk(tmp_path):
    (tmp_path / "data").mkdir()
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=2m", "none", tmp_path / "data"], check=True)
    yield tmp_path / "data"
    subprocess.run(["umount", "--lazy", tmp_path / "data"], check=True)


def fill(disk):
    with suppress(OSError):
        (disk / "filler").write_bytes(bytes(3_000_000))
    assert shutil.disk_usage(disk).free == 0


def remount(disk, mode):
    subprocess.run(["mount", "-o", f"remount,bind,{mode}", disk], check=True)


def test_a_disk_that_fills_in_play_saves_nothing_and_says_so_until_there_is_room(
    disk, kiosk, dicecup
):
    table = kiosk(TWO_PLAYERS + "menu\nchoose Director's code")
    table.folder.code.set([])
    backup, told, before = table.folder.campaigns.back_up(1), list(table.told), table.table
    fill(disk)
    table.play("ok\nok 8\nexpect director-code could not be saved: no space left\nmenu")
    table.play("choose Campaigns\nchoose New campaign\nexpect could not be saved: no space left")
    table.play("menu\nback\n" + FIRST_HAND + "expect could not be saved: the disk is full")
    assert (table.page, table.told, table.table) == ("roll", told, before)
    assert not table.folder.code.is_set
    campaigns = table.folder.campaigns
    assert (campaigns.numbers(), campaigns.backups(1).files()) == ([1], [backup])
    assert "Nothing can be saved (no space left" in dicecup("doctor", "--data", disk)[1]
    (disk / "filler").unlink()
    assert table.play(FIRST_HAND).page == "peek"
    assert kiosk().table == table.table


@pytest.mark.parametrize("played", [False, True])
def test_starting_on_a_full_disk(disk, kiosk, played):
    if played:
        kiosk(TWO_PLAYERS).host.close()
    fill(disk)

    def person(live):
        live.sees("The game cannot be kept").sees("the disk is full" if played else "no space")
        (disk / "filler").unlink()
        live.choose("Try again").sees("Player 1: " if played else "Set up the table")

    Live(disk, sim=True).run(person)
    assert not (disk / "damaged").exists()


def test_starting_on_a_read_only_disk_from_which_a_campaign_can_still_be_exported(
    disk, kiosk, dicecup
):
    table = kiosk(TWO_PLAYERS, "elsewhere")
    shutil.copytree(table.folder.path, disk, dirs_exist_ok=True)  # with its WAL, as after a crash
    remount(disk, "ro")
    assert "Player 2" in dicecup("campaigns", "export", "--data", disk)[1]
    assert dicecup("campaigns", "backup", "--data", disk)[0] == 2
    with pytest.raises(FaultError, match="read-only"):
        type(table.folder)(disk, table.folder.games).code.set(["ok"])

    def person(live):
        live.sees("The game cannot be kept").sees("read-only")
        remount(disk, "rw")
        live.choose("Try again").sees("Player 1: ")

    Live(disk, sim=True).run(person)


def test_on_a_full_disk_a_link_is_revoked_for_good_and_a_refused_claim_takes_no_seat(disk, kiosk):
    kiosk(TWO_PLAYERS + "menu\nchoose Players\nchoose Add a player\nok").host.close()
    with closing(Served(disk)) as table:
        table.join(1, 2)
        fill(disk)
        table.phones.seating.revoke(1)
        table.phones.switch("photos", False)
        assert "could not save" in table.claim(3)
        with pytest.raises(FaultError):
            table.phones.switch("photos", True)
        assert (table.phones.seating.taken, table.viewer.kiosk.phones_may_roll) == ({2}, False)
    (disk / "filler").unlink()
    restarted = kiosk()
    assert restarted.host.phones.seating.taken == {2}
    assert not restarted.viewer.kiosk.phones_may_roll


def test_a_request_that_cannot_be_saved_is_not_waiting(disk, kiosk):
    table = kiosk(TWO_PLAYERS)
    fill(disk)
    phone = table.phone(1).choose("Sheet", "Leave the campaign", "Leave the campaign")
    assert "the disk is full" in phone.words
    assert table.viewer.campaign.requests.waiting == []
