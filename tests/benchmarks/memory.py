"""A process's peak memory, from Linux. What `getrusage` gives includes the parent's peak."""

from pathlib import Path


def peak_megabytes(status=None):
    """`status` is the text of another process's /proc/self/status."""
    status = status or Path("/proc/self/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) / 1000
