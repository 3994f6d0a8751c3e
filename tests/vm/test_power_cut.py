"""The emulator is killed, so all that the kernel had not yet written to its disk is lost."""

import base64

from tests.kit import TWO_PLAYERS
from tests.vm.conftest import DATA, twin_of
from tests.vm.mirror import Mirror

# Advice draws lots, so the twin would suggest another bid.
NO_ADVICE = "menu\nchoose Advice\nmenu\nback\n"


def test_a_power_cut_in_mid_round_loses_nothing_that_was_shown(machine, start, kiosk, tmp_path):
    table = start(TWO_PLAYERS + NO_ADVICE).shows_the_same()
    # The kernel would otherwise write everything out by itself, within half a minute.
    machine.run("sync; sysctl vm.dirty_writeback_centisecs=0; mount -o remount,commit=3600 /")
    machine.run("echo never synced > /root/control")
    table.play("ok\nchoose Enter by hand\npeek\ntype 63142").play("ok").play("ok\nrelease")
    shown = table.twin.table.hand_of(1)
    assert (len(shown.dice), len(shown.bid)) == (5, 2)
    machine.cut_power()

    machine.boot()
    assert machine.run("cat /root/control 2>/dev/null || true") == "", "the cut lost nothing at all"
    Mirror(machine, twin_of(kiosk)).shows_the_same()
    machine.run("systemctl stop dicecup")
    (tmp_path / "after/campaigns").mkdir(parents=True)
    stored = base64.b64decode(machine.run(f"base64 {DATA}/campaigns/1.sqlite"))
    (tmp_path / "after/campaigns/1.sqlite").write_bytes(stored)
    kept = kiosk(folder="after").table.hand_of(1)
    assert (kept.dice, kept.bid) == (shown.dice, shown.bid)
