"""make chroots: the installer, the service and the tests, on each release's own packages."""

import time

import pytest

from tests.appliance.machine import Machine
from tests.pico import until

INSTALL = "/src/systemd/install.sh"
DATA = "/var/lib/dicecup"
STORED = f"cd {DATA} && sha256sum settings.toml campaigns/2.sqlite backups/2/*.sqlite"
SHUT_DOWN_FROM_THE_MENU = """
import sys, threading, time, pygame
from kiosk.cli.main import main

def press():
    time.sleep(5)
    # The first Escape skips the first start.
    for key in "ESCAPE ESCAPE LEFT RETURN LEFT RETURN RIGHT RETURN".split():
        for kind in (pygame.KEYDOWN, pygame.KEYUP):
            pygame.event.post(pygame.event.Event(kind, key=getattr(pygame, "K_" + key)))
        time.sleep(1)

if __name__ == "__main__":
    threading.Thread(target=press).start()
    sys.exit(main(["run", "--appliance"]))
"""


@pytest.fixture(scope="module", params=["bookworm", "trixie"])
def machine(request):
    machine = Machine(request.param)
    machine.boot()
    try:
        machine.run(INSTALL)
        machine.run("cd /root; chmod 700 .; dicecup campaigns example > salt.toml")
        machine.run("dicecup campaigns import /root/salt.toml; systemctl start dicecup-backup")
        yield machine
    finally:
        machine.halt()
        machine.remove()


def is_playing(machine):
    return machine.service("SubState") == "running"


def test_it_runs_unprivileged_and_can_write_only_its_data(machine):
    process = machine.service("MainPID")
    status = machine.run(
        f"ps -o user= {process}; grep -E 'CapBnd|NoNewPrivs' /proc/{process}/status"
    )
    assert status.split() == ["dicecup", "CapBnd:", "0" * 16, "NoNewPrivs:", "1"]
    writable = f"for place in /etc /opt /home {DATA}; do [ ! -w $place ] || echo $place; done"
    assert machine.run(f"nsenter --mount --target {process} sh -c '{writable}'") == DATA
    assert machine.run(f"find {DATA} ! -user dicecup") == ""
    machine.run(
        "cd /etc/systemd/system; systemd-analyze verify --recursive-errors=no dicecup*.*[er]"
    )
    assert "dicecup-backup.timer" in machine.run("systemctl list-timers")


def test_the_camera_process_can_start_within_the_hardening(machine):
    until(lambda: "No Pi camera library" in machine.run("journalctl --unit dicecup"))


def test_the_pages_are_served_within_the_hardening(machine):
    fetch = "import urllib.request as r; print(r.urlopen('http://127.0.0.1:8080/table').read())"
    machine.run(f"sed -i 's/^#* *address = .*/address = \"127.0.0.1:8080\"/' {DATA}/settings.toml")
    machine.run(f"echo '{{\"serving\": true}}' | runuser -u dicecup tee {DATA}/phones.json")
    machine.run("systemctl restart dicecup; sleep 5")
    assert "Between scenes" in machine.run(f'python3 -c "{fetch}"')
    machine.run(f"rm {DATA}/phones.json; systemctl restart dicecup")


def test_a_second_run_upgrades_and_a_failed_one_changes_nothing(machine):
    stored, first = machine.run(STORED), machine.run("readlink /opt/dicecup/current")
    machine.run("systemctl mask NetworkManager")  # the container shares its host's network
    assert "Its password is " in machine.run(f"{INSTALL} --hotspot")
    assert machine.run("stat -c %a /etc/NetworkManager/system-connections/dicecup-*") == "600"
    second = machine.run("readlink /opt/dicecup/current")
    assert (second != first, machine.run("echo /opt/dicecup/release-*")) == (True, second)
    process = machine.service("MainPID")
    machine.run("cp -a /src /broken; echo 'raise OSError' > /broken/kiosk/faults.py")
    assert "is as it was" in machine.run("! /broken/systemd/install.sh 2>&1")
    assert machine.run("echo /opt/dicecup/release-*") == second
    assert (machine.run(STORED), machine.service("MainPID")) == (stored, process)


@pytest.mark.parametrize("signal", ["KILL", "STOP"])
def test_a_killed_or_frozen_kiosk_is_started_again(machine, signal):
    process = machine.service("MainPID")
    machine.run(f"kill -{signal} {process}")
    until(lambda: machine.service("MainPID") != process and is_playing(machine), 120)


def test_broken_settings_cause_no_restart_loop(machine):
    machine.run(f"echo '?' >> {DATA}/settings.toml; systemctl restart dicecup")
    process = machine.service("MainPID")
    time.sleep(35)  # past the watchdog
    assert (machine.service("MainPID"), is_playing(machine)) == (process, True)
    assert "settings.toml" in machine.run("journalctl --unit dicecup --lines 5")
    machine.run(f"sed -i '$d' {DATA}/settings.toml; systemctl restart dicecup")


def test_the_doctor_pauses_the_kiosk(machine):
    report = machine.run("dicecup doctor || [ $? = 1 ]")
    assert ("ok     Libraries" in report, "FAULT  Libraries" in report) == (True, False)
    assert ("ok     Storage" in report, "FAULT  Camera" in report) == (True, True)
    until(lambda: is_playing(machine))


def test_the_tests_pass_on_its_libraries(machine):
    machine.run("python3 -m venv --system-site-packages /root/tests")
    pip = "/root/tests/bin/pip install --quiet"
    machine.run(f"{pip} --no-deps --requirement /src/systemd/requirements.txt /src")
    machine.run(f"{pip} hypothesis icepool pytest pytest-xdist pyyaml")
    print(
        machine.run(
            "cd /src; /root/tests/bin/pytest -q -n auto --dist loadgroup --tb=short | tail -60"
        )
    )


def test_the_menu_switches_it_off_and_it_boots_into_the_game(machine):
    override = "etc/systemd/system/dicecup.service.d/presses.conf"
    machine.write("opt/presses.py", SHUT_DOWN_FROM_THE_MENU)
    machine.write(
        override, "[Service]\nExecStart=\nExecStart=/opt/dicecup/current/bin/python /opt/presses.py"
    )
    machine.run("systemctl daemon-reload; systemctl restart dicecup")
    assert machine.container.wait(120) == 0
    (machine.root / override).unlink()
    machine.boot()
    assert is_playing(machine)


def test_uninstalling_keeps_the_campaigns(machine):
    stored = machine.run(STORED)
    machine.run(f"{INSTALL} --uninstall; {INSTALL} --uninstall")
    left = machine.run("find /etc /opt /usr/local -name '*dicecup*'; pgrep -u dicecup || true")
    assert (left, machine.run(STORED)) == ("/etc/systemd/system/dicecup.service.d", stored)
