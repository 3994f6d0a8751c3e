"""What Samsara's pages ask of the solver, and the advice that they make of its answers."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from kiosk.devices.solver import Problem, Solver
from kiosk.games.samsara import advice_notes
from kiosk.games.samsara.advice_notes import AdviceNotes
from rules.campaign import DIRECTOR
from rules.samsara.advice import questions
from rules.samsara.advice.bid_question import BidQuestion
from rules.samsara.advice.prospects import Prospects
from rules.samsara.advice.suggest import Advice, advise
from rules.samsara.view import PrivateView, PublicView


def warm_up() -> None:
    """NumPy loads now, and not under the first Peek."""
    import_module("rules.samsara.advice.hand_types")


class Adviser:
    """Advice for each seat, from the public view and that seat's own private one alone."""

    def __init__(self, solver: Solver) -> None:
        self._solver = solver
        self._advice: dict[int, tuple[object, Advice]] = {}  # with what it is for

    def prepare(self, public: PublicView, private: Callable[[int], PrivateView]) -> None:
        """After each change, so that solving starts before anyone asks."""
        problems: list[Problem[Any] | None] = []
        if public.advice:
            for seat in public.may_push:
                if seat == DIRECTOR:
                    problems.append(questions.of_director(public, private(seat)))
                else:
                    problems.append(questions.of_player(public, seat, private(seat)))
            situations = (private(seat).situation for seat in public.conflict)
            problems += [BidQuestion(each) for each in situations if each]
            problems.append(questions.of_pool(public))
        self._solver.prepare([each for each in problems if each])

    def on_bids(self, public: PublicView, seat: int, mine: PrivateView) -> Advice | None:
        if not (public.advice and mine.situation):
            return None
        asked = (
            mine.dice,
            mine.situation,
            self._solver.answer(BidQuestion(mine.situation)),
            mine.draw,
        )
        if seat not in self._advice or self._advice[seat][0] != asked:
            self._advice[seat] = asked, advise(*asked, director=seat == DIRECTOR)
        return self._advice[seat][1]

    def on_spares(
        self, public: PublicView, seat: int, mine: PrivateView, target: int | None = None
    ) -> AdviceNotes:
        """For a push, or for a counter if one is awaited. `target` is whom the Director aims at."""
        if not (public.advice and seat in public.may_push):
            return AdviceNotes()
        if seat != DIRECTOR:
            question = questions.of_player(public, seat, mine)
            if question is None:
                return AdviceNotes()
            return advice_notes.for_player(public, question, self._solver.answer(question))
        asked = questions.of_director(public, mine)
        if asked is None:
            return AdviceNotes()
        target = public.exchange.target if public.exchange else target
        return advice_notes.for_director(asked, self._solver.answer(asked), target)

    def on_targets(self, public: PublicView) -> AdviceNotes:
        return (
            advice_notes.on_targets(public, questions.next_round(public))
            if public.advice
            else AdviceNotes()
        )

    def on_pools(self, public: PublicView) -> Prospects | None:
        question = questions.of_pool(public)
        return self._solver.answer(question) if public.advice and question else None
