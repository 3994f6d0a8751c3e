"""What Samsara's pages share: views of the table, and what is known of the rolls in hand."""

from dataclasses import dataclass, field

from kiosk.core.campaign import Campaign
from kiosk.core.kiosk import Kiosk
from kiosk.core.viewer import Pages, Viewer
from kiosk.games.samsara.adviser import Adviser
from kiosk.signals import Sighted
from rules.samsara.actions.scenes import AdoptHouseRules
from rules.samsara.house import HouseRules
from rules.samsara.table import Table
from rules.samsara.trust import Network
from rules.samsara.view import PrivateView, PublicView, private_view, public_view
from vision.reading import Reading


@dataclass
class SharedState:
    """One for the kiosk and all its phones. A restart loses nothing by it but pictures."""

    kiosk_viewer: "SamsaraViewer" = field(init=False)
    adviser: Adviser = field(init=False)
    # Every phone's page is built again on each change, so these are worked out once.
    public: PublicView = field(init=False)
    private: dict[int, PrivateView] = field(default_factory=dict)
    revealed: PublicView | None = None  # the latest round after its reveal, for a summary
    picked: int | None = None  # a seat that was chosen out of turn
    second_look: int | None = None  # a seat whose dice may be read again
    seen: dict[int, Sighted] = field(default_factory=dict)  # each seat's roll this round
    seen_before: dict[int, Sighted] = field(default_factory=dict)  # and the round before
    held_back: Sighted | None = None  # dice that must not begin a round unasked
    secret_roll: Reading = Reading(())  # the last secret trust roll that the camera read


class SamsaraViewer(Viewer[Table]):
    """Gives pages the public view of the table, and one seat's private view at a time."""

    def __init__(
        self, kiosk: Kiosk, campaign: Campaign[Table], pages: Pages, phone: int | None = None
    ) -> None:
        super().__init__(kiosk, campaign, pages, phone)
        self.shared = campaign.shared(SharedState)
        if self.at_kiosk:
            self.shared.kiosk_viewer, self.shared.adviser = self, Adviser(kiosk.solver)
            campaign.follow(self._follow)
            self._follow()

    @property
    def public(self) -> PublicView:
        return self.shared.public

    @property
    def adviser(self) -> Adviser:
        return self.shared.adviser

    @property
    def network(self) -> Network:
        """For the Director's secret pages alone."""
        return self.table.network

    def private(self, seat: int) -> PrivateView:
        if seat not in self.shared.private:
            self.shared.private[seat] = private_view(self.table, seat)
        return self.shared.private[seat]

    def _follow(self) -> None:
        shared, house = self.shared, HouseRules(**dict(self.kiosk.settings.house))
        shared.public, shared.private = public_view(self.table), {}
        if shared.public.bids:
            shared.revealed = shared.public
        shared.adviser.prepare(shared.public, self.private)
        if not self.table.round.begun:
            shared.seen_before = shared.seen or shared.seen_before
            shared.seen, shared.second_look = {}, None
            if self.table.house != house:
                with self.refusals_shown():  # what came before it is saved, and must be shown
                    self.do(AdoptHouseRules(house))
