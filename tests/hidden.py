"""For each game's example campaign, scripts that differ only in what one seat keeps hidden."""

from typing import NamedTuple


class Secret(NamedTuple):
    seat: int | None  # none if the game hides nothing
    scripts: list[str]


def _samsara(spares):
    return f"""
    choose Begin scene
    ok
    roll g6 b6 {spares}
    peek
    choose g6 b6
    release
    roll g5 g5 g2 g1 b3
    peek
    ok
    release
    roll t6 t6 t5 t2
    peek
    choose t6 t6
    release
    ok 2
    choose Director pushes
    choose At The Courier
    peek
    choose t2
    release
    """


def _unistat(pick):
    return f"""
    choose Begin a conflict
    choose Diver
    choose Archivist
    peek
    choose {pick}
    release
    peek
    choose Strong
    release
    """


def _dice(notation, dice):
    return f"""
    roll d8:3
    clear
    choose Secret rolls
    peek
    choose Choose a roll
    choose {notation}
    release
    roll {dice}
    clear
    back
    """


_CONTEST = """
choose A full contest
choose Duellist
choose Guards
choose Physical
choose How Duellist acts
choose Fencing
back
roll d12:11
ok
roll d12:2
"""
_KARMAIC = """
choose Monk
choose A karmaic action
choose Thought
choose Basic
roll d6:5
ok
choose Outlaw
choose A karmaic decision
choose A negative issue
roll d20:3 d20:17
"""
SECRETS = {
    "samsara": Secret(1, [_samsara("g1 g2 b1"), _samsara("g5 g3 b4")]),
    "contest": Secret(None, [_CONTEST]),
    "unistat": Secret(1, [_unistat("Top"), _unistat("Many")]),
    "karmaic": Secret(None, [_KARMAIC]),
    "dice": Secret(0, [_dice("d20", "d20:4"), _dice("2d6", "d6:6 d6:5")]),
    "rolloff": Secret(None, ["roll d20:7"]),
}
