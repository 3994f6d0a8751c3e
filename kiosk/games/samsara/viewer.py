"""What Samsara's pages share: views of the table, and what is known of the rolls in hand."""

from dataclasses import dataclass, field

from kiosk.core.campaign import Campaign
from kiosk.core.kiosk import Kiosk
from kiosk.core.viewer import Pages, Viewer
from kiosk.games.samsara.adviser import Adviser
from kiosk.rolls.wanted import dice_of
from kiosk.signals import Sighted
from rules.campaign import DIRECTOR
from rules.dice import Dice, Pool, Role
from rules.refusal import require
from rules.samsara.actions.scenes import AdoptHouseRules
from rules.samsara.house import HouseRules
from rules.samsara.karma_calls import KarmaCall
from rules.samsara.table import Table
from rules.samsara.trust import Network
from rules.samsara.view import PrivateView, PublicView, private_view, public_view
from vision.kinds import Kind
from vision.reading import Reading


@dataclass
class SharedState:
    """One for the kiosk and all its phones. A restart loses nothing by it but pictures."""

    kiosk_viewer: "SamsaraViewer" = field(init=False)
    adviser: Adviser = field(init=False)
    # Every phone's page is built again on each change, so these are worked out once.
    public: PublicView = field(init=False)
    private: dict[int, PrivateView] = field(default_factory=dict)
    just_ended: PublicView | None = None  # a round, for its summary, until anything else happens
    unanswered: str = ""  # what came of a push that settled itself, until anything else happens
    picked: int | None = None  # a seat that was chosen out of turn
    second_look: int | None = None  # a seat whose dice may be read again
    seen: dict[int, Sighted] = field(default_factory=dict)  # each seat's roll this round
    seen_before: dict[int, Sighted] = field(default_factory=dict)  # and the round before
    held_back: Sighted | None = None  # dice that must not begin a round unasked
    karma_throws: dict[str, Reading] = field(default_factory=dict)  # the last, by its call's id
    secret_roll: Reading = Reading(())  # the last secret trust roll that the camera read


def pool_in(seen: Sighted) -> Pool | None:
    """None unless those with pips are all karma dice. A stray die leaves a hand a hand."""
    dice = seen.sighting.reading.dice
    if all(die.colour in list(Role) for die in dice if die.kind is Kind.PIPS):
        return Pool.of(dice_of(seen.sighting.reading))
    return None


def has_just_ended(public: PublicView, before: PublicView) -> bool:
    is_next = (public.scene, public.round_number) == (before.scene, before.round_number + 1)
    return is_next and not public.begun


class SamsaraViewer(Viewer[Table]):
    """Gives pages the public view of the table, and one seat's private view at a time."""

    def __init__(
        self, kiosk: Kiosk, campaign: Campaign[Table], pages: Pages, phone: int | None = None
    ) -> None:
        super().__init__(kiosk, campaign, pages, phone)
        self.shared = campaign.shared(SharedState)
        if self.at_kiosk:
            self.shared.kiosk_viewer, self.shared.adviser = self, Adviser(kiosk.solver)
            self.shared.public = public_view(campaign.table)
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
        return self.seen_by(DIRECTOR).network

    @property
    def karma_call(self) -> KarmaCall | None:
        """The one that was opened on this screen."""
        if self.is_players_phone:
            return None
        return self.seen_by(DIRECTOR).karma_call(by_phone=not self.at_kiosk)

    def seats_holding(self, dice: Dice) -> list[int]:
        """For telling whose cup the camera sees."""
        return [hand.seat for hand in self.campaign.table.round.hands if hand.dice == dice]

    def may_be_a_hand(self, seen: Sighted, *, fits: bool, in_secret: bool) -> bool:
        """By its mark or, where everyone would see it, also by its dice."""
        public = self.public
        if seen.source == "photo" or not public.in_scene:
            return False
        if seen.cup != DIRECTOR and seen.cup in self.seats:
            return True
        pool = pool_in(seen)
        if in_secret or pool is None or pool.size < 2:
            return False
        return not fits or any(public.at(seat).pool == pool for seat in public.conflict)

    def private(self, seat: int) -> PrivateView:
        require(self.phone in (None, seat), "That is another seat's secret.")
        return self._private(seat)

    def _private(self, seat: int) -> PrivateView:
        if seat not in self.shared.private:
            self.shared.private[seat] = private_view(self.campaign.table, seat)
        return self.shared.private[seat]

    def _follow(self) -> None:
        shared, house = self.shared, HouseRules(**dict(self.kiosk.settings.house))
        before, now = shared.public, public_view(self.campaign.table)
        shared.public, shared.private = now, {}
        if now != before:
            shared.just_ended = before if has_just_ended(now, before) else None
            shared.unanswered = ""
        shared.adviser.prepare(shared.public, self._private)
        if not self.table.round.begun:
            shared.seen_before = shared.seen or shared.seen_before
            shared.seen, shared.second_look = {}, None
            if self.table.house != house:
                with self.refusals_shown():  # what came before it is saved, and must be shown
                    self.do(AdoptHouseRules(house))
