import pygame
import pytest

from kiosk.devices import webcams
from kiosk.storage.settings_file import commented_defaults, last_good_settings, load_settings
from tests.kit import FIRST_HAND, TWO_PLAYERS
from tests.live import Live
from tests.pico import until

SETTINGS = "menu\nchoose Kiosk\nchoose Settings\n"
TURN = SETTINGS + "choose Turn the screen\nright\nok\n"


def stored(table):
    return (table.folder.path / "settings.toml").read_text(encoding="utf-8")


def test_a_change_alters_its_own_line_and_keeps_every_comment(kiosk):
    mine = commented_defaults().replace("rotation = 0", "rotation = 0  # Zoë's mount") + "# End\n"
    table = kiosk(settings=" ")
    (table.folder.path / "settings.toml").write_text(mine, encoding="utf-8")
    table.play(TURN + "choose Sound\nexpect Sound Off")
    assert stored(table) == mine.replace("rotation = 0", "rotation = 90").replace(
        "sound = true", "sound = false"
    )
    assert last_good_settings(table.folder.path).display.rotation == 90


@pytest.mark.parametrize(
    "settings",
    [
        "# nothing yet",
        "[pins]\nok = 12",
        "[Display]\nROTATION = 0\n[pins]\nok = 12",
        "\ufeff[display]\r\nsound = true\r\n\r\n[pins]\r\nok = 12\r\n",
        "display.sound = true\npins.ok = 12",
        "display.sound = true\npins.ok = 12\ndisplay.peek = 'hold'",
        "display = { sound = true }\n[pins]\nok = 12",
    ],
)
def test_a_file_is_changed_however_it_was_written(kiosk, settings):
    table = kiosk(settings=settings)
    before = load_settings(table.folder.path)
    table.play(TURN)
    turned = before.display.model_copy(update={"rotation": 90})
    assert load_settings(table.folder.path) == before.model_copy(update={"display": turned})


def test_a_new_key_goes_above_the_next_sections_comment(kiosk):
    table = kiosk(TURN, settings="[display]\nwidth = 480\n\n# My pins\n[pins]\n")
    assert stored(table) == "[display]\nwidth = 480\nrotation = 90\n\n# My pins\n[pins]\n"


def test_a_file_with_a_mistake_is_named_and_left_alone(kiosk):
    table = kiosk()
    (table.folder.path / "settings.toml").write_text("[display]\nrotaton = 90")
    table.play(SETTINGS + "choose Sound\nexpect line 2: rotaton is unknown\nexpect Sound On")
    assert stored(table) == "[display]\nrotaton = 90"


def test_peek_changes_at_once_and_outlasts_a_restart(kiosk):
    table = kiosk(TWO_PLAYERS + FIRST_HAND + SETTINGS)
    table.play("choose Peek\nchoose Peek's time-out\nchoose 3 seconds\nmenu\nback")
    for each in table, kiosk():
        assert each.play("peek\nrelease\nwait 2").host.screen().private_to == "Player 1"
        assert each.play("wait 2").host.screen().private_to == ""


def test_a_colour_that_is_taken_is_swapped(kiosk):
    table = kiosk(SETTINGS + "choose Good dice\nchoose Red")
    colours = {"good": "red", "bad": "black", "trouble": "white"}
    assert dict(load_settings(table.folder.path).colours) == table.host.screen().colours == colours


def test_the_settings_are_behind_the_directors_code(kiosk):
    table = kiosk()
    table.folder.code.set(["ok", "ok", "left", "left"])
    assert table.play(SETTINGS).page == "code"
    assert table.play("ok 2\nleft 2").page == "settings"


def test_only_real_webcams_are_offered_by_name(kiosk, tmp_path, monkeypatch):
    devices = [(0, "platform", 0, "rp1-cfe"), (8, "usb", 0, "C270: C270"), (9, "usb", 1, "C270")]
    for number, bus, index, name in devices:
        device = tmp_path / f"video{number}"
        (device / "device").mkdir(parents=True)
        (device / "device/subsystem").symlink_to(tmp_path / bus)
        (device / "index").write_text(f"{index}\n")
        (device / "name").write_text(f"{name}\n")
    monkeypatch.setattr(webcams, "VIDEO_DEVICES", tmp_path)
    table = kiosk(SETTINGS + "choose Camera\nexpect Pi camera now | C270 | No camera\nchoose C270")
    assert load_settings(table.folder.path).camera.source == 8


def test_the_running_kiosk_turns_its_screen_and_changes_its_camera(tmp_path):
    (tmp_path / "settings.toml").write_text('[camera]\nsource = "none"')

    def person(live):
        until(lambda: live.screen)
        live.key("back").choose("Kiosk").choose("Settings").choose("Turn the screen")
        live.sees("right way up").key("right").sees("90°")
        assert pygame.display.get_surface().get_size() == (480, 800)
        live.key("ok").choose("Camera").choose("Pi camera")
        until(lambda: any("Pi camera" in warning for warning in live.warnings))

    Live(tmp_path).run(person)
