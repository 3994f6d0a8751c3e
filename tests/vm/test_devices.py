"""A camera, radios, a GPIO chip and a USB stick, as the kernel gives them to the service."""

import json
import subprocess

import cv2

from kiosk.signals import CameraState
from kiosk.storage.exchange import export
from tests.kit import TWO_PLAYERS
from tests.vm.conftest import DATA, NO_CAMERA


def hues_on(display):
    """The sixths of the colour circle that fill a patch of the display."""
    hue, saturation, value = cv2.split(cv2.cvtColor(display, cv2.COLOR_BGR2HSV))
    sixths = (hue[(saturation > 200) & (value > 150)].astype(int) + 15) // 30 % 6
    return {sixth for sixth in range(6) if (sixths == sixth).sum() > 3000}


def test_a_v4l2_camera_opens_within_the_hardening(machine, start):
    machine.run("modprobe vivid node_types=1 num_inputs=1 input_types=0; udevadm settle")
    table = start(TWO_PLAYERS, NO_CAMERA.replace('"none"', "0"))
    table.twin.host.handle(CameraState())
    try:
        process = machine.until(
            "for id in $(pgrep -u dicecup); do for file in /proc/$id/fd/*; do"
            " if [ $file -ef /dev/video0 ]; then echo $id; fi; done; done | grep ."
        )
        status = machine.run(f"grep -E 'CapBnd|NoNewPrivs|Seccomp:' /proc/{process}/status")
        assert status.split()[1::2] == ["0" * 16, "1", "2"]
        table.play("back\nchoose Kiosk\nchoose Self-test")
        assert len(hues_on(machine.display())) < 6
        machine.press("ret")
        table.until(lambda: len(hues_on(machine.display())) == 6)  # the camera's colour bars
    finally:
        machine.run("systemctl stop dicecup; rmmod vivid")


def test_the_hotspot_starts_and_a_second_radio_joins_it_and_gets_the_table_view(machine, start):
    start(TWO_PLAYERS + "menu\nchoose Phones\nchoose Turn on")
    machine.run(
        """systemctl stop NetworkManager
        modprobe mac80211_hwsim radios=2; udevadm settle
        ip netns add phone
        iw phy "$(cat /sys/class/net/wlan1/phy80211/name)" set netns name phone
        systemctl start NetworkManager"""
    )
    machine.until("nmcli -g NAME,STATE connection | grep dicecup-hotspot:activated")
    assert "global\ncountry GB" in machine.run("iw reg get")
    password = machine.run("sed -n 's/.*Its password is //p' /root/install.log")
    phone = "ip netns exec phone"
    machine.run(f"{phone} ip link set wlan1 up")
    beacon = machine.until(f"{phone} iw wlan1 scan | grep -A40 'SSID: Dicecup'")
    assert ("PSK" in beacon, "MFP" in beacon) == (True, False)
    machine.run(
        f"""wpa_passphrase Dicecup {password} > /run/phone.conf
        {phone} wpa_supplicant -B -i wlan1 -c /run/phone.conf"""
    )
    lease = machine.run(f"{phone} busybox udhcpc -f -n -q -t 20 -s /bin/true -i wlan1")
    address = lease.partition("lease of ")[2].split()[0]
    machine.run(f"{phone} ip address add {address}/24 dev wlan1")
    assert "Player 2" in machine.until(f"{phone} busybox wget -qO- http://10.42.0.1:8080/table")


def test_the_doctor_reads_a_real_gpio_chips_label_and_the_wifi_country(machine):
    machine.run("systemctl stop dicecup; modprobe cfg80211; udevadm settle")
    # Raspberry Pi OS gives its chips to this group, and plain Debian does not.
    machine.run("chgrp gpio /dev/gpiochip0; chmod 660 /dev/gpiochip0")
    report = machine.run("dicecup doctor || [ $? = 1 ]")
    for words in "gpiochip0 (9030000.pl061)", "720 by 1280 through KMSDRM", "country is GB":
        assert words in report


def test_campaigns_go_to_a_usb_stick_and_come_back_within_the_hardening(machine, start, tmp_path):
    """The stick is in before the service starts, and is then pulled out and plugged in again."""
    stick = tmp_path / "stick.img"
    subprocess.run(["mkfs.vfat", "-F", "32", "-C", stick, "65536"], check=True, capture_output=True)

    def copy(number):
        name = f"::Dicecup/Campaign 1 - copy {number}.json"
        return subprocess.run(["mtype", "-i", stick, name], capture_output=True).stdout

    def plug_in():
        machine.plug_in_stick(stick)
        machine.until("grep /media/dicecup/ /proc/mounts")

    def pull_out():
        machine.until("! grep vfat /proc/mounts")
        machine.pull_out_stick()
        machine.until("! grep /media/dicecup/ /proc/mounts")
        subprocess.run(["fsck.vfat", "-n", stick], check=True)

    plug_in()
    table = start(TWO_PLAYERS).shows_the_same()
    table.play("back\nchoose Campaigns\nchoose USB stick")
    machine.press("ret")
    table.until(lambda: copy(1))
    pull_out()

    plug_in()
    machine.press("ret")
    table.until(lambda: copy(2))
    machine.press("left", "ret", "ret")  # Bring a campaign from it, and the first one
    machine.until(f"test -e {DATA}/campaigns/2.sqlite")
    pull_out()
    assert json.loads(copy(2)) == json.loads(export(table.twin.viewer.campaign.journal, True))
