"""Whether the kiosk's own Wi-Fi can start, for `dicecup doctor`."""

import re
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from kiosk.health.findings import Finding, Verdict

PROFILE = Path("/etc/NetworkManager/system-connections/dicecup-hotspot.nmconnection")
IW = "/usr/sbin/iw"


def examine_hotspot() -> Iterator[Finding]:
    """Says nothing where the installer has set none up."""
    with suppress(OSError):
        if PROFILE.exists():
            rules = subprocess.run([IW, "reg", "get"], capture_output=True, text=True).stdout
            if country := re.search(r"^global\ncountry ([A-Z]{2})", rules, re.MULTILINE):
                yield Finding("Hotspot", Verdict.OK, f"The Wi-Fi country is {country[1]}")
            else:
                advice = "run the installer with --hotspot --country GB, or your own, and reboot"
                yield Finding("Hotspot", Verdict.FAULT, f"No Wi-Fi country is set: {advice}")
