from collections import Counter
from random import Random

import pygame
import pytest

from kiosk.signals import Button, Press, Release
from kiosk.sim.rig import Frame
from kiosk.ui.painter import paint
from rules.dice import Pool
from tests.kit import TWO_PLAYERS
from vision.reading import Problem

WEIGHTS = {Button.LEFT: 3, Button.RIGHT: 5, Button.OK: 7, Button.BACK: 2, Button.PEEK: 2}


def roll_for(table, chance, doubt=None):
    catch = table.viewer.navigator.public_view().catch
    roles = (catch and catch.dice) or Pool(3, 2).roles
    table.see(
        table.rig.reading(" ".join(f"{role[0]}{chance.randint(1, 6)}" for role in roles), doubt)
    )


def press_at_random(table, chance, presses):
    host, surface, pages, peeking = table.host, pygame.Surface((480, 320)), Counter(), False
    for _ in range(presses):
        button = chance.choices(list(WEIGHTS), list(WEIGHTS.values()))[0]
        if button is Button.PEEK and peeking and chance.random() < 0.5:
            host.handle(Release(button))
        host.handle(Press(button))
        peeking |= button is Button.PEEK
        if button is not Button.PEEK:
            for _ in range(12 if chance.random() < 0.03 else 0):
                table.rig.play(host, Frame())
            host.handle(Release(button))
        if host.viewer.navigator.public_view().catch and chance.random() < 0.5:
            roll_for(table, chance, chance.choice([None, None, None, Problem.VALUE]))
        screen = host.screen()
        assert Button.BACK in screen.hints
        pages[screen.view.name] += 1
        if pages[screen.view.name] % 40 == 1:
            paint(surface, screen)
    return pages


def play_a_round(table, chance):
    """From wherever the game is, by buttons: there is no dead end if this gets through."""
    table.folder.set_code([])
    table.play("release\nclear\nmenu")  # dice left in the tray would be the next roll
    if table.table.round.hands:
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


@pytest.mark.parametrize("seed", range(3))
def test_random_presses_cause_no_crash_and_no_dead_end(kiosk, seed):
    chance, table = Random(seed), kiosk(TWO_PLAYERS * (seed > 0))
    assert len(press_at_random(table, chance, 2000)) > 12
    assert kiosk().table == table.table
    play_a_round(table, chance)
