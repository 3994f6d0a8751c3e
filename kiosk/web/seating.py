"""Which phone has which seat: links that are made at the kiosk, and seats that are claimed."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from kiosk.core import acts
from kiosk.core.joining import Joining
from kiosk.core.notices import Notice
from kiosk.core.viewer import Viewer
from kiosk.signals import Button
from kiosk.storage.links import CharacterKeys, Links, digest_of, new_token
from kiosk.ui.view import Choice, Key, View
from kiosk.web.guests import Guests
from kiosk.web.messages import SeatClaim
from rules.action import Action
from rules.campaign import DIRECTOR
from rules.refusal import RuleError, require

_CLAIM_SECONDS = 90.0  # for someone to answer at the kiosk


@dataclass
class _Claim:
    digest: str
    ends: float | None = None  # none until the kiosk has asked


class Seating:
    """The links of the open campaign. A link goes when its character does."""

    def __init__(
        self, viewer: Viewer[Any], links: Links, guests: Guests, joining: Joining[Any] | None
    ) -> None:
        self._viewer, self._links, self._guests, self.joining = viewer, links, guests, joining
        self._number = viewer.campaign.number
        self._keys = CharacterKeys(viewer.campaign.journal.path)
        self._claims: dict[int, _Claim] = {}
        self._spare: set[str] = set()  # links that were offered to nobody in particular
        self.news = Notice()  # for the table view
        viewer.campaign.follow(self.follow)
        self.follow()

    @property
    def linked(self) -> dict[int, str]:
        """The digest of each seat's link."""
        return self._links.opening(self._number, self._keys.by_seat)

    @property
    def taken(self) -> set[int]:
        return {seat for seat, digest in self.linked.items() if digest not in self._spare}

    @property
    def waiting(self) -> dict[int, str]:
        """The digest of each claim that waits for a press at the kiosk."""
        return {seat: claim.digest for seat, claim in self._claims.items()}

    @property
    def is_open(self) -> bool:
        return self._links.is_on("joining")

    def link(self, seat: int, *, spare: bool = False) -> str:
        """A token. Until a `spare` one is opened, the seat can still be claimed."""
        self._give(seat, digest := digest_of(token := new_token()))
        if spare:
            self._spare.add(digest)
        return token

    def note_opened(self, digest: str) -> None:
        self._spare.discard(digest)

    def revoke(self, seat: int) -> None:
        others = {each: key for each, key in self._keys.by_seat.items() if each != seat}
        self._links.keep_only(self._number, others)
        self._guests.dismiss(seat)

    def follow(self) -> None:
        """Whoever next takes an empty seat must not inherit its link, or a claim to it."""
        seats = self._viewer.seats
        self._guests.keep_only(seats)
        self._claims = {seat: each for seat, each in self._claims.items() if seat in seats}
        self._keys.keep_only(seats)
        with self._viewer.refusals_shown():
            if self._links.digests(self._number):
                self._keys.give(seats)
            self._links.keep_only(self._number, self._keys.by_seat)

    def ways_to_join(self) -> list[str]:
        return list(self.joining.ways(self._viewer.table)) if self.joining else []

    def require_room(self) -> None:
        """Raises RuleError if no new character can be made now."""
        table = self._viewer.table
        ways = self.joining.ways(table) if self.joining else {}
        require(ways, "New characters are made at the kiosk.")
        next(iter(ways.values())).apply(table)

    def claim(self, claim: SeatClaim) -> str:
        """A token, which may have to wait for a press at the kiosk."""
        viewer = self._viewer
        require(self.is_open, "Joining is closed. It is opened at the kiosk: Menu, then Phones.")
        seat = self._new_character(claim) if claim.seat is None else claim.seat
        name = viewer.seats.get(seat)
        require(name and (claim.seat is None or claim.name in ("", name)), "That seat has gone.")
        require(seat not in self.taken, f"{name} is on another phone already.")
        require(seat not in self._claims, f"Another phone has just asked to be {name}.")
        digest = digest_of(token := new_token())
        holds_secret = self.joining and self.joining.holds_secret(viewer.table, seat)
        if seat == DIRECTOR or holds_secret or viewer.campaign.uncounted.of(seat):
            self._claims[seat] = _Claim(digest)
            self.news.show(f"A phone asks to be {name}: answer at the kiosk.")
        else:
            self._admit(seat, digest)
        return token

    def tick(self, now: float) -> bool:
        """The kiosk asks about a claim only once nobody is peeking at it."""
        changed = self.news.tick(now)
        for seat, claim in list(self._claims.items()):
            if claim.ends is None and not self._viewer.navigator.view()[1]:
                claim.ends, changed = now + _CLAIM_SECONDS, True
                self._viewer.navigator.open(partial(self._asking, seat, claim))
            elif claim.ends is not None and now >= claim.ends:
                changed = True
                self._viewer.navigator.run(partial(self._claims.pop, seat))
        return changed

    def _asking(self, seat: int, claim: _Claim) -> View:
        viewer = self._viewer
        require(self._claims.get(seat) is claim, "That claim has been answered.")
        refuse = partial(self._claims.pop, seat)

        def allow() -> None:
            require(self._claims.get(seat) is claim, "That phone has stopped waiting.")
            self._admit(seat, claim.digest)

        sees = "all of that seat's secrets" if seat == DIRECTOR else "that seat's secret dice"
        return View(
            "claim",
            "A phone is joining",
            f"May it play as {viewer.seats[seat]}?",
            f"It would see {sees}.",
            choices=(
                Choice("No, refuse it", refuse),
                Choice("Yes, let it in", acts.guarded(viewer, allow), final=True),
            ),
            keys={Button.BACK: Key("Refuse", refuse)},
            seat=seat,
        )

    def _new_character(self, claim: SeatClaim) -> int:
        """Both steps are tried first, so that a name that is refused leaves no character behind."""
        self.require_room()
        viewer, way = self._viewer, claim.way or self.ways_to_join()[0]
        if not self.joining or way not in self.ways_to_join():
            raise RuleError("That is no way to make a character.")
        join = self.joining.ways(viewer.table)[way]
        joined = join.apply(viewer.table).state
        (seat,) = viewer.campaign.rules.seats(joined).keys() - viewer.seats.keys()
        steps: list[Action[Any]] = [join]
        if claim.name.strip():
            steps.append(self.joining.rename(seat, claim.name))
            steps[-1].apply(joined)
        for action in steps:
            viewer.do(action)
        return seat

    def _admit(self, seat: int, digest: str) -> None:
        self._give(seat, digest)
        told = f"{self._viewer.seats[seat]} has joined on a phone."
        self._viewer.notify(told)
        self.news.show(told)

    def _give(self, seat: int, digest: str) -> None:
        """If the link cannot be saved, the seat stays as it was."""
        self._keys.give(self._viewer.seats)
        self._links.add(self._number, seat, digest, self._keys.by_seat)
        self._guests.dismiss(seat)
        self._claims.pop(seat, None)
        self._viewer.kiosk.revision.advance()
