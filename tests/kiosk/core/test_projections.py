"""A page is handed only what its viewer may know."""

import re

import pytest

from rules.refusal import RuleError
from tests.hidden import SECRETS
from tests.kit import example_kiosk
from tests.paths import ROOT


@pytest.mark.parametrize("game", ["samsara", "unistat", "dice"])
def test_only_its_holder_is_handed_a_secret(game, tmp_path):
    holder, handed = SECRETS[game].seat, []
    for variant, script in enumerate(SECRETS[game].scripts):
        table = example_kiosk(game, tmp_path / str(variant)).play(script)
        phones = {seat: table.host.phones.guests.at(seat).viewer for seat in table.viewer.seats}
        handed.append(
            {seat: repr(each.table) for seat, each in {**phones, None: table.viewer}.items()}
        )
        with pytest.raises(RuleError, match="another seat's secret"):
            phones[2].seen_by(holder)
        table.host.close()
    assert [seat for seat in handed[0] if handed[0][seat] != handed[1][seat]] == [holder]


def test_no_page_reaches_past_its_viewer_for_the_whole_table():
    pages = [file for part in ("games", "rolls") for file in (ROOT / "kiosk" / part).rglob("*.py")]
    reaching = [
        each for each in pages if re.search(r"campaign\.table|journal\.state", each.read_text())
    ]
    assert reaching == [ROOT / "kiosk/games/samsara/viewer.py"]


def test_a_phone_is_not_offered_the_kiosks_own_controls(playing):
    phone = playing("samsara", "choose Begin scene\nok").phone(0).choose("Menu")
    assert "Hold OK" not in phone.sent["page"]
    assert "Spell one" not in phone.choose("Players", "The Monk", "Pick a name").words
