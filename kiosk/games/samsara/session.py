"""What Samsara's pages share: views of the table, and what is known of the rolls in hand."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from kiosk.core.viewer import Session
from kiosk.signals import Sighted
from rules.campaign import DIRECTOR
from rules.dice import Pool, Role
from rules.samsara.actions.scenes import AdoptHouseRules
from rules.samsara.advice.suggest import Advice, advise
from rules.samsara.house import HouseRules
from rules.samsara.table import Table
from rules.samsara.trust import Network
from rules.samsara.view import PrivateView, PublicView, private_view, public_view
from vision.reading import Reading

if TYPE_CHECKING:
    from kiosk.app.host import Host


@dataclass
class Memory:
    """One for the kiosk and all its phones. A restart loses nothing by it but pictures."""

    public: PublicView
    picked: int | None = None  # a seat that was chosen out of turn
    second_look: int | None = None  # a seat whose dice may be read again
    seen: dict[int, Sighted] = field(default_factory=dict)  # each seat's roll this round
    # Every phone's page is built again on each change, so these are worked out once.
    private: dict[int, PrivateView] = field(default_factory=dict)
    advice: dict[int, tuple[object, Advice]] = field(default_factory=dict)  # with what it is for
    secret_omen: Reading = Reading(())  # the last one that the camera read


class SamsaraSession(Session[Table]):
    memory: Memory

    def __init__(self, host: "Host", phone: int | None = None) -> None:
        super().__init__(host, phone)
        if phone is not None and isinstance(host.session, SamsaraSession):
            self.memory = host.session.memory
        else:
            self.memory = Memory(public_view(self.table))

    @property
    def public(self) -> PublicView:
        return self.memory.public

    @property
    def network(self) -> Network:
        """For the Director's secret pages alone."""
        return self.table.network

    def private(self, seat: int) -> PrivateView:
        if seat not in self.memory.private:
            self.memory.private[seat] = private_view(self.table, seat)
        return self.memory.private[seat]

    def advice(self, seat: int) -> Advice | None:
        mine, known = self.private(seat), self.memory.advice
        if not (self.public.advice and mine.situation):
            return None
        strategy = self.devices.solver.strategy(mine.situation)
        asked = mine.dice, mine.situation, strategy, mine.draw
        if seat not in known or known[seat][0] != asked:
            known[seat] = asked, advise(*asked, director=seat == DIRECTOR)
        return known[seat][1]

    def in_words(self, pool: Pool) -> str:
        return (
            ", ".join(f"{pool[role]} {self.colours[role]}" for role in Role if pool[role])
            or "no dice"
        )

    def undo(self, seq: int) -> None:
        super().undo(seq)
        self.memory.picked = None

    def follow(self) -> Sequence[str]:
        table, house = self.table, HouseRules(**dict(self.settings.house))
        told: Sequence[str] = ()
        if not table.round.hands:
            self.memory.seen, self.memory.second_look = {}, None
            if table.house != house:
                with self.refusals_shown():  # what came before it is saved, and must be shown
                    told = self.journal.record(AdoptHouseRules(house)).told
        self.memory.public, self.memory.private = public_view(self.table), {}
        wanted = (self.private(seat).situation for seat in self.public.conflict if table.advice)
        self.devices.solver.prepare(list(filter(None, wanted)))
        return told
