"""Solves a game's slow problems away from the screen, while the dice are still in the cup."""

from collections.abc import Hashable, Sequence
from functools import lru_cache
from multiprocessing.connection import Connection
from typing import Any, Protocol, TypeVar

from kiosk.devices.worker import Worker

_DEADLINE = 40.0
Answer = TypeVar("Answer", covariant=True)


class Problem(Hashable, Protocol[Answer]):
    """Frozen data that can be sent to another process, and solved there."""

    def solve(self) -> Answer: ...


class Solver(Protocol):
    """What pages ask for their answers."""

    def prepare(self, problems: Sequence[Problem[Any]]) -> None:
        """These, and only these, may be asked for next. They are solved in this order."""

    def answer(self, problem: Problem[Answer]) -> Answer | None:
        """Never waits: none until it is solved."""


@lru_cache(maxsize=64)
def _solved(problem: Problem[Any]) -> Any:
    return problem.solve()


class ImmediateSolver:
    """For scripts, whose result must not depend on the machine's speed."""

    def prepare(self, problems: Sequence[Problem[Any]]) -> None:
        pass

    def answer(self, problem: Problem[Answer]) -> Answer | None:
        answer: Answer = _solved(problem)
        return answer


def _job(pipe: Connection) -> None:
    while True:
        problem = pipe.recv() if pipe.poll(_DEADLINE / 4) else None
        pipe.send(None if problem is None else (problem, _solved(problem)))


class BackgroundSolver:
    """Solves one problem at a time in a child process, which is restarted if it hangs."""

    def __init__(self) -> None:
        self._worker = Worker(_job, _DEADLINE)
        self._answers: dict[Problem[Any], Any] = {}
        self._busy = False

    def prepare(self, problems: Sequence[Problem[Any]]) -> None:
        self._answers = {problem: self._answers.get(problem) for problem in problems}

    def answer(self, problem: Problem[Answer]) -> Answer | None:
        return self._answers.get(problem)

    def poll(self, now: float) -> bool:
        """Whether something was solved."""
        solved = self._worker.poll(now)
        for problem, answer in solved:
            if problem in self._answers:
                self._answers[problem] = answer
        if solved or not self._worker.running:
            self._busy = False
        unsolved = [problem for problem, answer in self._answers.items() if answer is None]
        if unsolved and self._worker.running and not self._busy:
            self._busy = True
            self._worker.send(unsolved[0])
        return bool(solved)

    def stop(self) -> None:
        self._worker.stop()
