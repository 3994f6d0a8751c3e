"""Random presses that also wander through calibration, the self-test and the Director's code."""

from random import Random

from tests.kit import TWO_PLAYERS
from tests.monkey import Monkey

OTHER_CAMPAIGNS = {
    "Campaigns",
    "Play another game",
    "Phones",
    "Settings",
    "USB stick",
    "Share rolls",
}


def roll_for(table, chance):
    roles = table.viewer.navigator.public_view().dice_prompt.dice
    table.play("roll " + " ".join(f"{role[0]}{chance.randint(1, 6)}" for role in roles))


def play_a_round(table, chance):
    """From wherever the game is, by buttons: there is no dead end if this gets through."""
    table.folder.code.set([])
    table.play("release\ncup none\nclear\nmenu")  # dice left in the tray would be the next roll
    if table.table.round.begun:
        table.play("choose Void\nchoose Void\nmenu")
    if table.table.in_scene:
        table.play("choose End the scene\nmenu")
    table.play("choose Players")
    while table.table.players:
        table.play(f"choose {table.table.players[0].name}\nchoose Leave the\nchoose Leave the")
    table.play("menu\nback" + TWO_PLAYERS)
    for _ in range(3):
        if table.page in ("locked", "out"):
            table.play("right")
        roll_for(table, chance)
        table.play("peek\nok\nrelease")
    table.play("ok 2\nchoose End the round\nexpect Round 1 is over")


def wander(kiosk, seed, steps):
    table = kiosk(TWO_PLAYERS if seed else "")
    assert len(Monkey(table, seed, OTHER_CAMPAIGNS).play(steps).pages) > 12
    assert kiosk().table == table.table
    play_a_round(table, Random(seed))


def test_random_presses_cause_no_crash_and_no_dead_end(kiosk):
    wander(kiosk, seed=1, steps=700)
