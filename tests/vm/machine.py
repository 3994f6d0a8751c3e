"""An arm64 machine under QEMU, with a display, a keyboard, USB and a root shell.

Its clock counts instructions, one to a nanosecond. So its watchdogs and time-outs do not depend on
how busy this computer is.
"""

import base64
import json
import shutil
import socket
import subprocess
import time
from pathlib import Path
from tempfile import mkdtemp

import cv2

from tests.pico import until
from tests.vm import image

PANEL = 720, 1280  # as the Touch Display 2 is: portrait
PATIENCE = 3600  # seconds, on a computer that is busy with much else
QEMU = [
    *("nice", "-n", "10", "qemu-system-aarch64", "-M", "virt", "-cpu", "cortex-a76", "-smp", "1"),
    *("-m", "2G", "-display", "none", "-kernel", image.KERNEL, "-initrd", image.INITRD),
]
KERNEL_OPTIONS = "console=ttyAMA0 quiet panic=1 mitigations=off"


def _connected(path):
    line = socket.socket(socket.AF_UNIX)
    until(lambda: line.connect_ex(str(path)) == 0, PATIENCE)
    line.settimeout(PATIENCE)
    return line.makefile("rw", encoding="ascii")


class Machine:
    """Only the installer needs the network, so any other boot is cut off from it."""

    def __init__(self, disk, *, online=False):
        self.disk, self._online = disk, online
        self.scratch = Path(mkdtemp(prefix="dicecup-vm-"))
        self.shared = self.scratch / "shared"  # the machine reads this as /mnt
        self.shared.mkdir()

    def boot(self, kernel_options=""):
        scratch = self.scratch
        options = [
            ("-append", f"{KERNEL_OPTIONS} {kernel_options}"),
            ("-icount", "shift=0"),
            ("-serial", f"file:{image.HOME}/console.log"),
            ("-qmp", f"unix:{scratch}/monitor,server=on,wait=off"),
            ("-drive", f"if=virtio,format=qcow2,file={self.disk}"),
            ("-netdev", f"user,id=net,restrict={'off' if self._online else 'on'}"),
            ("-device", "virtio-net-pci,netdev=net,romfile="),
            ("-virtfs", f"local,path={self.shared},mount_tag=shared,security_model=none"),
            ("-chardev", f"socket,id=agent,path={scratch}/agent,server=on,wait=off"),
            ("-device", "virtio-serial-pci"),
            ("-device", "virtserialport,chardev=agent,name=agent"),
            ("-device", "virtio-rng-pci"),
            ("-device", f"virtio-gpu-pci,xres={PANEL[0]},yres={PANEL[1]}"),
            ("-device", "virtio-keyboard-pci"),
            ("-device", "qemu-xhci"),
        ]
        self.qemu = subprocess.Popen([*QEMU, *(word for option in options for word in option)])
        self._agent, self._monitor = _connected(scratch / "agent"), _connected(scratch / "monitor")
        self._monitor.readline()
        self.monitor("qmp_capabilities")
        assert self._agent.readline() == "ready\n"
        self.run("mount -t 9p -o trans=virtio shared /mnt")
        return self

    def run(self, script):
        """As root."""
        print(base64.b64encode(script.encode()).decode(), file=self._agent, flush=True)
        status, _, output = self._agent.readline().partition(" ")
        output = base64.b64decode(output).decode().strip()
        assert status == "0", f"{script}\n{output[-4000:]}"
        return output

    def until(self, script, seconds=40):
        """Waits for a script to succeed. The seconds are the machine's own."""
        return self.run(
            f"until ({script}) &>/dev/null || ((SECONDS > {seconds})); do sleep 2; done; {script}"
        )

    def service(self, field):
        return self.run(f"systemctl show dicecup --value --property {field}")

    def monitor(self, command, arguments=None):
        message = {"execute": command, "arguments": arguments or {}}
        print(json.dumps(message), file=self._monitor, flush=True)
        answer = next(each for each in map(json.loads, self._monitor) if "event" not in each)
        assert "error" not in answer, answer

    def keys(self, *changes):
        """Each change is a key, by QEMU's name for it, and whether it goes down."""
        events = [
            {"type": "key", "data": {"down": down, "key": {"type": "qcode", "data": key}}}
            for key, down in changes
        ]
        self.monitor("input-send-event", {"events": events})

    def press(self, *keys):
        for key in keys:
            self.keys((key, True), (key, False))

    def display(self):
        """What the panel shows, as a BGR picture."""
        self.monitor("screendump", {"filename": f"{self.scratch}/display.ppm"})
        return cv2.imread(f"{self.scratch}/display.ppm")

    def plug_in_stick(self, file):
        drive = {"driver": "file", "node-name": "stick-image", "filename": str(file)}
        self.monitor("blockdev-add", drive)
        stick = {"driver": "usb-storage", "id": "stick", "drive": "stick-image", "removable": True}
        self.monitor("device_add", stick)

    def pull_out_stick(self):
        self.monitor("device_del", {"id": "stick"})
        time.sleep(1)
        self.monitor("blockdev-del", {"node-name": "stick-image"})

    def cut_power(self):
        self.qemu.kill()
        self.qemu.wait()

    def shut_down(self):
        self.run("systemd-run --quiet --on-active=1 --timer-property=AccuracySec=1 poweroff")
        self.qemu.wait(PATIENCE)

    def close(self):
        self.cut_power()
        shutil.rmtree(self.scratch)
