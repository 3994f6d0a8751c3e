"""The installed service on a real kernel's display, touch screen, keyboard and console."""

import re

from kiosk.health.first_start import offer_first_start
from kiosk.signals import Button
from tests.kit import TWO_PLAYERS
from tests.vm.conftest import DATA
from tests.vm.mirror import Mirror


def test_after_the_installer_it_boots_into_the_first_start_through_kmsdrm(machine, kiosk):
    assert "Exit to a console" in machine.run("head -2 /root/install.log")
    twin = kiosk()
    offer_first_start(twin.viewer, twin.host.health)
    Mirror(machine, twin).shows_the_same()
    process, user = machine.service("MainPID"), machine.run("id -u dicecup")
    clients = machine.run("cat /sys/kernel/debug/dri/0/clients")
    assert re.search(rf"dicecup +{process} +0 +y +y +{user} ", clients), "it is not the DRM master"
    assert machine.service("NRestarts") == "0"


def test_touches_land_where_they_should_at_each_rotation(touchscreen, start):
    """The two arrows mirror each other, and OK and Back are in the footer, far from both."""
    table = start(settings='[camera]\nsource = "none"')
    offer_first_start(table.twin.viewer, table.twin.host.health)
    table.shows_the_same()
    for rotation in 0, 90, 180, 270:
        assert f"{rotation}°" in table.twin.words
        assert table.touch(Button.OK).twin.page == "first-buttons"
        while table.twin.page != "first-rotation":
            table.touch(Button.BACK)
        table.touch(Button.RIGHT)
    table.touch(Button.LEFT)
    assert "rotation = 270" in table.machine.run(f"cat {DATA}/settings.toml")


def test_a_keyboard_moves_chooses_and_writes(start):
    table = start(TWO_PLAYERS).shows_the_same()
    table.play("back\nchoose Campaigns\nchoose Rename this one").play("choose Clear\ntype salt")
    table.play("choose Done")
    assert "salt" in table.machine.run("dicecup campaigns list")


def test_exit_to_a_console_gives_a_login_that_takes_keys(start, machine):
    table = start(TWO_PLAYERS).shows_the_same()
    table.play("back\nchoose Kiosk\nchoose Exit to a console").play("right")
    kiosk_screen = machine.display()
    machine.press("ret")
    machine.until("grep -q 'kiosk login:' /dev/vcs1")
    machine.press("p", "i")
    machine.until("grep -q 'kiosk login: pi ' /dev/vcs1")
    assert machine.service("ActiveState") == "inactive"
    assert 0 < machine.display().mean() < kiosk_screen.mean() / 4, "the console is not on show"
    machine.run("systemctl start dicecup")
    table.twin.viewer.navigator.go_home()
    table.shows_the_same()
