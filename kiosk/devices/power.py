"""The Pi's own alarm for a supply that sags."""

from contextlib import suppress
from pathlib import Path

from kiosk.signals import PowerState

MONITORS = Path("/sys/class/hwmon")


def read_power(monitors: Path = MONITORS) -> PowerState:
    """The kernel raises the alarm for two seconds at a time, so ask at least that often."""
    for alarm in monitors.glob("*/in0_lcrit_alarm"):
        with suppress(OSError):
            if (alarm.parent / "name").read_text().strip() == "rpi_volt":
                return PowerState(low=alarm.read_text().strip() == "1")
    return PowerState()
