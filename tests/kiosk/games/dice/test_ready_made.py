"""Ready-made rolls, as shipped and as a table edits them."""

from itertools import product

import pytest

from kiosk.games.dice.ready_made import FILE_NAME, SHIPPED, ready_made_rolls
from kiosk.storage import exchange
from rules.notation.outcomes import chances_of
from tests.kit import pixels

ROLLS = {roll.name: roll for roll in ready_made_rolls(SHIPPED.parent)}


@pytest.mark.parametrize("name", ROLLS)
def test_each_can_be_made_at_the_ends_of_its_ranges(name):
    asks = ROLLS[name].asks
    for ends in product(*((each.least, each.most) for each in asks)):
        expression, outcomes = ROLLS[name].made(
            {a.name: n for a, n in zip(asks, ends, strict=True)}
        )
        assert 0 < sum(chances_of(outcomes, expression).values()) <= 1


@pytest.mark.parametrize(
    ("name", "dice", "outcome"),
    [
        ("Disadvantage", "d20:1 d20:20", "natural 1"),
        ("Against a target", "d20:20", "success, natural 20"),
        ("Move", "g3 g3", "partial success"),
        ("Zero dice", "g6 g6", "full success"),
        ("Four Fate dice", "fate:-1 fate:0 fate:0 fate:1", "tie"),
        ("Trait and wild die", "d6:1; d6:1", "critical failure"),
        ("Trait and wild die", "d6:1; d6:6; d6:2", "raise"),
        ("Skill", "tens:90 d10:6", "failure"),
        ("Bonus dice", "tens:20 tens:70 d10:5", "hard success"),
        ("Penalty dice", "tens:0 tens:70 d10:10", "fumble"),
    ],
)
def test_each_names_its_outcome(playing, name, dice, outcome):
    table = playing("dice", f"choose Ready-made\nchoose {name}\nok {len(ROLLS[name].asks)}")
    for throw in dice.split(";"):
        table.play(f"clear\nroll {throw}")
    assert table.table.roll.outcome == outcome


def test_advantage_with_a_modifier_takes_at_most_eight_presses(playing):
    table = playing("dice", "choose Choose a roll\nok\nchoose 2d6\nroll g1 g2\nclear")
    table.play("tally\nchoose Ready-made\nchoose Advantage\nright 2\nok\ntally Presses")
    assert table.table.roll.notation == "2d20kh1+5" and int(table.told[-1].split()[1]) <= 8


def test_a_saved_one_keeps_its_outcomes_through_an_export(playing, tmp_path):
    table = playing("dice", "seat 1\nchoose Ready-made\nchoose Move\nok\nchoose Save this\nok")
    (file := tmp_path / "out.json").write_bytes(
        exchange.export(table.viewer.campaign.journal, False)
    )
    table.play(f"campaign {file}").phone(1).choose("Roll 1")
    table.play("roll g1 g2\nexpect Miss")


def test_a_table_edits_its_own_copy_and_a_mistake_names_its_line(playing):
    table = playing("dice", "choose Ready-made\nchoose Edit these\nback")
    copy = table.folder.path / FILE_NAME
    copy.write_text(copy.read_text().replace("partial success", "weak hit"))
    table.play("choose Ready-made\nchoose Move\nexpect Weak hit 44%\nback 2")
    copy.write_text('[[roll]]\nname = "Mine"\ndice = "d6+$luck"')
    table.play("choose Ready-made\nexpect line 1: Nothing asks for $luck")


def test_a_long_outcome_stays_in_its_panel(playing):
    table = playing("dice", "choose Ready-made\nchoose Trait and wild")
    assert "Two raises or more" in table.words
    below = pixels(table.host.screen())[480 * 3 * 180 : 480 * 3 * 200]
    assert below == below[:3] * (480 * 20)
