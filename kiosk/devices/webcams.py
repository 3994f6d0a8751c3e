"""Lists the USB cameras that are plugged in, without opening them."""

from contextlib import suppress
from pathlib import Path

VIDEO_DEVICES = Path("/sys/class/video4linux")


def webcams() -> dict[int, str]:
    """Each one's name, by its number. Only Linux tells, and a Pi has many other video devices."""
    found = {}
    for device in VIDEO_DEVICES.glob("video[0-9]*"):
        with suppress(OSError):  # it may be unplugged at this moment
            on_usb = (device / "device/subsystem").resolve().name == "usb"
            gives_pictures = (device / "index").read_text().strip() == "0"
            if on_usb and gives_pictures:
                name = (device / "name").read_text(errors="replace").partition(":")[0].strip()
                found[int(device.name.removeprefix("video"))] = name
    return dict(sorted(found.items()))
