import shutil

import pytest

from kiosk.app.rescue import Ending
from kiosk.cli.play import TO_CONSOLE
from kiosk.health.first_start import offer_first_start
from kiosk.signals import CameraState
from kiosk.storage.settings_file import load_settings
from tests.kit import FIRST_HAND, TWO_PLAYERS
from tests.live import Live
from tests.pico import ROOT, until

TO_THE_CAMERA = "ok\nok 2\n"
NO_CAMERA = '[camera]\nsource = "none"'


@pytest.fixture
def appliance(kiosk):
    def start(script="", **options):
        table = kiosk(**options)
        offer_first_start(table.viewer, table.host.health)
        return table.play(script)

    return start


def test_it_walks_through_rotation_buttons_camera_and_calibration(appliance):
    table = appliance("expect Welcome\nleft\nexpect 270°\nok", real=True)
    table.play("left\nright\nback\npeek\nrelease\nexpect Press each\nok\nexpect All five work\nok")
    assert table.play("right\nexpect It should see the whole tray").host.screen().view.picture
    table.play("ok\nchoose Calibrate now\nexpect Calibrate · 1")
    settings = load_settings(table.folder.path)
    assert (settings.display.rotation, settings.camera.source != "pi") == (270, True)
    assert appliance().viewer.navigator.at_home


def test_one_press_skips_it_for_good(appliance):
    assert appliance("back").viewer.navigator.at_home
    assert appliance().viewer.navigator.at_home


def test_one_back_too_many_does_not_skip_it(appliance):
    table = appliance("ok\nback 3\nexpect Skip the set-up?\nback\nexpect Welcome")
    assert table.play("back\nchoose Skip it").viewer.navigator.at_home


def test_it_returns_after_a_restart_in_the_middle_with_what_was_set(appliance):
    appliance("right\nok")
    appliance("expect Welcome\nexpect 90°")


def test_a_missing_camera_is_named_and_no_calibration_is_offered(appliance):
    table = appliance(TO_THE_CAMERA)
    table.host.handle(CameraState("No Pi camera was found"))
    table.play("expect No Pi camera was found\nok\nexpect nothing to calibrate\nok")
    assert table.viewer.navigator.at_home


def test_it_never_interrupts_a_kiosk_that_has_been_played(kiosk, appliance, tmp_path):
    assert kiosk(TWO_PLAYERS + FIRST_HAND).page == appliance().page
    kiosk("menu\nchoose Campaigns\nchoose New campaign")
    assert appliance().viewer.navigator.at_home
    shutil.copytree(ROOT / "tests/fixtures/contest-1", tmp_path / "released")
    assert appliance(folder="released").viewer.navigator.at_home


@pytest.mark.parametrize(
    ("options", "offered"),
    [(["--appliance"], True), (["--appliance", "--sim"], False), ([], False)],
)
def test_only_the_appliance_offers_it(dicecup, monkeypatch, options, offered):
    launches = []
    monkeypatch.setattr("kiosk.ui.window.close_on_sigterm", lambda: None)
    monkeypatch.setattr(
        "kiosk.app.rescue.keep_playing",
        lambda data, launch: launches.append(launch) or Ending(False),
    )
    dicecup("run", *options)
    assert [launch.first_start for launch in launches] == [offered]


def test_a_builder_at_its_own_keyboard_can_get_back_to_a_console(tmp_path):
    (tmp_path / "settings.toml").write_text(NO_CAMERA)

    def person(live):
        live.sees("Welcome").key("back").sees("Calibration is in the menu").key("back")
        live.choose("Kiosk").choose("Exit to a console")
        live.sees("sudo reboot").choose("Exit to a console")
        until(lambda: live.host.kiosk.left)

    assert Live(tmp_path, first_start=True).run(person) == Ending(chosen=True, to_console=True)
    service = (ROOT / "systemd/dicecup.service").read_text()
    assert f'= "{TO_CONSOLE}" ]; then systemctl --no-block start getty@tty1' in service


def test_a_kiosk_that_cannot_start_also_offers_a_console(tmp_path):
    (tmp_path / "settings.toml").write_text("?")
    live = Live(tmp_path)
    live.close_window = lambda: None
    ending = live.run(lambda live: live.sees("have a mistake").choose("Exit to a console"))
    assert ending == Ending(chosen=True, at_fault=True, to_console=True)
