"""The emulator is killed, so all that the kernel had not yet written to its disk is lost."""

import base64

from tests.kit import BID, TWO_PLAYERS
from tests.vm.conftest import DATA
from tests.vm.mirror import Mirror

BY_HAND = "ok\nchoose Enter by hand\npeek\ntype 63142\nok\n"


def test_a_power_cut_in_mid_round_loses_nothing_that_was_shown(machine, start, kiosk, tmp_path):
    table = start(TWO_PLAYERS).shows_the_same()
    # The kernel would otherwise write everything out by itself, within half a minute.
    machine.run("sync; sysctl vm.dirty_writeback_centisecs=0; mount -o remount,commit=3600 /")
    machine.run("echo never synced > /root/control")
    table.play(BY_HAND).play("release").play(BID)
    assert len(table.twin.table.hand_of(1).bid) == 2
    machine.cut_power()

    machine.boot()
    assert machine.run("cat /root/control 2>/dev/null || true") == "", "the cut lost nothing at all"
    Mirror(machine, kiosk()).shows_the_same()
    machine.run("systemctl stop dicecup")
    (tmp_path / "after/campaigns").mkdir(parents=True)
    stored = base64.b64decode(machine.run(f"base64 {DATA}/campaigns/1.sqlite"))
    (tmp_path / "after/campaigns/1.sqlite").write_bytes(stored)
    assert kiosk(folder="after").table == table.twin.table
