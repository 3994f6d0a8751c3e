"""The loop's side of sharing: it hands each public roll to the feed and to Discord."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any

from kiosk.core.campaign import Campaign
from kiosk.core.viewer import Viewer
from kiosk.faults import FaultError
from kiosk.storage.discord_queue import DiscordQueue
from kiosk.storage.feed_token import FeedToken
from kiosk.storage.history import PublicEvent
from kiosk.storage.roll_log import Bookmark, LoggedRoll, RollLog
from rules.dice import Role
from rules.events import DiceEvent, ShownDie
from rules.notation.expression import PERCENTILE

if TYPE_CHECKING:
    from kiosk.devices.discord import Discord


def _die(die: ShownDie, colours: Mapping[Role, str]) -> dict[str, object]:
    tens = {"tens_colour": die.tens_colour or None} if die.sides == PERCENTILE else {}
    return {
        "kind": die.kind,
        "sides": die.sides,
        "value": die.value,
        "counts": die.counts,
        "role": die.role,
        "colour": colours[die.role] if die.role else die.colour or None,
        "label": die.label,
        "subtracted": die.subtracted,
        **tens,
    }


def _whatever_their_values(dice: Sequence[ShownDie], seed: int) -> list[ShownDie]:
    """Foundry fills its slots in order. Games that give their dice no places sort them by value."""
    shuffled = Random(seed).sample(dice, len(dice))
    return sorted(shuffled, key=lambda die: die.place or 0)


def _for_the_feed(
    campaign: Campaign[Any], events: Iterable[PublicEvent], colours: Mapping[Role, str]
) -> Iterator[LoggedRoll]:
    """The feed's format, as in docs/sharing-rolls.md. Fields may be added, but not changed."""
    for public in events:
        if isinstance(public.event, DiceEvent):
            roll = public.event.shown()
            fields = {
                "time": public.time and public.time.isoformat(timespec="seconds"),
                "game": campaign.rules.name,
                "who": roll.who,
                "seat": roll.seat,
                "label": roll.label,
                "notation": roll.notation,
                "dice": [_die(d, colours) for d in _whatever_their_values(roll.dice, public.seq)],
                "modifier": roll.modifier,
                "total": roll.total,
                "outcome": roll.outcome,
                "source": roll.source,
                "corrects": roll.corrects,
                "text": public.event.words(),
            }
            name = f"{campaign.journal.key} {roll.id}"
            yield LoggedRoll(fields, str(roll.seat), name, roll.corrects or roll.again)


class Sharing:
    """It reads only the journal's public events, so nothing secret can pass through it."""

    def __init__(self, data: Path) -> None:
        self.token, self.log = FeedToken(data), RollLog(data / "feed.sqlite")
        self.on_news: Callable[[], None] = lambda: None  # wakes the feed's streams
        self.feed_fault = ""
        self._may_have_bookmark = True
        self.discord: Discord | None = None
        self._queue = DiscordQueue(data)

    def begin(self, kiosk_viewer: Viewer[Any]) -> None:
        """With each campaign. The feed catches up on a roll that a crash kept from it."""
        self._kiosk = kiosk_viewer.kiosk
        self._campaign = campaign = kiosk_viewer.campaign
        self._posted = self._logged = campaign.journal.last_public_seq()
        campaign.follow(self._follow)
        if not self._kiosk.settings.discord.webhook:
            self._queue.keep([])  # a webhook that is added some day gets no old rolls
        elif self._queue.load():
            self._post_rolls()
        if self.token.current:
            try:
                journal = campaign.journal
                names = [journal.key, campaign.number] if journal.was_migrated else [journal.key]
                if (bookmark := self.log.bookmark) and bookmark.campaign in names:
                    self._logged = min(bookmark.seq, self._logged)
            except FaultError as fault:
                self.feed_fault = f"{fault}."
            else:
                self._log_rolls()

    def renew(self) -> None:
        self.token.renew()
        self._log_rolls()

    def revoke(self) -> None:
        self.token.revoke()
        self.on_news()

    def close(self) -> None:
        self.log.close()
        if self.discord:
            self.discord.close()

    def _follow(self) -> None:
        latest = self._campaign.journal.last_public_seq()
        if not self.token.current:
            self._pass_over(latest)
            self.on_news()  # a command may have revoked the token under an open stream
        elif latest > self._logged:
            self._log_rolls()
        self._post_rolls()
        self._posted = latest

    def _pass_over(self, latest: int) -> None:
        """Rolls made while the feed is off stay out of it, even after a restart."""
        self._logged = latest
        if self._may_have_bookmark:
            with suppress(FaultError):  # the next change tries again
                self.log.forget_bookmark()
                self._may_have_bookmark = False

    def _log_rolls(self) -> None:
        """If it fails, as on a full disk, the next change tries the same rolls again."""
        campaign, self._may_have_bookmark = self._campaign, True
        events = campaign.journal.public_events(self._logged)
        latest = events[-1].seq if events else self._logged
        try:
            bookmark = Bookmark(campaign.journal.key, latest)
            self.log.add(_for_the_feed(campaign, events, self._kiosk.colours), bookmark)
        except FaultError as fault:
            self.feed_fault = f"{fault}."
        else:
            self._logged, self.feed_fault = latest, ""
        self.on_news()

    def _post_rolls(self) -> None:
        address = self._kiosk.settings.discord.webhook
        if self.discord and self.discord.address != address:
            self.discord.close()
            self.discord = None
        if address:
            from kiosk.devices.discord import Discord  # the first screen needs no HTTP client

            self.discord = self.discord or Discord(address, self._queue.load(), self._queue.keep)
            for public in self._campaign.journal.public_events(self._posted):
                if isinstance(public.event, DiceEvent):
                    self.discord.post(public.event.shown())
