"""The machine's disk, in three cached layers: Debian, the installer's work, and today's source."""

import hashlib
import shutil
import ssl
import subprocess

from tests.pico import ROOT
from tests.vm import image
from tests.vm.machine import KERNEL_OPTIONS, QEMU, Machine

_PACKAGES = "dicecup firmware kiosk rules vision"
_SOURCE = f"LICENSE README.md pyproject.toml systemd {_PACKAGES}"
_INSTALL = "/src/systemd/install.sh --hotspot --country gb 2>&1 | tee /root/install.log"
_UPDATE = f"""
    cd /opt/dicecup/current
    bin/pip install --quiet --no-deps --requirement /src/systemd/requirements.txt
    cd lib/python3*/site-packages
    for package in {_PACKAGES}; do rm -rf $package; cp -r /src/$package .; done
    python3 -m compileall -q -x training {_PACKAGES}"""


def overlay(name, under):
    """A disk that starts as the other one, and leaves that unchanged."""
    disk, kind = image.HOME / name, "raw" if under == image.BASE else "qcow2"
    create = ["qemu-img", "create", "-q", "-f", "qcow2", "-b", under, "-F", kind, disk]
    subprocess.run(create, check=True)
    return disk


def debian_disk():
    if not image.BASE.exists():
        draft, log = image.unconfigured_disk(), image.HOME / "configure.log"
        options = [
            *("-nic", "none", "-no-reboot", "-serial", f"file:{log}"),
            *("-append", f"{KERNEL_OPTIONS} first=/opt/guest/configure"),
            *("-drive", f"if=virtio,format=raw,cache=unsafe,file={draft}"),
        ]
        subprocess.run([*QEMU, *options], check=True)
        assert "The disk is configured." in log.read_text(), f"see {log}"
        draft.rename(image.BASE)
    return image.BASE


def _files(paths):
    listed = ["git", "ls-files", "-co", "--exclude-standard", "--", *paths.split()]
    names = subprocess.check_output(listed, cwd=ROOT, text=True).splitlines()
    return sorted(name for name in set(names) if (ROOT / name).exists())


def _layer(name, under, made_from, script, kernel_options=""):
    """It is made again when one of those files changes, or the layer under it."""
    digest = hashlib.sha256(f"{under.stat().st_mtime_ns}".encode())
    for file in _files(made_from):
        digest.update(file.encode() + (ROOT / file).read_bytes())
    disk = image.HOME / f"{name}-{digest.hexdigest()[:12]}.qcow2"
    if disk.exists():
        return disk
    for stale in image.HOME.glob(f"{name}-*.qcow2"):
        stale.unlink()
    machine = Machine(overlay("draft.qcow2", under), online=True)
    subprocess.run(
        ["cp", "--parents", "-t", machine.shared, *_files(_SOURCE)], cwd=ROOT, check=True
    )
    shutil.copy(ssl.get_default_verify_paths().cafile, machine.shared / "certificates")
    try:
        machine.boot(kernel_options)
        machine.run("nm-online --quiet --timeout 120; rm -rf /src; cp -r /mnt /src")
        machine.run(f"export PIP_CERT=/src/certificates; {script}")
        machine.shut_down()
    finally:
        machine.close()
    return machine.disk.rename(disk)


def kiosk_disk():
    """The installer is slow under emulation, so it runs again only when it has itself changed."""
    installed = _layer("installed", debian_disk(), "systemd :!systemd/requirements.txt", _INSTALL)
    return _layer("updated", installed, _SOURCE, _UPDATE, "systemd.mask=dicecup.service")
