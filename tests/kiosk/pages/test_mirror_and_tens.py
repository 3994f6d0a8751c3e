import cv2

from kiosk import signals
from kiosk.devices.simulator import SimulatedTray
from kiosk.devices.tray_watcher import TrayWatcher
from tests.vision.test_numerals import thrown
from vision.kinds import Kind
from vision.reading import Tray

COLOURS = "roll g1 g4\nok\nroll b2 b3\nok\nroll t2 t6\nok\n"


def seen_by(watcher_options, calibration, picture):
    tray = SimulatedTray()
    watcher = TrayWatcher(tray, {}, keep_frames=False, **watcher_options)
    watcher.obey(signals.Watch(calibration))
    watcher.obey(signals.Expect(frozenset({Kind.D8})))
    tray.show(picture)
    reports = (report for _ in range(8) for report in watcher.step())
    sightings = (each.sighting for each in reports if isinstance(each, signals.Sighted))
    reading = next(each.reading for each in sightings if each.tray is Tray.ROLLED)
    return reading.faces, reading.sure


def test_calibration_notices_a_mirror_and_corrects_it_as_the_setting_does(kiosk, tmp_path):
    mirrored = cv2.flip(thrown([("d8", 2)]), 1)
    cv2.imwrite(str(focus := tmp_path / "a.png"), cv2.flip(thrown([("white", 3), ("d8", 5)]), 1))
    steps = f"menu\nchoose Calibrate\nphoto {focus}\nexpect mirrors its picture\nok\nclear\nok\n"
    calibration = kiosk(steps + COLOURS + "clear\nok\nok", real=True).folder.calibration.load()
    assert calibration.mirrored
    assert seen_by({}, None, mirrored)[1] is False
    for options, known in (({}, calibration), ({"mirrored": True}, None)):
        assert seen_by(options, known, mirrored) == ([("d8", 2)], True)


def test_a_die_of_tens_is_taught_from_its_double_zero(kiosk):
    steps = "menu\nchoose Kiosk\nchoose Teach\nchoose A die of tens\nroll tens:00\n"
    steps += "expect Show the 00\nok\nroll tens:10\nexpect Show the 10\nok"
    lessons = kiosk(steps, real=True).folder.lessons.load()
    assert [(each.kind, each.value) for each in lessons] == [(Kind.TENS, 0), (Kind.TENS, 10)]
