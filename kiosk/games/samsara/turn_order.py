"""Whom the kiosk's screen is for, until the reveal. Anyone may come out of turn."""

from kiosk.games.samsara.viewer import SamsaraViewer
from rules.campaign import DIRECTOR
from rules.samsara.view import PublicView, Stage

STATES = {
    Stage.OUT: "out",
    Stage.TO_ROLL: "to roll",
    Stage.TO_CONFIRM: "check",
    Stage.TO_BID: "to bid",
    Stage.LOCKED: "locked",
}
REVEAL = -1  # the stop after the last seat


def round_title(public: PublicView) -> str:
    sides = "Between players" if public.between_players else ""
    parts = f"Scene {public.scene}", f"Round {public.round_number}", sides, public.stakes
    return " · ".join(filter(None, parts))


def pick(viewer: SamsaraViewer, seat: int) -> None:
    viewer.shared.picked, viewer.shared.second_look = seat, None


def _waiting(viewer: SamsaraViewer) -> list[int]:
    """Whoever has dice read comes first, unless they can bid on a phone."""
    public, linked = viewer.public, viewer.kiosk.linked_seats()
    if not set(public.conflict) - {DIRECTOR}:
        return []

    def place(seat: int) -> int:
        stage = public.at(seat).stage
        if stage is Stage.TO_BID and seat in linked and seat != viewer.shared.second_look:
            return 2
        return 1 if stage is Stage.TO_ROLL else 0

    waiting = (seat for seat in public.conflict if public.at(seat).stage is not Stage.LOCKED)
    return sorted(waiting, key=place)


def stops(viewer: SamsaraViewer) -> list[int]:
    """What Left and Right go through."""
    seats = [each.seat for each in viewer.public.seats if each.stage in STATES]
    return seats if _waiting(viewer) else [*seats, REVEAL]


def whose_turn(viewer: SamsaraViewer) -> int | None:
    picked = viewer.shared.picked
    current = picked if picked in stops(viewer) else next(iter(_waiting(viewer)), None)
    return None if current == REVEAL else current
