"""Solves bid games away from the screen, while the dice are still in the cup."""

from collections.abc import Sequence
from functools import lru_cache
from multiprocessing.connection import Connection
from typing import Protocol

from kiosk.devices.worker import Worker
from rules.samsara.advice.situation import Situation
from rules.samsara.advice.strategy import Strategy

_DEADLINE = 40.0


class Solver(Protocol):
    def prepare(self, situations: Sequence[Situation]) -> None:
        """These, and only these, may be asked for next."""

    def strategy(self, situation: Situation) -> Strategy | None:
        """Never waits: none until it is solved."""


@lru_cache(maxsize=64)
def solve_now(situation: Situation) -> Strategy:
    from rules.samsara.advice.equilibrium import solve  # SciPy is slow to load

    return solve(situation)


class ImmediateSolver:
    """For scripts, whose result must not depend on the machine's speed."""

    def prepare(self, situations: Sequence[Situation]) -> None:
        pass

    def strategy(self, situation: Situation) -> Strategy | None:
        return solve_now(situation)


def _job(pipe: Connection) -> None:
    while True:
        pipe.send(solve_now(pipe.recv()) if pipe.poll(_DEADLINE / 4) else None)


class BackgroundSolver:
    def __init__(self) -> None:
        self._worker = Worker(_job, _DEADLINE)
        self._wanted: dict[Situation, Strategy | None] = {}
        self._solving: Situation | None = None

    def prepare(self, situations: Sequence[Situation]) -> None:
        self._wanted = {situation: self._wanted.get(situation) for situation in situations}

    def strategy(self, situation: Situation) -> Strategy | None:
        return self._wanted.get(situation)

    def poll(self, now: float) -> bool:
        """Whether something was solved."""
        solved: list[Strategy] = self._worker.poll(now)
        for strategy in solved:
            if strategy.situation in self._wanted:
                self._wanted[strategy.situation] = strategy
        if solved or not self._worker.running:
            self._solving = None
        if self._solving is None and self._worker.running:
            self._solving = next((each for each, known in self._wanted.items() if not known), None)
            if self._solving:
                self._worker.send(self._solving)
        return bool(solved)

    def stop(self) -> None:
        self._worker.stop()
