"""Which night of play it is, on a Pi whose clock may be wrong."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

_BETWEEN_NIGHTS = timedelta(hours=6)


@dataclass(frozen=True)
class Moment:
    """What the clock says, and whether it has been set since the machine started."""

    time: datetime
    is_set: bool = True

    @property
    def known_time(self) -> datetime | None:
        return self.time if self.is_set else None


Clock = Callable[[], Moment]


def system_clock(root: Path = Path("/")) -> Moment:
    """A Pi with no clock chip starts at the time when it stopped, until the network sets it."""
    timesync = root / "run/systemd/timesync"
    waiting = timesync.is_dir() and not (timesync / "synchronized").exists()
    is_set = not waiting or (root / "dev/rtc0").exists()
    return Moment(datetime.now().astimezone().replace(microsecond=0), is_set)


@dataclass
class Nights:
    """Counts a campaign's nights. A long pause begins a new one, and 0 is before the first."""

    last_night: int
    stored_time: datetime | None  # of the last event before the campaign was opened
    last_moment: Moment | None = None  # of the last event since

    def night_at(self, now: Moment, mid_round: bool) -> int:
        if self.last_night and not self._has_paused(now, mid_round):
            return self.last_night
        return self.last_night + 1

    def note(self, now: Moment, night: int) -> None:
        self.last_night, self.last_moment = night, now

    def _has_paused(self, now: Moment, mid_round: bool) -> bool:
        if last := self.last_moment:
            # A clock that has just been set has jumped, and that is no pause.
            return last.is_set == now.is_set and now.time - last.time >= _BETWEEN_NIGHTS
        if self.stored_time and now.is_set:
            return abs(now.time - self.stored_time) >= _BETWEEN_NIGHTS
        return not mid_round  # no clock can tell, but a table seldom goes home in mid-round
