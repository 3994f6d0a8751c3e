"""Builds a disk with Debian 13 for arm64, once. It needs root, but no arm64 processor.

Unpacking several hundred packages under emulation would take most of an hour. So they are
unpacked here and recorded as such, and the machine's first boot only configures them.
"""

import lzma
import os
import re
import shutil
import subprocess
from pathlib import Path

from tests.pico import ROOT

HOME = Path(os.environ.get("DICECUP_VM", "/var/tmp/dicecup-vm"))
KERNEL, INITRD, BASE = HOME / "vmlinuz", HOME / "initrd", HOME / "base.img"

_MIRROR = os.environ.get("DICECUP_MIRROR", "http://deb.debian.org/debian")
_KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"
_SOURCES = f"deb [signed-by={_KEYRING}] {_MIRROR} trixie main\n"
_SYSTEM = """?essential apt busybox-static ca-certificates dbus dnsmasq-base iproute2 iw kbd kmod
    login mawk network-manager procps sudo systemd systemd-sysv udev wireless-regdb wpasupplicant"""
_BOOT_MODULES = ["virtio_pci", "virtio_blk", "crc32c_generic", "ext4"]
_GUEST = Path(__file__).with_name("guest")


def _run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def _installers_packages():
    script = (ROOT / "systemd/install.sh").read_text()
    return re.search(r"^packages=\((.*?)\)", script, re.DOTALL | re.MULTILINE)[1].split()


def _download(state):
    """The system's packages, and the kernel's."""
    for folder in "lists/partial", "archives/partial", "empty":
        (state / folder).mkdir(parents=True, exist_ok=True)
    (state / "sources.list").write_text(_SOURCES)
    (state / "status").touch()
    options = {
        "APT::Architecture": "arm64",
        "APT::Architectures": "arm64",
        "APT::Install-Recommends": "false",
        "APT::Sandbox::User": "root",
        "Dir::Cache": state,
        "Dir::State": state,
        "Dir::State::status": state / "status",
        "Dir::Etc::sourcelist": state / "sources.list",
        "Dir::Etc::sourceparts": state / "empty",
    }
    apt = [f"-o{name}={value}" for name, value in options.items()]
    _run("apt-get", *apt, "update")
    wanted = [*_SYSTEM.split(), *_installers_packages()]
    _run("apt-get", *apt, "install", "--yes", "--download-only", *wanted)
    needs = _run("apt-cache", *apt, "depends", "linux-image-arm64")
    kernel = re.search(r"Depends: (linux-image-\S+)", needs)[1]
    _run("apt-get", *apt, "download", kernel, cwd=state)
    return sorted(state.glob("archives/*.deb")), next(state.glob(f"{kernel}_*.deb"))


def _extract(package, root):
    unpack = 'dpkg-deb --fsys-tarfile "$0" | tar -xv --keep-directory-symlink -C "$1"'
    listed = _run("bash", "-o", "pipefail", "-c", unpack, package, root)
    return [name[1:].rstrip("/") or "/." for name in listed.splitlines()]


def _unpack(package, root):
    """Does what `dpkg --unpack` would, less the package's own scripts."""
    database, control = root / "var/lib/dpkg", HOME / "control"
    files = _extract(package, root)
    _run("dpkg-deb", "--control", package, control)
    fields = (control / "control").read_text().strip()
    name = re.search(r"^Package: (\S+)", fields, re.MULTILINE)[1]
    if "\nMulti-Arch: same" in fields:
        name += ":arm64"
    state = "unpacked" if (control / "postinst").exists() else "installed"
    for file in control.iterdir():
        file.rename(database / "info" / f"{name}.{file.name}")
    (database / "info" / f"{name}.list").write_text("\n".join(files) + "\n")
    with (database / "status").open("a") as status:
        status.write(f"{fields}\nStatus: install ok {state}\n\n")


def _pack_initrd(root, version):
    """Just enough to mount the disk."""
    tree = HOME / "initrd-tree"
    for folder in "dev", "disk", "modules":
        (tree / folder).mkdir(parents=True)
    shutil.copy(root / "usr/bin/busybox", tree)
    shutil.copy(_GUEST / "initrd-init", tree / "init")
    needed = _run("modprobe", "-d", root, "-S", version, "--show-depends", "-a", *_BOOT_MODULES)
    for number, module in enumerate(dict.fromkeys(re.findall(r"insmod (\S+)", needed))):
        (tree / f"modules/{number:02}.ko").write_bytes(lzma.decompress(Path(module).read_bytes()))
    _run("sh", "-c", 'find . | cpio --quiet -o -H newc >"$0"', INITRD, cwd=tree)
    shutil.rmtree(tree)


def unconfigured_disk():
    root, disk = HOME / "root", HOME / "draft.img"
    shutil.rmtree(root, ignore_errors=True)
    packages, kernel = _download(HOME / "apt")
    for folder in "bin", "lib", "sbin":
        (root / "usr" / folder).mkdir(parents=True)
        (root / folder).symlink_to(f"usr/{folder}")
    (root / "var/lib/dpkg/info").mkdir(parents=True)
    (root / "var/lib/dpkg/info/format").write_text("1\n")
    for package in packages:
        _unpack(package, root)
    _extract(kernel, root)
    version = next(root.glob("usr/lib/modules/*")).name
    _run("depmod", "--basedir", root, version)
    shutil.copy(root / f"boot/vmlinuz-{version}", KERNEL)
    _pack_initrd(root, version)
    shutil.copytree(_GUEST, root / "opt/guest")
    shutil.copytree(HOME / "apt/lists", root / "var/lib/apt/lists", dirs_exist_ok=True)
    (root / "etc/apt/sources.list").write_text(_SOURCES)
    disk.unlink(missing_ok=True)
    _run("mke2fs", "-q", "-t", "ext4", "-E", "lazy_itable_init=0", "-d", root, disk, "5G")
    shutil.rmtree(root)
    return disk
