"""Texts lose their control codes, and nothing else."""

import json

import pytest

from kiosk.games.registry import GAMES
from kiosk.storage import exchange
from rules.dice import parse_dice
from rules.refusal import RuleError
from rules.samsara.actions.characters import Rename, SetConcept
from tests.kit import TWO_PLAYERS, pixels

SCOTLAND = "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


@pytest.mark.parametrize("text", ["\U0001fa77", "\U0001fabf", SCOTLAND, "a\u00adb", "\u200f"])
def test_a_text_is_drawn_kept_and_exported_whole(kiosk, tmp_path, text):
    table = kiosk(TWO_PLAYERS)
    table.viewer.do(Rename(1, f"Ash {text}\x1b\u202e"))
    table.viewer.do(SetConcept(1, text))
    assert pixels(table.play("menu\nchoose Players\nchoose Ash").host.screen())
    (tmp_path / "saved.json").write_bytes(exchange.export(table.viewer.campaign.journal, True))
    for state in (kiosk().table, exchange.read_campaign(tmp_path / "saved.json", GAMES)[0]):
        assert (state.player(1).name, state.player(1).concept) == (f"Ash {text}", text)


def test_unseen_characters_are_no_name_and_spoil_no_notation(kiosk):
    with pytest.raises(RuleError, match="blank"):
        kiosk(TWO_PLAYERS).viewer.do(Rename(1, "\u200b"))
    assert parse_dice("\ufeffg6\u200b b4") == parse_dice("g6 b4")


def test_a_no_break_space_in_a_name_does_not_stop_an_import(playing, tmp_path):
    journal = playing("samsara").viewer.campaign.journal
    saved = json.dumps(json.loads(exchange.export(journal, True)))
    (tmp_path / "edited.json").write_text(saved.replace("The Courier", "The\\u00a0Courier"))
    assert exchange.read_campaign(tmp_path / "edited.json", GAMES)[0] == journal.state
