import time

from kiosk.devices.solver import BackgroundSolver, ImmediateSolver
from rules.dice import Pool, spell
from rules.samsara.advice.situation import Situation
from tests.kit import FIRST_HAND, TWO_PLAYERS

ALONE = "ok\nchoose 3 good\nchoose Everyone\nchoose Begin\nright 4\nok\n"


def starred(table):
    return next(choice for choice in table.viewer.screen().view.choices if choice.starred)


class SlowSolver(ImmediateSolver):
    ready = False

    def answer(self, problem):
        return super().answer(problem) if self.ready else None


def test_intent_is_private_and_remembered(kiosk):
    table = kiosk(TWO_PLAYERS + "roll g5 g5 g1 b6 b2\npeek")
    assert starred(table).label == "Mixed 11"
    told = list(table.told)
    table.play("choose My aim\nchoose Win with\nexpect a good bid\nchoose Done")
    assert (starred(table).label, table.told) == ("Good 10", told)
    assert starred(kiosk("peek")).label == "Good 10"


def test_a_mix_is_shown_and_its_draw_survives_a_restart(kiosk):
    table = kiosk(
        ALONE + "menu\nchoose Players\nok\nchoose Aim\npeek\nchoose Caution\nrelease\nmenu\nback"
    )
    for hand in (
        f"g{a} g{b} g{c} b1 b1"
        for a in range(6, 0, -1)
        for b in range(a, 0, -1)
        for c in range(b, 0, -1)
    ):
        if "Drawn from a mix" in table.play(f"roll {hand}\npeek").words:
            break
        table.play("menu\nchoose Void\nchoose Void")
    assert sum("best played" in choice.note for choice in table.viewer.screen().view.choices) > 1
    assert starred(kiosk("peek")) == starred(table)


def test_the_screen_never_waits_and_a_late_optimum_leaves_the_selection_alone(kiosk):
    solver = SlowSolver()
    table = kiosk(
        TWO_PLAYERS + FIRST_HAND + "peek\nexpect Not yet the optimum\nright", solver=solver
    )
    solver.ready = True
    table.host.kiosk.revision.advance()
    assert "optimum" not in starred(table).note
    assert spell(table.play("ok").table.hand_of(1).bid) == "b4 b2"


def test_advice_can_be_switched_off(kiosk):
    table = kiosk(TWO_PLAYERS + "menu\nchoose Advice\nback\n" + FIRST_HAND + "peek")
    assert "%" not in table.words
    assert spell(table.play("choose g3 g1").table.hand_of(1).bid) == "g3 g1"


def test_the_director_sees_what_a_pool_does_to_each_player(kiosk):
    table = kiosk(
        "ok\nchoose 3 good\nchoose Everyone\nchoose Begin\nexpect 2 trouble dice\n"
        "expect Player 1 wins 87%"
    )
    assert "wins 87%" not in table.play("right 3").words


def test_the_solver_process_solves_what_is_prepared():
    solver, problem = BackgroundSolver(), Situation(Pool(4, 1), 3)
    try:
        solver.prepare([problem])
        assert solver.answer(problem) is None
        deadline = time.monotonic() + 60
        while not solver.poll(time.monotonic()) and time.monotonic() < deadline:
            time.sleep(0.02)
        assert round(solver.answer(problem).value, 5) == 0.64178
    finally:
        solver.stop()
