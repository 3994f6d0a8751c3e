"""The players roll a d20 in turn, and the highest roll wins the round."""

from dataclasses import dataclass

from rules.campaign import DIRECTOR, GAME_MASTER, require_named, require_tidy


@dataclass(frozen=True)
class Table:
    """The whole state of a campaign."""

    name: str = "Campaign"
    players: tuple[str, ...] = ()  # from seat 1
    rolls: tuple[int, ...] = ()  # in this round, from seat 1
    rounds: int = 0

    @property
    def seats(self) -> dict[int, str]:
        return {DIRECTOR: GAME_MASTER} | dict(enumerate(self.players, 1))

    @property
    def turn(self) -> int | None:
        """The seat that rolls next."""
        return len(self.rolls) + 1 if len(self.rolls) < len(self.players) else None

    def require_sound(self) -> None:
        require_tidy(self)
        require_named(self.players)
