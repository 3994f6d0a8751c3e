"""A tap on a phone puts a die right, in each game."""

from dataclasses import replace

import pytest

from kiosk.ui.faces import Face
from vision.kinds import Kind

DUEL = "choose A full contest\nchoose Duellist\nchoose Captain\nchoose Physical\n"
PICKED = (
    "choose Begin a conflict\nchoose Diver\nchoose Archivist\n"
    "peek\nchoose Strong\nrelease\npeek\nchoose Top\nrelease\n"
)
ROLLED = PICKED + "choose Reveal\nroll d12:9 d8:2 d8:3\nroll d20:14\n"


@pytest.mark.parametrize(
    ("game", "script", "misread", "right", "told"),
    [
        ("contest", DUEL + "roll d12:9", Face(Kind.D12, 9), 6, "Duellist rolls 6 (corrected)"),
        ("unistat", ROLLED, Face(Kind.D12, 9), 6, "Diver rolls 6, 3, 2 (corrected)"),
        (
            "karmaic",
            "choose Monk\nchoose A karmaic decision\nok\nroll d20:9 d20:2",
            Face(Kind.D20, 9),
            6,
            "Monk rolls (corrected): 2 + 6",
        ),
    ],
)
def test_a_die_is_put_right_on_its_rollers_phone(playing, game, script, misread, right, told):
    table = playing(game, script)
    misread = replace(misread, colour="" if game == "contest" else "blue")
    meant = (misread,), (replace(misread, value=right),)
    (fix,) = (pick for pick in table.phone(1).view.picks if (pick.dice, pick.choice.dice) == meant)
    fix.choice.act()
    assert table.told[-1].startswith(told)
