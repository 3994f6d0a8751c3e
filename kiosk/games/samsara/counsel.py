"""What Samsara's pages ask of the solver, and the advice that they make of its answers."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from importlib import import_module

from kiosk.devices.solver import Solver
from rules.campaign import DIRECTOR
from rules.chance import percent
from rules.dice import MOST_DICE, Pool
from rules.samsara.advice.odds import succumbs
from rules.samsara.advice.situation import Situation
from rules.samsara.advice.strategy import Strategy
from rules.samsara.advice.suggest import Advice, advise
from rules.samsara.view import PrivateView, PublicView


def warm_up() -> None:
    """NumPy loads now, and not under the first Peek."""
    import_module("rules.samsara.advice.hand_types")


@dataclass(frozen=True)
class BidGame:
    """A situation, as a problem for the solver."""

    situation: Situation

    def solve(self) -> Strategy:
        from rules.samsara.advice.equilibrium import solve  # SciPy is slow to load

        return solve(self.situation)


class Counsel:
    """Advice for each seat, from the public view and that seat's own private one alone."""

    def __init__(self, solver: Solver) -> None:
        self._solver = solver
        self._advice: dict[int, tuple[object, Advice]] = {}  # with what it is for

    def prepare(self, public: PublicView, private: Callable[[int], PrivateView]) -> None:
        """After each change, so that solving starts while the dice are still in the cups."""
        situations = [private(seat).situation for seat in public.conflict if public.advice]
        self._solver.prepare([BidGame(each) for each in situations if each])

    def on_bids(self, public: PublicView, seat: int, mine: PrivateView) -> Advice | None:
        if not (public.advice and mine.situation):
            return None
        asked = mine.dice, mine.situation, self._solver.answer(BidGame(mine.situation)), mine.draw
        if seat not in self._advice or self._advice[seat][0] != asked:
            self._advice[seat] = asked, advise(*asked, director=seat == DIRECTOR)
        return self._advice[seat][1]

    def on_countering(self, public: PublicView, seat: int, mine: PrivateView) -> str:
        exchange = public.exchange
        if not (public.advice and exchange):
            return ""
        able = [die.value for die in mine.spare if die.value > exchange.die.value]
        words = [f"Your cheapest counter is the {min(able)}."] if able else []
        if exchange.seat == DIRECTOR and exchange.target is not None:
            words.append(_cost_of_taking(public, exchange.target))
        return " ".join(words)


def _cost_of_taking(public: PublicView, target: int) -> str:
    who = public.at(target)
    pool, taken = who.pool or Pool(), sum(wound.seat == target for wound in public.wounds)
    if pool.size + taken >= MOST_DICE:
        return ""
    if pool.trouble + taken == 0:
        return f"One trouble die cannot make {who.name} succumb."
    before, after = (
        percent(succumbs(replace(pool, trouble=pool.trouble + taken + more), public.house))
        for more in (0, 1)
    )
    return (
        f"If {who.name} takes it, the chance to succumb next round goes from {before} to {after}."
    )
